// What the owner's live pages share. A party night and a lesson are run in the same way.

import { follow } from "/live.js";
import { readSheet } from "/sheet.js";
import { signedIn } from "/sign-in.js";
import { callRow, chips, nameOf } from "/tables.js";
import { giveTime } from "/time.js";
import { $, action, api, ask, button, el, number, onFile, redraw } from "/ui.js";
import { say, sayN } from "/words.js";

const CALLS_SHOWN = 4;

export async function followAsOwner(refresh) {
  await signedIn();
  follow((now) => now.knows_time || giveTime(), refresh, true); // a page may stay open through a power cut
}

// Once the owner's sign-in has run out, the page asks for a code again.
export const asOwner = (path) =>
  api("GET", path).catch((error) => {
    if (error.status === 401) location.reload();
    throw error;
  });

// `fields` reads the form's choices. `other` is the night or lesson that a new one would replace, if any.
export function setUp(fields, other) {
  onFile($("#file"), async (file) => {
    const counted = (n) => sayN("{n} name was read.", "{n} names were read.", n);
    const read = await readSheet("/api/names", file, counted);
    if (read) $("#names").value = read.text;
  });
  $("#set-up").onsubmit = action(async () => {
    const question = say("This ends the party night or lesson that is running, and forgets its results.");
    if (other() && !(await ask(question, say("Start")))) return;
    await api("POST", "/api/night", {
      names: $("#names").value,
      seats: Number($("#seats").value),
      ...fields(),
    });
  });
  $("#late").onsubmit = action(async ({ target }) => {
    await api("POST", "/api/night/players", { names: $("#late input").value });
    target.reset();
  });
  $("#end").onclick = action(async () => {
    const question = say(
      "End it, and forget its results? Download them first if you want them. The high scores stay.",
    );
    if (await ask(question, say("End it"))) await api("DELETE", "/api/night");
  });
}

// With no night, the form to set one up is shown.
export function showProgress(night) {
  $("#set-up").hidden = Boolean(night);
  $("#running").hidden = !night;
  if (!night) return;
  redraw($("#next"), upNext(night));
  redraw(
    $("#matches"),
    night.matches.length ? [...night.matches].reverse().map(match) : el("li.faint", say("None yet")),
  );
}

export function awayCell({ id, away }, colspan = 1) {
  const toggle = () => api("PUT", `/api/night/players/${id}`, { away: !away });
  return el(
    "td.number",
    { "data-id": id, colspan },
    button(away ? say("Call again") : say("Mark away"), toggle),
  );
}

function upNext({ playing, next, open }) {
  const now = playing && [
    el("h2", say("Now playing: {game}", { game: playing.title })),
    el("p.row.large", chips(playing.names)),
  ];
  const [first, ...later] = next;
  if (!first) return now || el("h2", open ? say("Waiting for guests to join") : say("Everybody has played"));
  return [
    now,
    el("h2", say("Next: {game}", { game: first.title })),
    el("p.row.large", chips(first.names)),
    el("ol.list", later.slice(0, CALLS_SHOWN - 1).map(callRow)),
    el(
      "small",
      sayN("{n} match is left.", "{n} matches are left.", next.length),
      " ",
      say("The green button on the cabinet starts each."),
    ),
  ];
}

function match({ number: id, title, names, scores }) {
  async function replay() {
    if (await ask(say("Take this result out, and call its players up again?"), say("Play again"))) {
      await api("DELETE", `/api/night/matches/${id}`);
    }
  }
  const result = (colour) =>
    el(`span.chip.${colour}`, el("bdi", nameOf(names, colour)), " · ", number(scores[colour]));
  const results = el("span.row.grow", el("span.faint", title), Object.keys(names).map(result));
  return el("li.row", { "data-id": id }, results, button(say("Play again"), replay));
}
