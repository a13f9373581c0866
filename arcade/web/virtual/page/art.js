// Paints a playfield's floor and its fixed parts. Each is drawn around its own centre, and then put in place.

import { $ as one, svg } from "/dom.js";
import { say } from "/words.js";
import { FLAP, GATE, LANE, SLINGS } from "./layout.js";
import { COLOURS } from "./parts.js";

const MIDDLE = LANE.wall / 2;
const GROUP_COLOURS = ["yellow", "green", "blue", "red"];

const path = (className, d) => svg("path", { class: className, d });
const circle = (className, r, cy = 0) => svg("circle", { class: className, r, cy });
const lines = (solids) => solids.map(({ from, to }) => `M${from}L${to}`).join("");

// `light` makes a shape follow the part's lamp, and gives nothing if the cabinet has no such lamp.
const PAINTERS = {
  post: () => [circle("rubber", 1.3)],
  lamp: (light) => light(path("insert", "M0 -4.5L3.6 0L0 4.5L-3.6 0Z")),
  target: (light) => [
    path("housing", "M-4 -0.4L0 -2.2L4 -0.4Z"),
    path("face", "M-3 0.6H3"),
    ...light(path("insert", "M0 4L2.3 8.6H-2.3Z")),
  ],
  lane: (light) => [path("wire", "M0 -3V3"), ...light(circle("insert", 2, -7))],
  rollover: (light) => [circle("housing", 2.8), ...light(circle("insert", 2)), circle("rubber", 0.5)],
  spinner: (light) => [path("wire", "M-4.5 0H4.5"), path("blade", "M-3.4 -2H3.4V2H-3.4Z"), ...light(circle("insert", 1.8, 7))],
  saucer: (light) => [circle("housing", 3.8), circle("hole", 3), ...light(circle("insert", 1.8, 7.5))],
  bumper(light, name) {
    const cap = circle("cap", 5);
    light(cap);
    const number = svg("text", { y: 1.5 }, name.match(/(?<!\d)\d$/)?.[0] ?? "★");
    return [circle("shadow", 6.8, 1), circle("skirt", 6), cap, circle("hub", 2.8), number];
  },
};

// Returns what flashes, by a switch's name or a sling's side, and each spinner's blade.
export function drawArt({ parts, rails }, title, lamps) {
  const flashes = new Map(SLINGS.map((corners, side) => [side, path("flash", `M${corners.join("L")}Z`)]));
  const blades = new Map();

  function drawPart({ name, kind, at, angle, lamp, group }) {
    function light(shape) {
      if (!lamps.includes(lamp)) return [];
      shape.dataset.lamp = lamp;
      return [shape];
    }
    const colour = COLOURS.includes(lamp) ? lamp : (GROUP_COLOURS[group % 4] ?? "pink");
    flashes.set(name, circle("flash", kind === "bumper" ? 8.5 : 4.5));
    const placed = { class: colour, transform: `translate(${at}) rotate(${angle})` };
    const part = svg("g", placed, ...PAINTERS[kind](light, name), flashes.get(name));
    if (kind === "spinner") blades.set(name, part.querySelector(".blade"));
    return part;
  }

  one("#art").replaceChildren(
    ...floor(title || say("Pinball")),
    ...SLINGS.flatMap((corners, side) => [path("sling", `M${corners.join("L")}Z`), flashes.get(side)]),
    path("rail", lines(rails)),
    path("wire", lines([GATE, FLAP])),
    svg("use", { class: "rail", href: "#outline" }),
    ...parts.filter(({ kind }) => PAINTERS[kind]).map(drawPart),
  );
  return { flashes, blades };
}

function floor(title) {
  const ray = (n) => svg("path", { class: "ray", d: "M0 0L-13 -170H13Z", transform: `translate(${MIDDLE} 68) rotate(${n * 18})` });
  const chevron = (colour, n) => path(`chevron ${colour}`, `M${MIDDLE - 5} ${140 + 7 * n}l5 -4l5 4`);
  const size = Math.min(11, 84 / title.length);
  return [
    ...Array.from({ length: 20 }, (_, n) => ray(n)),
    svg("text", { class: "title", x: MIDDLE, y: 126, "font-size": size }, title),
    ...COLOURS.map(chevron),
    path("track", `M${LANE.x} 176V66`),
    path("apron", `M0 178L${MIDDLE - 14} 195V201H0ZM${LANE.wall} 178L${MIDDLE + 14} 195V201H${LANE.wall}Z`),
  ];
}
