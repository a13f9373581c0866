// The big screen: the game in play, its result, and between games one table after another.

import { distributionChart, distributionFigures } from "/charts.js";
import { follow, oneAtATime } from "/live.js";
import { LISTS, captionOf, chips, headingOf, nameOf, playersOf } from "/tables.js";
import { scoreTable, standingsTable, standingsTitle } from "/tables.js";
import { $, api, el, number, redraw } from "/ui.js";
import { say } from "/words.js";
import { yutBoard } from "/yut-board.js";

const GLORY_MS = 6000;
const RESULT_MS = 8000;
const SLIDE_MS = 10_000;
const ROWS = 10; // of the standings, on one slide

let now, tables, timer;
let moment = "slides"; // or, once a game has ended, "glory" and "result"
let slide = 0;

const refresh = oneAtATime(async () => {
  tables = await api("GET", "/api/tables");
  invite(tables.address);
  draw();
});

follow((news) => {
  const hasEnded = now && news.last && news.last.mark !== now.last?.mark;
  now = news;
  if (hasEnded) enter(now.last.record ? "glory" : "result");
  else if (!timer || (moment !== "slides" && (now.game || !now.last))) enter("slides");
  else draw();
}, refresh);

function enter(next, nextSlide = 0) {
  [moment, slide] = [next, nextSlide];
  const [lasts, ...then] = {
    glory: [GLORY_MS, "result"],
    result: [RESULT_MS, "slides"],
    slides: [SLIDE_MS, "slides", slide + 1],
  }[moment];
  clearTimeout(timer);
  timer = setTimeout(() => enter(...then), lasts);
  draw();
}

function draw() {
  const [title, ...stage] = scene();
  redraw($("#title"), title);
  redraw($("#stage"), stage);
  redraw($("#next"), upNext());
  $("#glory").hidden = moment !== "glory" || Boolean(now.game);
  redraw($("#glory"), !$("#glory").hidden && glory(now.last));
}

// A scene is its title, and then what stands on the stage.
function scene() {
  if (now.game) return game(now, captionOf(now));
  if (moment !== "slides") return game(now.last, captionOf(now.last) || say("Result"));
  const all = tables ? slides() : [];
  return (
    all[slide % all.length] ??
    message(null, tables && say("Play a game, and be the first on the scoreboard!"))
  );
}

const message = (title, words) => [title, el("div.card.message", words)];

function game(play, caption) {
  const title = [play.title, " ", el("small", caption)];
  const players = playersOf(play);
  const signs = Math.max(...players.map(({ score }) => number(score).length));
  function tile({ colour, name, score, hasWon }) {
    const badge = hasWon && el("span.chip", say("Winner"));
    return el(`div.player.${colour}`, el("div.name", name), large(score, signs), badge);
  }
  if (!players.length) return message(play.title, say("A game is on"));
  const board = play.stations?.length > 0 && yutBoard(play.stations);
  return [title, board, el(players.length > 1 ? "div.players.many" : "div.players", players.map(tile))];
}

// As large as leaves room for so many signs.
function large(score, signs = number(score).length) {
  const element = el("div.number", number(score));
  element.style.setProperty("--signs", signs);
  return element;
}

function glory(last) {
  const best = playersOf(last).filter(({ score }) => score === last.best);
  const { colour, name } = best.find(({ hasWon }) => hasWon) ?? best[0];
  const isKnown = last.names[colour] || last.scores.length > 1;
  return [
    el("h2", say("New record!")),
    large(last.best),
    isKnown && el(`span.chip.name.${colour}`, name),
    el("p", last.title),
  ];
}

// The standings come back after each game's tables.
function slides() {
  const { night } = tables;
  if (night?.kind === "lesson") return [lesson(night.distribution)];
  const [standings, games] = [night ? standingsSlides(night) : [], gameSlides()];
  return games.length ? games.flatMap((each) => [...standings, each]) : standings;
}

function standingsSlides(night) {
  const pages = Array.from({ length: Math.ceil(night.rows.length / ROWS) }, (_, page) => page * ROWS);
  const card = (first) => el("div.card", standingsTable(night, night.rows.slice(first, first + ROWS)));
  return pages.map((first) => [standingsTitle(night), card(first)]);
}

// One for each game and its rules, with its lists side by side. Two that are alike share a card.
function gameSlides() {
  const byHeading = new Map();
  for (const [list, words] of Object.entries(LISTS)) {
    for (const table of tables[list]) {
      const key = `${table.title}\n${table.rules}`;
      const parts = byHeading.get(key) ?? [headingOf(table)];
      const [rows, before] = [scoreTable(table.rows), parts.at(-1)];
      if (rows.isEqualNode(before.lastChild ?? null)) before.firstChild.append(" · ", say(words));
      else parts.push(el("div.card", el("h2", say(words)), rows));
      byHeading.set(key, parts);
    }
  }
  return [...byHeading.values()];
}

function lesson(distribution) {
  const title = say("The class's reaction times");
  if (!distribution) return message(title, say("The chart appears after the first group has played."));
  return [
    title,
    el("div.card", distributionChart(distribution, 640, 320), distributionFigures(distribution)),
  ];
}

function upNext() {
  const [first, ...later] = now.next;
  if (!first) return Object.keys(now.seats).length > 0 && [el("h2", say("Up next")), chips(now.seats)];
  const heading = el("h2", say("Next: {game}", { game: first.title }));
  if (now.night === "lesson") return [heading, el("p", say("The cabinet shows who is next."))];
  const names = (call) =>
    Object.keys(call.names)
      .map((colour) => nameOf(call.names, colour))
      .join(", ");
  return [
    heading,
    chips(first.names),
    later.length > 0 &&
      el(
        "div.later",
        el("h2", say("After that")),
        later.map((call) => el("p", names(call))),
      ),
  ];
}

function invite(address) {
  const short = address.replace(/^http:\/\/|\/$/g, "");
  if ($("#address").textContent === short) return;
  $("#address").textContent = short;
  $("#invitation img").src = `/qr.svg?${encodeURIComponent(short)}`;
  $("#invitation").hidden = false;
}
