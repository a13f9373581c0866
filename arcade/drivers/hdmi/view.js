import { el } from "/dom.js";

const BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

export const place = "screen";
export const share = 24;
export const element = el("img", { id: "hdmi", width: 1280, height: 720, alt: "TV" });

/** @param {{ picture: string, words: string } | null} tv */
export function show(tv) {
  element.setAttribute("src", tv?.picture ?? BLANK);
  element.setAttribute("alt", tv?.words || "TV");
}
