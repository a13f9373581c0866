// The owner's page: the players, single scores, and backups.

import { oneAtATime } from "/live.js";
import { asOwner, followAsOwner } from "/owning.js";
import { LISTS, headingOf, scoreTable } from "/tables.js";
import { $, action, api, ask, askName, button, el, number, onFile, redraw, toast } from "/ui.js";
import { say, sayN } from "/words.js";

const refresh = oneAtATime(async () => {
  const [{ players, approval }, tables, given] = await Promise.all([
    asOwner("/api/players"),
    api("GET", "/api/tables"),
    asOwner("/api/prizes"),
  ]);
  $("#approval").checked = approval;
  redraw($("#players"), players.sort((one, other) => one.approved - other.approved).map(player));
  $("#pupils").hidden = !players.some(({ role }) => role === "pupil");
  redraw($("#scores"), scores(tables));
  redraw($("#prizes"), given.length > 0 && prizes(given));
});

function prizes(counts) {
  async function reset() {
    if (await ask(say("Forget how many prizes were given?"), say("Count from zero"))) await api("DELETE", "/api/prizes");
  }
  const line = ({ title, says, given }) =>
    el("li.row", el("span.grow", el("bdi", says), " ", el("small", title)), el("span.number", number(given)));
  return [
    el("h2", say("Prizes given")),
    el("ul.list", counts.map(line)),
    counts.some(({ given }) => given) && button(say("Count from zero"), reset),
  ];
}

function player({ id, name, role, group, approved, hidden, phone, confirmed }) {
  const path = `/api/players/${id}`;

  async function erase() {
    const question = say("Erase {name} with all their scores? This cannot be undone.", { name });
    if (!(await ask(question, say("Erase")))) return;
    await api("DELETE", path);
    toast(say("{name} is erased.", { name }));
  }

  async function free() {
    const question = say("Release {name} from their phone? The next phone to give that name gets it.", {
      name,
    });
    if (await ask(question, say("Release"))) await api("DELETE", `${path}/phone`);
  }

  async function confirm() {
    const question = say("A phone has joined as {name}. Is it theirs? It will see all their scores.", { name });
    if (await ask(question, say("Confirm phone"))) await api("POST", `${path}/phone`);
  }

  const show = () => api("POST", `${path}/approval`, { name });
  const visibility = hidden
    ? button(say("Show"), show)
    : approved
      ? button(say("Hide"), () => api("DELETE", `${path}/approval`))
      : button(say("Approve"), show, "small.primary");

  return el(
    "li.row",
    { "data-id": id },
    el(
      "span.grow",
      el("a", { href: `/player?id=${id}` }, name),
      " ",
      role === "pupil" && el("span.badge", say("Pupil"), group && ` · ${group}`),
      hidden && el("span.badge", say("Hidden")),
    ),
    el(
      "span.row",
      !confirmed && button(say("Confirm phone"), confirm, "small.primary"),
      visibility,
      phone && button(say("New phone"), free),
      button(say("Rename"), () => askName(name, (typed) => api("PUT", `${path}/name`, { name: typed }))),
      button(say("Erase"), erase, "small.danger"),
    ),
  );
}

function scores(tables) {
  async function remove({ id, name, score }) {
    const question = say("Remove the score of {score} by {name}?", { score: number(score), name });
    if (await ask(question, say("Remove"))) await api("DELETE", `/api/scores/${id}`);
  }
  const removal = (row) =>
    el(
      "td.number",
      { "data-id": row.id },
      button(say("Remove"), () => remove(row), "small.danger"),
    );
  const table = (each) => [el("h3", headingOf(each)), scoreTable(each.rows, removal)];

  // Today's scores are listed again only if they are in no top ten.
  const listed = new Set(tables.all_time.flatMap((each) => each.rows.map((row) => row.id)));
  const more = tables.today.filter((each) => each.rows.some((row) => !listed.has(row.id)));
  return [
    el("h2", say("High scores")),
    listed.size ? tables.all_time.map(table) : el("p.faint", say("No scores yet")),
    more.length > 0 && [el("h2", say(LISTS.today)), more.map(table)],
  ];
}

$("#approval").onchange = action(async ({ target }) => {
  const required = target.checked;
  target.checked = !required; // until it is stored
  await api("PUT", "/api/approval", { required });
  target.checked = required;
});

$("#add").onsubmit = action(async ({ target }) => {
  await api("POST", "/api/players", { names: $("#add input").value });
  target.reset();
});

$("#pupils").onclick = action(async () => {
  const question = say("Erase every pupil with all their scores? This cannot be undone.");
  if (await ask(question, say("Erase"))) await api("DELETE", "/api/pupils");
});

onFile($("#restore"), async (file) => {
  const settings = el("input", { type: "checkbox", role: "switch" });
  const choice = el("label.row", el("span.grow", say("Take its settings too")), settings);
  const note = el("small", say("Its pins, rules, tables, quizzes and sounds replace these. Your codes and passwords stay."));
  if (!(await ask(say("Add this backup's scores and players to the cabinet?"), say("Restore"), choice, note))) return;
  const { restored } = await api("PUT", `/api/backup${settings.checked ? "?settings=yes" : ""}`, file);
  toast(
    sayN(
      "The backup is restored, with {n} more score.",
      "The backup is restored, with {n} more scores.",
      restored,
    ),
  );
});

followAsOwner(refresh);
