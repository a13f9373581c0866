import { el } from "/dom.js";

export const place = "gadget";
export const element = el("div", { id: "coils" });

const SHORTEST_SEEN_MS = 150;
const ON = { background: "#ffd54a", translate: "0 -0.5em" };
/** @type {Record<string, [number, number]> | null} */
let before = null;

/** @param {Record<string, [number, number]> | null} pulses how often each has fired, and for how long */
export function show(pulses) {
  if (!pulses) element.replaceChildren(); // the daemon may come back with others
  for (const [n, [name, [count, ms]]] of Object.entries(pulses ?? {}).entries()) {
    const coil = element.children[n] ?? element.appendChild(el("figure", { role: "img" }, el("i"), el("figcaption", name)));
    coil.ariaLabel = `${name}: ${count}×`;
    if (count > (before?.[name]?.[0] ?? count)) coil.firstElementChild?.animate([ON, ON], Math.max(ms, SHORTEST_SEEN_MS));
  }
  before = pulses;
}
