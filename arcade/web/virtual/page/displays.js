// Draws what the daemon's chip models decoded.

import { all, $ as one } from "/dom.js";
import { say } from "/words.js";
import { labelOf } from "./parts.js";

const CELL = 4; // canvas pixels to one of the OLED's
const DOT = 8; // and to one of the LCD's
const NUMERALS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];

for (let count = 0; count < 4; count++) one("#digits").append(one("#digit").content.cloneNode(true));

let yellow = 0; // how many of the OLED's top rows are

const painters = {
  fitted(names) {
    for (const part of all("[data-part]")) part.hidden = !names.includes(part.dataset.part);
    for (const group of all(".screens, .counter, .readouts")) {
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

  rgb(colour) {
    one("#rgb").className = colour ? `lamp lit ${colour}` : "lamp";
    one("#rgb").ariaLabel = `RGB LED: ${colour ? labelOf(colour) : say("dark")}`;
  },

  digits(digits) {
    all(".digit").forEach((digit, index) => {
      const lit = digits[index];
      for (const segment of all("[data-segment]", digit)) {
        segment.classList.toggle("lit", lit.includes(segment.dataset.segment));
      }
      digit.ariaLabel = say("Digit {n}: {shown}", { n: index + 1, shown: describe(lit) });
    });
  },

  yellow(rows) {
    yellow = rows;
  },

  oled(rows) {
    const pen = one("#oled").getContext("2d");
    if (rows.length) pen.canvas.height = rows.length * CELL;
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    // A dim square under a smaller bright one leaves the seams that a real panel has.
    for (const [blue, amber, size] of [["#5ea6c9", "#c9a22e", CELL], ["#d2f4ff", "#ffe97a", CELL - 1]]) {
      rows.forEach((row, y) => {
        pen.fillStyle = y < yellow ? amber : blue;
        for (const { index: x } of row.matchAll(/#/g)) pen.fillRect(x * CELL, y * CELL, size, size);
      });
    }
  },

  lcd({ cells, lit, lines }) {
    const canvas = one("#lcd");
    const pen = canvas.getContext("2d");
    canvas.width = (cells[0].length * 6 - 1) * DOT;
    canvas.height = (cells.length * 9 - 1) * DOT;
    canvas.classList.toggle("lit", lit);
    canvas.dataset.text = lines.join("\n");
    cells.forEach((line, row) => line.forEach((cell, column) => cell.forEach((dots, y) => {
      for (let x = 0; x < 5; x++) {
        pen.fillStyle = dots & (16 >> x) ? "#f2f7ff" : "#0002";
        pen.fillRect((column * 6 + x) * DOT, (row * 9 + y) * DOT, DOT - 1, DOT - 1);
      }
    })));
  },

  tft(url) {
    one("#tft").src = url;
  },
};

function describe(lit) {
  const numeral = NUMERALS.indexOf(lit.replace(".", ""));
  if (numeral >= 0) return numeral + (lit.includes(".") ? "." : "");
  return lit ? say("segments {letters}", { letters: lit }) : say("dark");
}

export function show(news) {
  for (const [part, value] of Object.entries(news)) painters[part]?.(value);
}

export function darken() {
  const blank = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
  show({ lamps: [], rgb: null, digits: ["", "", "", ""], oled: [], tft: blank });
  one("#lcd").classList.remove("lit");
  one("#lcd").getContext("2d").reset();
}

darken();
