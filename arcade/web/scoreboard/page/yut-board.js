// Yut's board. The stations are numbered as in games/yut/rules.py.

import { COLOURS, svg } from "/ui.js";

const HOME = 20;
const CORNERS = { [HOME]: [100, 100], 5: [100, 0], 10: [0, 0], 15: [0, 100] };
const CENTRE = 23;
const WAYS = [
  [20, 1, 2, 3, 4, 5],
  [5, 6, 7, 8, 9, 10],
  [10, 11, 12, 13, 14, 15],
  [15, 16, 17, 18, 19, 20],
  [10, 26, 27, 23, 28, 29, 20],
  [5, 21, 22, 23, 24, 25, 15],
];

const POINTS = new Map();
for (const way of WAYS) {
  const [[x, y], [endX, endY]] = [CORNERS[way[0]], CORNERS[way[way.length - 1]]];
  const along = (from, to, step) => from + ((to - from) * step) / (way.length - 1);
  way.forEach((station, step) => POINTS.set(station, { cx: along(x, endX, step), cy: along(y, endY, step) }));
}

// `teams` has the stations of each player's horses. One that waits, or is home, stands on none.
export function yutBoard(teams) {
  const spot = ([station, point]) =>
    svg(station === HOME ? "circle.station.home" : "circle.station", {
      ...point,
      r: station in CORNERS || station === CENTRE ? 7 : 4,
    });
  const horses = (team, seat) =>
    [...new Set(team)]
      .filter((station) => POINTS.has(station))
      .map((station) => {
        const { cx, cy } = POINTS.get(station);
        return [
          svg(`circle.horse.${Object.keys(COLOURS)[seat]}`, { cx, cy, r: 5.5, "data-station": station }),
          svg("text", { x: cx, y: cy + 2.1 }, team.filter((other) => other === station).length),
        ];
      });
  const ways = svg("path.way", { d: "M0 0H100V100H0ZL100 100M100 0L0 100" });
  return svg("svg.board", { viewBox: "-8 -8 116 116" }, ways, [...POINTS].map(spot), teams.map(horses));
}
