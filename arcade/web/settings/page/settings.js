// The settings page: its views, the bar that saves, and the news of a change on its way.

import { API, cabinet, draft, edit, events, everyField, inPlainWords, redraw, valueOf, wrong } from "/settings-draft.js";
import { row } from "/settings-fields.js";
import { fileUpload, ownSounds } from "/settings-files.js";
import { machine } from "/settings-machine.js";
import { movers, namedParts, wire } from "/settings-pins.js";
import { differences, history } from "/settings-steps.js";
import { TOOLS, tool } from "/settings-tools.js";
import { signedIn } from "/sign-in.js";
import { $, action, api, ask, button, el, fill, toast } from "/ui.js";
import { say, sayN } from "/words.js";

const LOOK_MS = 1000;
let status = {};
let isSaving = false;

// Views.

function draw() {
  const [id, name] = location.hash.slice(1).split("/");
  const page = cabinet.pages.find((each) => each.id === id);
  const game = page?.items.find((each) => each.key === `games.${name}`);
  const focused = document.activeElement.closest("[data-key]")?.dataset.key;
  const tag = document.activeElement.tagName;
  if (Object.hasOwn(TOOLS, id)) fill($("#view"), title(say(TOOLS[id].title), "#"), tool(id));
  else if (id === "machine") fill($("#view"), machine(save, Number(name)));
  else if (game) fill($("#view"), title(game.label, "#games"), card({ ...game, label: say("In the menu") }));
  else if (id === "games" && page) fill($("#view"), title(page.title, "#"), links(page.items.map(gameLink)));
  else if (page) fill($("#view"), title(page.title, "#"), page.items.map(card), id === "sound" && ownSounds(save));
  else fill($("#view"), home());
  document.body.classList.toggle("within", Boolean(page) || drawsItself());
  if (focused) $(`[data-key="${focused}"] ${tag}`)?.focus({ preventScroll: true });
  mark();
}

const drawsItself = () => location.hash.startsWith("#machine") || Object.hasOwn(TOOLS, location.hash.slice(1));
const title = (words, back) =>
  el("div.title", el("a.button", { href: back, "aria-label": say("Back") }, "‹"), el("h1", words));
const links = (items) => el("section.card.links.list", items);
const link = (href, words, ...badges) => el("a", { href }, el("span.grow", words), badges);

function badge(isIn) {
  const keys = [...everyField()].filter(isIn).map(({ field }) => field.key);
  if (keys.some((key) => wrong.has(key))) return el("span.badge.red", say("Has a mistake"));
  return keys.some((key) => draft.has(key)) && el("span.badge.yellow", say("Not saved"));
}

const gameLink = (game) =>
  link(
    `#${game.key.replace(".", "/")}`,
    game.label,
    badge(({ group, field }) => (group ?? field) === game),
    !valueOf(game) && el("small", say("off")),
  );

function home() {
  const pages = cabinet.pages.map((page) => link(`#${page.id}`, page.title, badge((found) => found.page === page)));
  const tools = Object.entries(TOOLS).filter(([id]) => !status.problems || (id !== "test" && !status.is_mistake));
  return [
    el("h1", say("Settings")),
    el("div.tiles.tools", tools.map(([id, { title }]) => el("a.button", { href: `#${id}` }, say(title)))),
    pages.length > 0 && !status.problems && el("a.button", { href: "#machine" }, say("Add a machine")),
    pages.length > 0 && links(pages),
    !status.problems && history(cabinet.steps ?? [], undo),
  ];
}

function card(item) {
  const help = item.help ? el("small", item.help) : null;
  if (item.kind === "named") return el("section.card", el("h2", item.label), help, namedParts(item));
  if (item.kind === "table") return el("section.card", el("h2", item.label), help, fieldsOf(item));
  if (!item.items) return el("section.card", field(item));
  const fitted = row({ ...item, heading: el("h2", item.label) }, valueOf(item), reshape(item));
  return el("section.card", fitted, valueOf(item) && [item.entries && movers(item), item.items.map(field)]);
}

// A bridge that is not enabled shows nothing more. What cannot be changed comes last.
function fieldsOf(table) {
  const enabled = table.items.find((item) => item.key.endsWith(".enabled") && !item.locked);
  if (!enabled) return [...table.items].sort((a, b) => a.locked - b.locked).map(field);
  const others = table.items.filter((item) => item !== enabled);
  return [row(enabled, valueOf(enabled), reshape(enabled)), valueOf(enabled) && others.map(field)];
}

const reshape = (item) => (value) => {
  edit(item, value);
  redraw();
};

function field(item) {
  if (item.kind === "wire") return wire(item, item.details);
  const forget = () => reshape(item)("");
  const canForget = item.is_set && valueOf(item) !== "";
  const more = [item.kind === "file" && fileUpload(item, save), canForget && button(say("Remove"), forget)];
  return row(item, valueOf(item), (value) => edit(item, value), more);
}

