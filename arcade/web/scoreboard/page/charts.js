// A player's progress, and a class's reaction times. Each is drawn to a width, in units of about a pixel.

import { el, number, svg } from "/ui.js";
import { say, sayN } from "/words.js";

const MARGIN = { top: 22, right: 12, bottom: 22 };
const LETTER = 7; // about the width of one in a label

const chart = (width, height, label, ...parts) =>
  svg("svg.chart", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, parts);

// Turns a value between `low` and `high` into a position between `from` and `to`.
const scale = (low, high, from, to) => (value) =>
  high === low ? (from + to) / 2 : from + ((to - from) * (Number(value) - low)) / (high - low);

const day = (time) =>
  new Date(time).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short" });

// Better is always higher up.
export function progressChart({ latest, lowest_wins }, width = 340, height = 150) {
  const sorted = latest.map((row) => row.score).sort((one, other) => (one < other ? -1 : 1));
  const [worst, best] = lowest_wins ? [sorted[sorted.length - 1], sorted[0]] : [sorted[0], sorted[sorted.length - 1]];
  const left = 16 + LETTER * Math.max(number(worst).length, number(best).length);
  const right = width - MARGIN.right;
  const x = scale(0, latest.length - 1, left, right);
  const y = scale(Number(worst), Number(best), height - MARGIN.bottom - 6, MARGIN.top / 2);
  const points = latest.map((row, index) => ({ cx: x(index), cy: y(row.score), score: row.score }));
  const rule = (score) => [
    svg("line.rule", { x1: left, x2: right, y1: y(score), y2: y(score) }),
    svg("text.end", { x: left - 10, y: y(score) + 4 }, number(score)),
  ];
  return chart(
    width,
    height,
    say("Your scores, from the oldest to the newest"),
    [...new Set([worst, best])].map(rule),
    svg("polyline.trace", { points: points.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    points.map(({ cx, cy, score }) =>
      svg(score === best ? "circle.lit" : "circle.dot", { cx, cy, r: 4 }, svg("title", number(score))),
    ),
    svg("text.start", { x: left, y: height - 2 }, day(latest[0].played_at)),
    svg("text.end", { x: right, y: height - 2 }, day(latest[latest.length - 1].played_at)),
  );
}

export const ms = (value) => (value === undefined ? "–" : say("{n} ms", { n: number(value) }));

export function distributionChart({ from_ms, bar_ms, bars, median }, width, height) {
  const floor = height - MARGIN.bottom;
  const x = scale(from_ms, from_ms + bars.length * bar_ms, MARGIN.right, width - MARGIN.right);
  const y = scale(0, Math.max(...bars), floor, 2 * MARGIN.top);
  const edges = Array.from({ length: bars.length + 1 }, (_, index) => from_ms + index * bar_ms);
  const step = x(from_ms + bar_ms) - x(from_ms);
  const labelEvery = Math.ceil((6 * LETTER) / step);
  const bar = (count, index) => [
    svg("rect.bar", {
      x: x(edges[index]) + 1,
      y: y(count),
      width: step - 2,
      height: floor - y(count),
      rx: 2,
    }),
    count > 0 && svg("text", { x: x(edges[index]) + step / 2, y: y(count) - 5 }, count),
  ];
  const anchor = x(median) < width / 4 ? "start" : x(median) > (3 * width) / 4 ? "end" : "";
  return chart(
    width,
    height,
    say("How many reactions took how many milliseconds"),
    bars.map(bar),
    svg("line.rule", { x1: 0, x2: width, y1: floor, y2: floor }),
    edges.map((edge, index) => index % labelEvery === 0 && svg("text", { x: x(edge), y: height - 4 }, edge)),
    svg("line.mark", { x1: x(median), x2: x(median), y1: MARGIN.top - 4, y2: floor }),
    svg(`text.lit.${anchor}`, { x: x(median), y: 12 }, say("Median: {time}", { time: ms(median) })),
  );
}

export const distributionFigures = ({ count, best, mean }) =>
  el(
    "p.row.figures",
    el("span.grow", sayN("{n} reaction", "{n} reactions", count)),
    el("span.grow", say("Fastest: {time}", { time: ms(best) })),
    el("span.grow", say("Mean: {time}", { time: ms(mean) })),
  );
