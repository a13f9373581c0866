import { el } from "/dom.js";
import { say } from "/words.js";

const PITCH = 24; // canvas pixels from one LED to the next

export const place = "banner";
export const element = /** @type {HTMLCanvasElement} */ (el("canvas", { id: "matrix", role: "img" }));
const pen = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));

/** @param {string[] | null} rows */
export function show(rows) {
  pen.reset();
  if (!rows) return;
  element.ariaLabel = say("LED matrix");
  element.width = rows[0].length * PITCH;
  element.height = rows.length * PITCH;
  rows.forEach((row, y) => [...row].forEach((led, x) => {
    pen.fillStyle = led === "#" ? "#ff5a48" : "#260b0e";
    pen.beginPath();
    pen.arc((x + 0.5) * PITCH, (y + 0.5) * PITCH, 0.42 * PITCH, 0, 2 * Math.PI);
    pen.fill();
  }));
}
