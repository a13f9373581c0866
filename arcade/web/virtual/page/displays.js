// Draws what the daemon's chip models decoded: the lamps here, and each other part by its own view.js.
//
// A view exports its `element`, the `place` for that (displays.css describes each), and `show`, which is given
// what its model's `shown()` returned, or null while the daemon is away. A screen also exports its `share` of the room,
// and `sounds` if it can be heard as well.

import { all, $ as one } from "/dom.js";
import * as views from "/views.js";
import { say } from "/words.js";
import { COLOURS, labelOf } from "./parts.js";

for (const [part, { element, place, share }] of Object.entries(views).sort(([, a], [, b]) => (a.share ?? 0) - (b.share ?? 0))) {
  element.dataset.part = part;
  if (share) element.style.flexGrow = share;
  one(`[data-place=${place}]`).prepend(element);
}

export const hasSoundingView = Object.values(views).some(({ sounds }) => sounds);

const DARK_MS = 30; // less than the gap between two of Simon's steps
const keptDark = new Map();
let litLamps = [];
let offCounts = null;

const painters = {
  // The daemon may have started again with other parts.
  views(parts) {
    if (parts.join() !== Object.keys(views).join()) location.reload();
  },

  named({ lamps }) {
    one("#lamps").hidden = !lamps.some((name) => COLOURS.includes(name));
    for (const group of all("[data-place], .readouts")) {
      group.hidden = !group.querySelector("[data-part]:not([hidden])");
    }
  },

  // How often each lamp has gone off. A busy computer may hear of that only when it is lit again.
  offs(counts) {
    const goneOff = Object.keys(counts).filter((name) => offCounts && counts[name] !== offCounts[name]);
    offCounts = counts;
    goneOff.forEach(keepDark);
  },

  lamps(names) {
    litLamps = names;
    paintLamps();
  },
};

// The time counts from the next picture, so that the dark is drawn however late that comes.
function keepDark(name) {
  const turn = {};
  keptDark.set(name, turn);
  paintLamps();
  const letLight = () => {
    if (keptDark.get(name) === turn) keptDark.delete(name);
    paintLamps();
  };
  requestAnimationFrame(() => setTimeout(letLight, DARK_MS));
}

// A button lights with the lamp of its name.
function paintLamps() {
  const isLit = (name) => litLamps.includes(name) && !keptDark.has(name);
  for (const lamp of all("[data-lamp]")) {
    const [lit, name] = [isLit(lamp.dataset.lamp), labelOf(lamp.dataset.lamp)];
    lamp.classList.toggle("lit", lit);
    lamp.ariaLabel = lit ? say("{name} lamp: lit", { name }) : say("{name} lamp: dark", { name });
  }
  for (const button of all("[data-input]")) button.classList.toggle("glowing", isLit(button.dataset.input));
}

for (const [part, view] of Object.entries(views)) painters[`views.${part}`] = view.show;

export function show(news) {
  for (const [part, value] of Object.entries(news)) painters[part]?.(value);
}

export function darken() {
  offCounts = null;
  show({ lamps: [] });
  for (const view of Object.values(views)) view.show(null);
}

darken();