// Shows what has changed or is wrong, without disturbing a field that is being typed in.
function mark() {
  for (const each of document.querySelectorAll("[data-key]")) {
    each.classList.toggle("changed", draft.has(each.dataset.key));
    each.classList.toggle("wrong", wrong.has(each.dataset.key));
  }
  $("#count").textContent = isSaving ? say("Checking…") : draft.size ? sayN("{n} change", "{n} changes", draft.size) : "";
  $("#save").hidden = $("#discard").hidden = isSaving;
  $("#save").hidden ||= !draft.size;
  $("#bar").hidden = !draft.size && !isSaving && $("#mistakes").hidden;
  $("#view").inert = isSaving;
}

function showMistakes(error) {
  wrong.clear();
  $("#mistakes").hidden = !error;
  $("#mistakes").textContent = error ? `${say("Nothing was saved.")}\n${inPlainWords(error)}` : "";
}

// Saving.

async function save(method, path, body, afterwards = () => {}) {
  isSaving = true;
  showMistakes(null);
  mark();
  let offer;
  try {
    const next = await api(method, path, body);
    afterwards();
    sessionStorage.setItem("saved", "yes");
    showNews({ ...status, ...next });
    await catchUp();
    scrollTo(0, 0);
  } catch (error) {
    offer = error.answer?.offer && error;
    if (!offer) showMistakes(error);
  }
  isSaving = false;
  if (drawsItself()) mark();
  else draw();
  if (offer && (await ask(offer.message, say("Add them"), differences(offer.answer.offer)))) {
    await save(method, `${path}?add=yes`, body, afterwards);
  }
}

// The language and the games may be others now. A restart loads the page again by itself.
async function catchUp() {
  if (!status.waiting && status.language !== document.documentElement.lang) return reload();
  Object.assign(cabinet, await api("GET", API).catch(() => ({})));
  if (!status.waiting && take("saved") && !status.problems) toast(say("The change is in use."));
}

async function undo(step) {
  if (await ask(say("Take this change back?"), say("Undo"), differences(step.keys, step.files))) {
    await save("POST", `${API}/undo`, { number: step.number });
  }
}

function wayBack({ keys, obstacle }) {
  if (obstacle) return el("p.note.yellow", obstacle);
  return el(
    "section.card",
    el("h2", say("The last settings that worked")),
    Object.keys(keys).length ? differences(keys) : el("p", say("No setting that can be read is different.")),
    button(say("Go back to them"), () => save("POST", `${API}/back`), "primary"),
  );
}

function showNews(next) {
  if (JSON.stringify(next) === JSON.stringify(status)) return;
  status = next;
  const waiting = status.playing
    ? say("Saved. It takes effect when this game has ended.")
    : say("Saved. The arcade is restarting…");
  fill(
    $("#news"),
    status.is_away && !status.waiting && el("p.note.yellow", say("The cabinet does not answer.")),
    status.waiting && el("p.note.yellow", waiting),
    status.needs_reboot &&
      el("p.note.yellow", say("The parts have changed. Switch the cabinet off and on again, so that they work.")),
    !status.waiting && status.problems && [
      el("div.note.red", el("h2", say("The arcade cannot start")), inPlainWords({ answer: status })),
      status.way_back && wayBack(status.way_back),
    ],
  );
}

// After a restart the language and the games may be others, so the page loads again. The draft goes along.
async function watch() {
  try {
    const next = await api("GET", `${API}/status`);
    if (next.run !== status.run && !isSaving) return reload();
    if (next.run === status.run && !isSaving) {
      showNews(next);
      // Somebody else has changed something. A field that is being typed in is left alone.
      if (cabinet.stamp && next.stamp !== cabinet.stamp && !document.activeElement.matches("input, select, textarea")) {
        await catchUp();
        if (!drawsItself()) draw();
      }
    }
  } catch (error) {
    if (error.status === 401) return reload();
    showNews({ ...status, is_away: true, playing: false });
  }
  setTimeout(watch, LOOK_MS);
}

function reload() {
  const secrets = [...everyField()].filter(({ field }) => field.kind === "secret");
  for (const { field } of secrets) draft.delete(field.key);
  sessionStorage.setItem("draft", JSON.stringify([...draft]));
  draft.clear();
  location.reload();
}

function take(name) {
  const kept = sessionStorage.getItem(name);
  sessionStorage.removeItem(name);
  return kept;
}

await signedIn();
Object.assign(cabinet, await api("GET", API));
showNews(await api("GET", `${API}/status`));
for (const [key, value] of JSON.parse(take("draft")) ?? []) draft.set(key, value);
if (!status.waiting && take("saved") && !status.problems) toast(say("The change is in use."));

$("#form").onsubmit = (event) => {
  event.preventDefault();
  if (draft.size) save("PATCH", API, { changes: Object.fromEntries(draft) }, () => draft.clear());
};
$("#discard").onclick = action(() => {
  draft.clear();
  showMistakes(null);
  draw();
});
events.addEventListener("edit", mark);
events.addEventListener("redraw", draw);
addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
});
addEventListener("beforeunload", (event) => draft.size && event.preventDefault());
draw();
setTimeout(watch, LOOK_MS);
