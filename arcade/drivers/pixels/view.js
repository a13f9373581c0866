import { all, el } from "/dom.js";
import { say } from "/words.js";

const DARK = "#000000";

export const place = "strip";
export const element = el("div", { id: "pixels", role: "img" });

/** @param {{colours: string[], lamps: Record<string, number>, brightness: number} | null} chain */
export function show(chain) {
  const colours = chain?.colours ?? [...element.children].map(() => DARK);
  if (colours.length !== element.children.length) {
    element.replaceChildren(...colours.map(() => el("i")));
    element.style.setProperty("--across", String(Math.min(colours.length, colours.length > 240 ? 100 : 60)));
  }
  colours.forEach((colour, n) => {
    const pixel = /** @type {HTMLElement} */ (element.children[n]);
    if (pixel.dataset.colour === colour) return;
    pixel.dataset.colour = colour;
    pixel.style.setProperty("--light", asSeen(colour, chain?.brightness ?? 100));
  });
  // Wherever else the page draws a lamp that is lit on a pixel, it has that pixel's colour.
  for (const lamp of /** @type {HTMLElement[]} */ (all("[data-lamp]"))) {
    const pixel = chain?.lamps[lamp.dataset.lamp ?? ""];
    if (pixel !== undefined) lamp.style.setProperty("--colour", asSeen(colours[pixel], 1));
  }
  element.ariaLabel = say("LED strip: {n} lit", { n: colours.filter((colour) => colour !== DARK).length });
}

/**
 * An LED at a third of its power still dazzles, where a screen's pixel would look dull.
 * @param {string} colour
 * @param {number} brightness
 */
function asSeen(colour, brightness) {
  const levels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const peak = Math.max(...levels, 1);
  const seen = 255 * Math.sqrt(Math.min(1, peak / (2.55 * brightness)));
  return `rgb(${levels.map((level) => Math.round((level * seen) / peak)).join(" ")})`;
}
