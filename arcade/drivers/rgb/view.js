import { el } from "/dom.js";
import { labelOf } from "/parts.js";
import { say } from "/words.js";

export const place = "beacon";
export const element = el("span.lamp", { id: "rgb", role: "img" });

/** @param {string | null} colour */
export function show(colour) {
  element.className = colour ? `lamp lit ${colour}` : "lamp";
  element.ariaLabel = `RGB LED: ${colour ? labelOf(colour) : say("dark")}`;
}
