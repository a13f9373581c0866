import { el } from "/dom.js";

const DOT = 8; // canvas pixels to one of the display's

export const place = "banner";
export const element = /** @type {HTMLCanvasElement} */ (el("canvas", { id: "lcd", role: "img", "aria-label": "LCD" }));
const pen = /** @type {CanvasRenderingContext2D} */ (element.getContext("2d"));

/** @param {{ cells: number[][][], lit: boolean, lines: string[] } | null} display */
export function show(display) {
  pen.reset();
  element.classList.toggle("lit", Boolean(display?.lit));
  if (!display) return;
  const { cells, lines } = display;
  element.width = (cells[0].length * 6 - 1) * DOT;
  element.height = (cells.length * 9 - 1) * DOT;
  element.dataset.text = lines.join("\n");
  cells.forEach((line, row) => line.forEach((cell, column) => cell.forEach((dots, y) => {
    for (let x = 0; x < 5; x++) {
      pen.fillStyle = dots & (16 >> x) ? "#f2f7ff" : "#0002";
      pen.fillRect((column * 6 + x) * DOT, (row * 9 + y) * DOT, DOT - 1, DOT - 1);
    }
  })));
}
