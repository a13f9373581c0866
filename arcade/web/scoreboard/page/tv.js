// The big screen: the game in play, its result, and between games one table after another.

import { distributionChart, distributionFigures } from "/charts.js";
import { fitInto } from "/fit.js";
import { follow, oneAtATime } from "/live.js";
import { LISTS, WINNERS, captionOf, headingOf, nameOf, playersOf, prizesOf } from "/tables.js";
import { scoreTable, standingsTable, standingsTitle } from "/tables.js";
import { $, api, el, fill, number } from "/ui.js";
import { say } from "/words.js";
import { yutBoard } from "/yut-board.js";

const GLORY_MS = 6000;
const RESULT_MS = 8000;
const SLIDE_MS = 10000;
const LOWER_PAGE_MS = 6000;
const ROWS = 10; // of the standings, on one slide
const FEW_ROWS = 6; // up to so many are drawn larger
const HALF_A_LINE = 22; // signs of a name and its score that have room when two tables share the stage
// The width and the greatest height of a score, in rem.
const SCORE_ROOM = { alone: [32, 12], many: [15, 6], crowd: [7, 3], beside: [11, 2.1], besideFew: [11, 5], glory: [43, 9] };

let now, tables, timer;
let moment = "slides"; // or, once a game has ended, "glory" and "result"
let slide = 0;
let lowerPage = 0; // long standings carry on where a game broke them off, so that everybody's page comes up
const drawn = new Map();

const refresh = oneAtATime(async () => {
  tables = await api("GET", "/api/tables");
  invite(tables.address);
  draw();
});

follow((news) => {
  const hasEnded = now && news.last && !(now.last && now.last.mark === news.last.mark);
  now = news;
  if (hasEnded) enter(now.last.record ? "glory" : "result");
  else if (!timer || (moment !== "slides" && (now.game || !now.last))) enter("slides");
  else draw();
}, refresh);

function enter(next, nextSlide = 0) {
  [moment, slide] = [next, nextSlide];
  const { isLowerPage } = draw();
  const [lasts, ...then] = {
    glory: [GLORY_MS, "result"],
    result: [RESULT_MS, "slides"],
    slides: [isLowerPage ? LOWER_PAGE_MS : SLIDE_MS, "slides", slide + 1],
  }[moment];
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (isLowerPage) lowerPage++;
    enter(...then);
  }, lasts);
}

function draw() {
  const shown = scene();
  show($("#page"), shown.page);
  show($("#title"), el("span.fit", shown.title));
  const prizes = !now.game && moment !== "slides" ? prizesOf(now.last) : [];
  show($("#prizes"), prizes.length > 0 && el("span.fit", prizes.join(" · ")));
  show($("#stage"), shown.stage);
  show($("#next"), upNext());
  $("#glory").hidden = moment !== "glory" || Boolean(now.game);
  show($("#glory"), !$("#glory").hidden && glory(now.last));
  return shown;
}

// Fitting is slow on a TV, so what has not changed is left alone.
function show(box, content) {
  const wanted = el("div", content);
  if (wanted.isEqualNode(drawn.get(box) || null)) return;
  drawn.set(box, wanted.cloneNode(true));
  fitInto(fill(box, [...wanted.childNodes]));
}

// A scene has a `title`, and what stands on the `stage`.
function scene() {
  if (now.game) return game(now, captionOf(now), now.stations.length > 0 && yutBoard(now.stations));
  if (moment !== "slides") return game(now.last, captionOf(now.last) || say("Result"), tableAfter(now.last));
  const all = tables ? slides() : [];
  if (all.length) return all[slide % all.length]();
  return message(null, tables && say("Play a game, and be the first on the scoreboard!"));
}

const message = (title, words) => ({ title, stage: el("div.card.message", words) });

function game(play, caption, neighbour) {
  const players = playersOf(play);
  const layout = neighbour ? "beside" : players.length > 4 ? "crowd" : players.length > 1 ? "many" : "alone";
  const signs = Math.max(...players.map(({ score }) => number(score).length));
  const tile = ({ colour, name, score, hasWon }) =>
    el(
      `div.player.${colour}`,
      el("div.name.holder", el("span.fit", name)),
      large(score, neighbour && players.length <= 2 ? "besideFew" : layout, signs),
      hasWon && el("span.chip", say("Winner")),
    );
  if (!players.length) return message(play.title, say("A game is on"));
  return {
    title: [play.title, " ", el("small", caption)],
    stage: [el(`div.players.${layout}`, players.map(tile)), neighbour],
  };
}

// As large as leaves room for so many signs.
function large(score, layout, signs = number(score).length) {
  const [width, tallest] = SCORE_ROOM[layout];
  const element = el("div.number", number(score));
  element.style.fontSize = `${Math.min(tallest, (1.4 * width) / signs)}rem`;
  return element;
}

