// The page for everybody's phone: a name, a seat, a score to claim, and the tables.

import { follow, oneAtATime } from "/live.js";
import { LISTS, WINNERS, callRow, captionOf, headingOf, playersOf, prizesOf } from "/tables.js";
import { scoreTable, standingsTable, standingsTitle } from "/tables.js";
import { $, COLOURS, action, api, button, el, number, redraw, toast } from "/ui.js";
import { say, sayN } from "/words.js";

const CLAIMS_SHOWN = 6; // until the visitor asks for all

let now, me, tables, trouble;
let chosenList = "today";
let showsAllClaims = false;

const refresh = oneAtATime(async () => {
  const about = api("GET", "/api/me").catch((error) => {
    if (error.status !== 503) throw error;
    return { trouble: error.message }; // the tables are still worth showing
  });
  [me, tables] = await Promise.all([about, api("GET", "/api/tables")]);
  if ((trouble = me?.trouble)) me = null;
  draw();
});

$("#join").onsubmit = action(async () => {
  const typed = $("#name").value;
  const offers = await api("GET", `/api/me/offers?name=${encodeURIComponent(typed)}`);
  const name = offers.length ? await choose(offers, typed) : typed;
  if (name) await api("POST", "/api/me", { name }).then(refresh);
});

// Resolves to the name that the visitor picks, or to null if they close the dialog.
function choose(offers, typed) {
  return new Promise((resolve) => {
    const choice = (name, words, style) => el(`button.${style}`, { onclick: () => resolve(name) }, words);
    const form = el(
      "form.card",
      { method: "dialog" },
      el("p", say("Are you on the host's list?")),
      offers.map((name) => choice(name, say("I am {name}", { name }), "primary")),
      choice(typed, say("No, join as {name}", { name: typed }), ""),
    );
    const dialog = el("dialog", form);
    dialog.onclose = () => {
      dialog.remove();
      resolve(null);
    };
    document.body.appendChild(dialog).showModal();
  });
}

follow((news) => {
  now = news;
  draw();
}, refresh);

function draw() {
  if (!now || !tables) return;
  $("#join").hidden = Boolean(me || trouble);
  redraw($("#me"), me && el("a", { href: "/player" }, me.name, " ›"));
  redraw($("#notes"), trouble ? el("p.note.red", trouble) : me && notes());
  redraw($("#claims"), me && claims());
  redraw($("#play"), play());
  redraw($("#seats"), me && !now.next.length && seats());
  redraw($("#night"), tables.night?.rows?.length > 0 && night(tables.night));
  redraw($("#tables"), highScores());
}

function notes() {
  const comeBack = button(say("I am back"), () => api("POST", "/api/me/back").then(refresh), "primary");
  const offer = (name) =>
    el(
      "div.note.yellow.row",
      el("span.grow", say("You get no turns tonight, as you are not on the host's list. It has a name like yours.")),
      button(say("I am {name}", { name }), () => api("POST", "/api/me/offers", { name }).then(refresh), "primary"),
    );
  return [
    me.hidden
      ? el("p.note.yellow", say("The owner has hidden your name. Your scores still count."))
      : !me.approved && el("p.note.yellow", say("Others will see your name once the owner has approved it.")),
    me.offers.map(offer),
    me.may_join &&
      el(
        "div.note.row",
        el("span.grow", say("A party night is on. Join it, and the cabinet calls you up.")),
        button(say("Count me in"), () => api("POST", "/api/me/night").then(refresh), "primary"),
      ),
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

// A claimed score keeps its row, so that no other slides under the finger.
function claims() {
  const isMine = (id) => me.claimed.some((row) => row.id === id);
  const rows = [...me.claimed, ...now.unclaimed.filter(({ id }) => !isMine(id))].sort((a, b) => b.id - a.id);
  if (!rows.length) return null;

  async function send(method, id, words) {
    await api(method, `/api/scores/${id}/claim`);
    toast(words);
    await refresh();
  }
  const line = ({ id, title, colour, score }) =>
    el(
      isMine(id) ? "li.row.mine" : "li.row",
      { "data-id": id },
      el(`span.chip.${colour}`, say(COLOURS[colour])),
      el("span.grow", el("span.number", number(score)), " ", el("small", title)),
      isMine(id)
        ? button(say("Give back"), () => send("DELETE", id, say("It is given back.")))
        : button(say("Mine"), () => send("POST", id, say("It is yours.")), "primary.small"),
    );
  function showAll() {
    showsAllClaims = true;
    draw();
  }
  const shown = showsAllClaims ? rows : rows.slice(0, CLAIMS_SHOWN);
  return [
    el("h2", say("Is one of these scores yours?")),
    el("ul.list", shown.map(line)),
    shown.length < rows.length && button(say("Show earlier scores"), showAll),
  ];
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
      shown.unranked?.[colour] && el("small.why", shown.unranked[colour]),
    );
  return [
    el(
      "h2",
      now.game ? say("Now playing: {game}", title) : say("Last game: {game}", title),
      " ",
      el("small", captionOf(shown)),
    ),
    shown.record && el("p.note.yellow", say("New record!")),
    prizesOf(shown).map((words) => el("p.note.green", words)),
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
  const names = { winners: WINNERS, ...LISTS };
  const lists = Object.keys(names).filter((list) => tables[list].length);
  const shown = lists.includes(chosenList) ? chosenList : lists[0];
  function tab(list) {
    const onclick = () => {
      chosenList = list;
      draw();
    };
    return el("button.small", { onclick, "aria-pressed": String(list === shown) }, say(names[list]));
  }
  if (!shown) return [el("h2", say("High scores")), el("p.faint", say("No scores yet"))];
  return [
    el("h2", say("High scores")),
    el("div.tabs", lists.map(tab)),
    tables[shown].map((table) => [el("h3", headingOf(table)), scoreTable(table.rows)]),
  ];
}
