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

  lamps(names) {
    for (const lamp of all("[data-lamp]")) {
      const [lit, name] = [names.includes(lamp.dataset.lamp), labelOf(lamp.dataset.lamp)];
      lamp.classList.toggle("lit", lit);
      lamp.ariaLabel = lit ? say("{name} lamp: lit", { name }) : say("{name} lamp: dark", { name });
    }
  },
};

for (const [part, view] of Object.entries(views)) painters[`views.${part}`] = view.show;

export function show(news) {
  for (const [part, value] of Object.entries(news)) painters[part]?.(value);
}

export function darken() {
  show({ lamps: [] });
  for (const view of Object.values(views)) view.show(null);
}

darken();
