import { el } from "/dom.js";

const CELL = 4; // canvas pixels to one of the panel's
// A dim square under a smaller bright one leaves the seams that a real panel has.
const LAYERS = [
  { blue: "#5ea6c9", amber: "#c9a22e", size: CELL },
  { blue: "#d2f4ff", amber: "#ffe97a", size: CELL - 1 },
];

export const place = "screen";
export const share = 8;
export const element = /** @type {HTMLCanvasElement} */ (
  el("canvas", { id: "oled", width: 128 * CELL, height: 64 * CELL, role: "img", "aria-label": "OLED" })
);
const pen = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));

/** @param {{ rows: string[], yellow: number } | null} panel `yellow` counts the top rows that are. */
export function show(panel) {
  pen.reset();
  if (!panel) return;
  element.height = panel.rows.length * CELL;
  for (const { blue, amber, size } of LAYERS) {
    panel.rows.forEach((row, y) => {
      pen.fillStyle = y < panel.yellow ? amber : blue;
      for (const { index: x } of row.matchAll(/#/g)) pen.fillRect(x * CELL, y * CELL, size, size);
    });
  }
}
