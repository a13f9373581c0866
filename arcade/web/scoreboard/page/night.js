// The host's page: setting a party night up, and running it.

import { oneAtATime } from "/live.js";
import { asOwner, awayCell, followAsOwner, setUp, showProgress } from "/owning.js";
import { standingsTable, standingsTitle } from "/tables.js";
import { $, action, api, el, redraw } from "/ui.js";

let games = [];
let night;

const refresh = oneAtATime(async () => {
  ({ games, night } = await asOwner("/api/night"));
  const party = night?.kind !== "lesson" && night;
  offerGames();
  showProgress(party);
  if (!party) return;
  $("#open").checked = party.open;
  const table = standingsTable(party, party.rows, { last: awayCell, withGames: innerWidth > 600 });
  redraw($("#standings"), el("h2", standingsTitle(party)), el("div.scrolls", table));
});

const chosen = (name) => new FormData($("#set-up")).getAll(name);

function offerGames() {
  const type = chosen("kind")[0] === "best" ? "radio" : "checkbox";
  const choice = ({ name, title }) =>
    el("label.choice", el("input", { type, name: "game", value: name }), title);
  redraw($("#games"), games.map(choice));
}

$("#set-up").onchange = () => {
  $("#names").required = !$("#begin-open").checked;
  offerGames();
};
$("#open").onchange = action(async ({ target }) => {
  const open = target.checked;
  target.checked = !open; // until it is stored
  await api("PUT", "/api/night/open", { open });
  target.checked = open;
});
setUp(
  () => ({
    kind: chosen("kind")[0],
    games: chosen("game"),
    tries: Number($("#tries").value),
    open: $("#begin-open").checked,
  }),
  () => night,
);
followAsOwner(refresh);
