// The owner's page for the day: the cabinet's time, today's best, and the winners of the days before.

import { oneAtATime } from "/live.js";
import { asOwner, followAsOwner } from "/owning.js";
import { headingOf, scoreTable } from "/tables.js";
import { ZONE, useZone } from "/time.js";
import { $, api, ask, button, el, redraw } from "/ui.js";
import { say } from "/words.js";

/** @typedef {{ title: string, rules: string, rows: object[] }} Table */

/** @type {(selector: string, ...children: unknown[]) => void} */
const draw = (selector, ...children) => redraw(/** @type {Element} */ ($(selector)), ...children);

const refresh = oneAtATime(async () => {
  const about = await asOwner(`/api/day?zone=${encodeURIComponent(ZONE)}`);
  const { time, zone, zone_differs, today, can_carry_on, is_closed } = about;
  /** @type {{ date: string | null, tables: Table[] }[]} */
  const earlier = about.earlier;
  draw("#time", [
    el("h2", say("The cabinet's time")),
    time ? el("p", inWords(time, "short"), " ", el("small", zone)) : el("p.faint", say("It is not known.")),
    zone_differs && button(say("Use this phone's time zone, {zone}", { zone: ZONE }), useZone, ""),
  ]);
  draw("#today", [
    el("h2", is_closed ? say("The day is closed") : say("Today")),
    is_closed ? el("p.faint", say("The next score begins a new day.")) : podiums(today),
    today.length > 0 && button(say("Close the day"), close, "primary"),
  ]);
  draw(
    "#earlier",
    earlier.map(({ date, tables }, index) =>
      el(
        "section.card",
        el("h2", date ? inWords(`${date}T00:00`) : say("An earlier day, with no date")),
        podiums(tables),
        index === 0 && can_carry_on && button(say("Carry on the last day"), carryOn, ""),
      ),
    ),
  );
});

/**
 * As the cabinet's clock reads, wherever this phone is.
 * @type {(local: string, timeStyle?: "short") => string}
 */
const inWords = (local, timeStyle) =>
  new Date(`${local}Z`).toLocaleString(document.documentElement.lang, {
    dateStyle: "full",
    timeStyle,
    timeZone: "UTC",
  });

/** @param {Table[]} tables */
const podiums = (tables) =>
  tables.length
    ? tables.map((table) => [el("h3", headingOf(table)), scoreTable(table.rows)])
    : el("p.faint", say("No scores yet"));

async function close() {
  const question = say("Close the day, and show its winners on the cabinet, the TV and the phones?");
  if (await ask(question, say("Close the day"))) await api("POST", "/api/day/close");
}

async function carryOn() {
  const question = say("Make that day's scores part of today?");
  if (await ask(question, say("Carry on"))) await api("POST", "/api/day/carry-on");
}

followAsOwner(refresh);
