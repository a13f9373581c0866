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
  if (!distribution) return el("p.faint", say("The chart appears with the first reaction."));
  return [
    distributionChart(distribution, $("#chart").clientWidth - 32, 240),
    distributionFigures(distribution),
  ];
}

function pupils(rows) {
  const heads = [say("Best"), say("Median"), say("Mean")].map((head) => el("th.number", head));
  function lines(pupil) {
    const name = el("td.name", pupil.name, pupil.away && el("small", " ", say("away")));
    if (!pupil.played) return el(pupil.away ? "tr.away" : "tr", name, awayCell(pupil, 3));
    const figures = [pupil.best, pupil.median, pupil.mean].map((figure) => el("td.number", number(figure)));
    const each = el("td.faint", { colspan: 4 }, pupil.reactions.join(" · ") || say("Played, but answered no light"));
    return [el("tr", name, figures), el("tr.beneath", each)];
  }
  return el("table", el("thead", el("tr", el("td"), heads)), el("tbody", rows.map(lines)));
}

setUp(
  () => ({ kind: "lesson", turns: Number($("#turns").value), class: $("#class").value }),
  () => night,
);
followAsOwner(refresh);
