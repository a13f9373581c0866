// The teacher's page: setting a lesson up, and each pupil's reactions beside the class's.

import { distributionChart, distributionFigures } from "/charts.js";
import { oneAtATime } from "/live.js";
import { asOwner, awayCell, followAsOwner, setUp, showProgress } from "/owning.js";
import { $, el, number, redraw } from "/ui.js";
import { say } from "/words.js";

let night;

const refresh = oneAtATime(async () => {
  ({ night } = await asOwner("/api/night"));
  const lesson = night?.kind === "lesson" && night;
  showProgress(lesson);
  if (!lesson) return;
  redraw($("#pupils"), pupils(lesson.pupils));
  redraw($("#chart"), el("h2", say("The class's reaction times")), chart(lesson.distribution));
});

function chart(distribution) {
  if (!distribution) return el("p.faint", say("The chart appears after the first group has played."));
  return [distributionChart(distribution, $("#chart").clientWidth - 32, 240), distributionFigures(distribution)];
}

function pupils(rows) {
  const heads = [say("Best"), say("Median"), say("Mean")].map((head) => el("th.number", head));
  const line = (pupil) =>
    el(
      pupil.away ? "tr.away" : "tr",
      el("td.name", pupil.name, el("div.faint", pupil.reactions.join(" "))),
      [pupil.best, pupil.median, pupil.mean].map((figure) => el("td.number", number(figure))),
      pupil.reactions.length && !pupil.away ? el("td") : awayCell(pupil),
    );
  return el("table", el("thead", el("tr", el("td"), heads)), el("tbody", rows.map(line)));
}

setUp(() => ({ kind: "lesson", turns: Number($("#turns").value) }), () => night);
followAsOwner(refresh);
