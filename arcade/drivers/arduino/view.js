import { el } from "/dom.js";

const BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

export const place = "screen";
export const share = 5;
export const sounds = true; // its buzzer
export const element = el("img", { id: "tft", width: 160, height: 128, alt: "TFT" });

/** @param {string | null} url */
export function show(url) {
  element.setAttribute("src", url ?? BLANK);
}
