// The tables and rows of names that several pages draw.

import { COLOURS, el, number } from "/ui.js";
import { phrase, say } from "/words.js";

export const LISTS = { today: phrase("Today"), all_time: phrase("All time"), venue: phrase("The venue") };

export const WINNERS = phrase("The day's winners"); // once the owner has closed it

export const nameOf = (names, colour) => names[colour] || say(COLOURS[colour]);

export const chips = (names) =>
  Object.keys(names).map((colour) => el(`span.chip.${colour}`, nameOf(names, colour)));

// The players of the game in play, or of the last one. Before any score, they are those who sat down.
// Those beyond the four colours have numbers, and a game may name its `teams` itself.
export function playersOf({ names, scores, teams, winners = [] }) {
  const seats = scores.map((_, seat) => Object.keys(COLOURS)[seat] || String(seat + 1));
  const colours = scores.length ? seats : Object.keys(names);
  const areTeams = Array.isArray(teams) || colours.length > 4;
  return colours.map((colour, seat) => ({
    colour: areTeams ? "team" : colour,
    name: areTeams ? String((teams || [])[seat] || seat + 1) : nameOf(names, colour),
    score: scores[seat],
    hasWon: colours.length > 1 && winners.includes(colour),
  }));
}

// A line for each kind of prize that the last game won, and one for any trouble with them.
export function prizesOf(play) {
  const [players, prizes] = [playersOf(play), play.prizes || []];
  const line = ({ says, seats }) =>
    players.length > 1 ? `${seats.map((seat) => players[seat].name).join(", ")}: ${says}` : says;
  return [...prizes.map(line), play.prize_trouble].filter(Boolean);
}

// What a game's numbers count, if they are not scores.
export const captionOf = (play) => (play.winners ? play.result_caption : play.caption) || "";

export const headingOf = (table) => [table.title, table.rules && el("small", " ", table.rules)];

// `last` may give a row one more cell.
export function scoreTable(rows, last = () => null) {
  const line = (row, index) =>
    el(
      `tr.${index ? "" : "first"}.${row.isFresh ? "fresh" : ""}`,
      el("td.place", index + 1),
      el("td.name", el("div.fit", row.name, row.at && el("small", " ", row.at))),
      el("td.number", number(row.score)),
      last(row),
    );
  return el("table", el("tbody", rows.map(line)));
}

export function standingsTable(night, rows = night.rows, { mine, last, withGames = true } = {}) {
  const hasGames = withGames && night.kind === "points";
  const line = (row) =>
    el(
      `tr.${row.place === 1 ? "first" : ""}.${row.away ? "away" : ""}.${row.id === mine ? "mine" : ""}`,
      el("td.place", row.place || "–"),
      el("td.name", el("div.fit", row.name || say("Guest"), row.away && el("small", " ", say("away")))),
      hasGames && row.bests.map((best) => el("td.number.faint.spare", number(best))),
      el("td.number", number(row.total)),
      last && last(row),
    );
  const heading = el(
    "tr",
    el("td", { colspan: 2 }),
    hasGames && night.games.map((title) => el("th.number.spare", title)),
    el("th.number", night.kind === "points" ? say("Points") : say("Best")),
  );
  return el("table", el("thead", heading), el("tbody", rows.map(line)));
}

export const standingsTitle = (night) => (night.is_over ? say("Final standings") : say("Standings"));

export const callRow = (call) => el("li.row", el("span.faint", call.title), chips(call.names));
