import { el } from "/dom.js";
import { say } from "/words.js";

export const place = "gadget";
export const sounds = true;
export const element = el("div", { id: "buzzer", role: "img" });

/** @param {number | null} hz */
export function show(hz) {
  element.classList.toggle("sounding", Boolean(hz));
  element.ariaLabel = hz ? `${say("Buzzer")}: ${hz} Hz` : say("Buzzer");
}
