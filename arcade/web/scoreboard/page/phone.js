// The page for everybody's phone: a name, a seat, a score to claim, and the tables.

import { follow, oneAtATime } from "/live.js";
import { LISTS, callRow, captionOf, headingOf, playersOf } from "/tables.js";
import { scoreTable, standingsTable, standingsTitle } from "/tables.js";
import { $, COLOURS, action, api, button, el, number, redraw, toast } from "/ui.js";
import { say, sayN } from "/words.js";

let now, me, tables;
let chosenList = "tonight";

const refresh = oneAtATime(async () => {
  [me, tables] = await Promise.all([api("GET", "/api/me"), api("GET", "/api/tables")]);
  draw();
});

$("#join").onsubmit = action(() => api("POST", "/api/me", { name: $("#name").value }).then(refresh));

follow((news) => {
  now = news;
  draw();
}, refresh);

function draw() {
  if (!now || !tables) return;
  $("#join").hidden = Boolean(me);
  redraw($("#me"), me && el("a", { href: "/player" }, me.name, " ›"));
  redraw($("#notes"), me && notes());
  redraw($("#claims"), me && now.unclaimed.length > 0 && claims());
  redraw($("#play"), play());
  redraw($("#seats"), me && !now.next.length && seats());
  redraw($("#night"), tables.night?.rows && night(tables.night));
  redraw($("#tables"), highScores());
}

function notes() {
  const comeBack = button(say("I am back"), () => api("POST", "/api/me/back").then(refresh), "primary");
  return [
    !me.approved && el("p.note.yellow", say("Others will see your name once the owner has approved it.")),
    me.away &&
      el("div.note.row", el("span.grow", say("You are marked as away, so you are not called up.")), comeBack),
    me.turn && turn(me.turn),
  ];
}

function turn({ after, colour, title }) {
  const values = { game: title, colour: say(COLOURS[colour]) };
  if (!after) return el(`p.turn.${colour}`, say("You are next! {game}, on {colour}.", values));
  const words = sayN(
    "{n} more match, and then you play {game}.",
    "{n} more matches, and then you play {game}.",
    after,
    values,
  );
  return el("p.note", words);
}

function claims() {
  async function claim(id) {
    await api("POST", `/api/scores/${id}/claim`);
    toast(say("It is yours."));
  }
  const line = ({ id, title, colour, score }) =>
    el(
      "li.row",
      { "data-id": id },
      el(`span.chip.${colour}`, say(COLOURS[colour])),
      el("span.grow", el("span.number", number(score)), " ", el("small", title)),
      button(say("Mine"), () => claim(id), "primary.small"),
    );
  return [el("h2", say("Is one of these scores yours?")), el("ul.list", now.unclaimed.map(line))];
}

function play() {
  const shown = now.game ? now : now.last;
  if (!shown) return null;
  const title = { game: shown.title };
  const line = ({ colour, name, score, hasWon }) =>
    el(
      "li.row",
      el("span.grow", el(`span.chip.${colour}`, name), hasWon && el("small", " ", say("Winner"))),
      el("span.number.score", number(score)),
    );
  return [
    el(
      "h2",
      now.game ? say("Now playing: {game}", title) : say("Last game: {game}", title),
      " ",
      el("small", captionOf(shown)),
    ),
    shown.record && el("p.note.yellow", say("New record!")),
    el("ul.list", playersOf(shown).map(line)),
  ];
}

function seats() {
  function seat(colour) {
    const isMine = me.seat === colour;
    const isTaken = colour in now.seats;
    const onclick = action(() => api(isMine ? "DELETE" : "PUT", "/api/me/seat", { colour }).then(refresh));
    const who = isMine ? me.name : isTaken ? now.seats[colour] || say("Guest") : say("Free");
    const attributes = { onclick, "aria-pressed": String(isMine), disabled: isTaken && !isMine };
    return el(`button.${colour}`, attributes, say(COLOURS[colour]), el("small", who));
  }
  return [
    el("h2", say("Take a seat for the next game")),
    el("div.seats", Object.keys(COLOURS).map(seat)),
    el("small", say("A game for one is played on red. Tap your seat again to leave it.")),
  ];
}

const night = (standings) => [
  now.next.length > 0 && [el("h2", say("Up next")), el("ol.list", now.next.map(callRow))],
  el("h2", standingsTitle(standings)),
  standingsTable(standings, standings.rows, { mine: me?.id, withGames: false }),
];

function highScores() {
  const lists = Object.keys(LISTS).filter((list) => tables[list].length);
  const shown = lists.includes(chosenList) ? chosenList : lists[0];
  function tab(list) {
    const onclick = () => {
      chosenList = list;
      draw();
    };
    return el("button.small", { onclick, "aria-pressed": String(list === shown) }, say(LISTS[list]));
  }
  if (!shown) return [el("h2", say("High scores")), el("p.faint", say("No scores yet"))];
  return [
    el("h2", say("High scores")),
    el("div.tabs", lists.map(tab)),
    tables[shown].map((table) => [el("h3", headingOf(table)), scoreTable(table.rows)]),
  ];
}
