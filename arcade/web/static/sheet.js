// Shows the first rows of a sheet with the columns that the cabinet chose, and lets the owner choose others.

import { api, ask, el, fill } from "/ui.js";
import { say } from "/words.js";

const LETTERS_NAMED = 12;

/**
 * @typedef {object} Reading
 * @property {string[]} sheets
 * @property {string} sheet
 * @property {[number, string[]][]} rows
 * @property {number[]} lines
 * @property {[string, string][]} offered
 * @property {string[]} roles
 * @property {number} start
 * @property {string} doubt
 * @property {string} mistake
 * @property {number} count
 * @property {string[][]} found
 * @property {string[]} lacking
 * @property {string} text
 */

/**
 * Resolves to what was read, with its `text` as plain CSV, or to null if the owner cancels.
 * @type {(path: string, file: File, counted: (n: number) => string) => Promise<Reading | null>}
 */
export async function readSheet(path, file, counted) {
  /** @type {Reading} */
  let reading = await api("POST", path, file);
  let turn = 0;
  const box = el("div.stack.sheet");
  const agreed = ask(file.name, say("Use these"), box);
  const agree = /** @type {HTMLButtonElement} */ (box.parentElement?.querySelector("button.primary"));

  /** @param {Record<string, string>} query */
  async function readAgain(query) {
    const mine = ++turn;
    agree.disabled = true;
    const next = await api("POST", `${path}?${new URLSearchParams(query)}`, file).catch((error) => ({
      ...reading,
      mistake: error.message,
    }));
    if (mine !== turn) return;
    reading = next;
    draw();
  }

  /** @type {(roles: string[], start: number) => Promise<void>} */
  function choose(roles, start) {
    Object.assign(reading, { roles, start }); // the next choice may be made before this one is answered
    return readAgain({ sheet: reading.sheet, roles: roles.join(), start: String(start) });
  }

  function draw() {
    const { sheets, sheet, lines, start, doubt, mistake, lacking } = reading;
    const scrolled = box.querySelector(".scrolls")?.scrollLeft;
    const cells = el("div.scrolls", table(reading, choose));
    const pickSheet = select(sheets, sheets.indexOf(sheet), (at) => readAgain({ sheet: sheets[at] }));
    const pickStart = select(lines.map(String), start, (at) => choose(reading.roles, at));
    const letters = lacking.slice(0, LETTERS_NAMED).join(" ");
    fill(
      box,
      doubt !== "" && el("p.note.yellow", doubt),
      sheets.length > 1 && el("label", say("Sheet"), pickSheet),
      cells,
      lines.length > 1 && el("label", say("Begin at line"), pickStart),
      mistake ? el("p.note.red", mistake) : result(reading, counted),
      letters !== "" && el("p.note.yellow", say("The cabinet's screens show ? for these letters: {letters}", { letters })),
    );
    const chosen = /** @type {HTMLElement | null} */ (cells.querySelector("th.chosen"));
    const isOutOfSight = chosen && chosen.offsetLeft + chosen.offsetWidth > cells.clientWidth;
    cells.scrollLeft = scrolled ?? (isOutOfSight ? chosen.offsetLeft - chosen.offsetWidth / 2 : 0);
    agree.disabled = mistake !== "";
  }

  draw();
  return (await agreed) ? reading : null;
}

/** @type {(reading: Reading, choose: (roles: string[], start: number) => unknown) => HTMLElement} */
function table(reading, choose) {
  const { rows, roles, offered, start } = reading;
  const heads = roles.map((role, column) => {
    const pick = select(
      offered.map(([, words]) => words),
      offered.findIndex(([each]) => each === role),
      (at) => choose(reading.roles.map((old, each) => (each === column ? offered[at][0] : old)), reading.start),
    );
    pick.setAttribute("aria-label", say("Column {n}", { n: column + 1 }));
    return el(role ? "th.chosen" : "th", pick);
  });
  const lines = rows.map(([number, cells], at) =>
    el(
      "tr",
      el("td", String(number)),
      cells.map((cell, column) => el(roles[column] && at >= start ? "td.chosen" : "td", cell)),
    ),
  );
  return el("table", el("thead", el("tr", el("td"), heads)), el("tbody", lines));
}

/** @type {(reading: Reading, counted: (n: number) => string) => HTMLElement} */
function result({ found, count }, counted) {
  const some = found.map(([first, answer]) => el("li", first, answer ? [" → ", el("b", answer)] : null));
  return el("div", el("h3", counted(count)), el("ul", some, count > found.length && el("li", "…")));
}

/** @type {(words: string[], chosen: number, pick: (at: number) => unknown) => HTMLElement} */
function select(words, chosen, pick) {
  const options = words.map((each, at) => el("option", { selected: at === chosen }, each));
  const list = /** @type {HTMLSelectElement} */ (el("select", options));
  list.onchange = () => pick(list.selectedIndex);
  return list;
}