function glory(last) {
  const best = playersOf(last).filter(({ score }) => score === last.best);
  const { colour, name } = best.find(({ hasWon }) => hasWon) || best[0];
  const isKnown = last.names[colour] || last.scores.length > 1;
  return [
    el("h2", say("New record!")),
    large(last.best, "glory"),
    isKnown && el(`span.chip.${colour}`, el("span.fit", name)),
    el("p", last.title),
  ];
}

const isSameTable = (one, other) => Boolean(other) && one.title === other.title && one.rules === other.rules;
const isLesson = () => now.night === "lesson";
const card = (isFew, ...content) => el(isFew ? "div.card.few" : "div.card", content);

// Today's table of the game that has just ended, with that game's scores marked.
function tableAfter(last) {
  const table = tables && !isLesson() && tables.today.find((each) => isSameTable(each, last.table));
  if (!table) return null;
  const rows = table.rows.map((row) => ({ ...row, isFresh: last.ids.includes(row.id) }));
  return el("div.card", el("h2", say(LISTS.today)), scoreTable(rows));
}

// Each is a function that gives its scene. The standings come back after each game's tables.
function slides() {
  const { night } = tables;
  if (night && night.kind === "lesson") return [() => lesson(night.distribution)];
  const [standings, games] = [night ? standingsSlides(night) : [], winnersSlides() || gameSlides()];
  return games.length ? [].concat(...games.map((each) => [...standings, each])) : standings;
}

function standingsSlides(night) {
  const count = Math.ceil(night.rows.length / ROWS);
  const page = (index) => ({
    title: standingsTitle(night),
    page: count > 1 && `${index + 1} / ${count}`,
    stage: card(
      night.rows.length <= FEW_ROWS,
      standingsTable(night, night.rows.slice(index * ROWS, (index + 1) * ROWS)),
    ),
    isLowerPage: index > 0,
  });
  return Array.from({ length: count }, (_, index) => () => page(index && 1 + (lowerPage % (count - 1))));
}

function winnersSlides() {
  const slideOf = (table) => () => ({
    title: headingOf(table),
    stage: card(true, el("h2", say(WINNERS)), scoreTable(table.rows)),
  });
  return tables.winners && tables.winners.length > 0 && tables.winners.map(slideOf);
}

// A game's lists stand two to a slide where their names are short. The last game's come first.
function gameSlides() {
  const isLatest = ({ table }) => isSameTable(table, now.last && now.last.table);
  const isWide = ({ name, at = "", score }) => `${name}${at}${number(score)}`.length > HALF_A_LINE;
  const games = listsByTable();
  const slides = [];
  for (const { table, lists } of [...games.filter(isLatest), ...games.filter((each) => !isLatest(each))]) {
    const together = lists.some(({ rows }) => rows.some(isWide)) ? 1 : 2;
    while (lists.length) {
      const shown = lists.splice(0, together);
      const listCard = ({ words, rows }) =>
        card(shown.length === 1 && rows.length <= FEW_ROWS, el("h2", words), scoreTable(rows));
      slides.push(() => ({ title: headingOf(table), stage: shown.map(listCard) }));
    }
  }
  return slides;
}

// Today's, all time's and the venue's, for each game and its rules. Two that read alike are one.
function listsByTable() {
  const games = [];
  const reading = (rows) => rows.map(({ name, at, score }) => [name, at, score]).join("\n");
  for (const [list, words] of Object.entries(LISTS)) {
    for (const table of tables[list]) {
      if (!games.some((each) => isSameTable(each.table, table))) games.push({ table, lists: [] });
      const { lists } = games.find((each) => isSameTable(each.table, table));
      const alike = lists.find(({ rows }) => reading(rows) === reading(table.rows));
      if (alike) alike.words += ` · ${say(words)}`;
      else lists.push({ words: say(words), rows: table.rows });
    }
  }
  return games;
}

function lesson(distribution) {
  const title = say("The class's reaction times");
  if (!distribution) return message(title, say("The chart appears after the first group has played."));
  const stage = el("div.card", distributionChart(distribution, 640, 320), distributionFigures(distribution));
  return { title, stage };
}

function upNext() {
  const [first, ...later] = now.next;
  const chips = (names) =>
    Object.keys(names).map((colour) => el(`span.chip.${colour}`, el("span.fit", nameOf(names, colour))));
  if (!first) return Object.keys(now.seats).length > 0 && [el("h2", say("Up next")), chips(now.seats)];
  const heading = el("h2.fit", say("Next: {game}", { game: first.title }));
  if (isLesson()) return [heading, el("p", say("The cabinet shows who is next."))];
  const line = ({ names }, index) =>
    el(
      "div.spare",
      index === 0 && el("h2", say("After that")),
      Object.keys(names)
        .map((colour) => nameOf(names, colour))
        .join(", "),
    );
  return [heading, chips(first.names), later.map(line)];
}

function invite(address) {
  const short = address.replace(/^http:\/\/|\/$/g, "");
  if ($("#address").textContent === short) return;
  $("#address").textContent = short;
  $("#invitation img").src = `/qr.svg?${encodeURIComponent(short)}`;
  $("#invitation").hidden = false;
  drawn.clear(); // it takes room from the others
}
