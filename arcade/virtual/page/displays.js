// Draws what the daemon's chip models decoded.

const CELL = 4; // canvas pixels to one of the OLED's
const NUMERALS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];

const one = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

for (let count = 0; count < 4; count++) one("#digits").append(one("#digit").content.cloneNode(true));

let yellow = 0; // how many of the OLED's top rows are

const painters = {
  fitted(names) {
    for (const element of all("[data-part], [data-input]")) {
      element.hidden = !names.includes(element.dataset.part ?? element.dataset.input);
    }
    for (const group of all(".table, .deck")) group.hidden = !group.querySelector("button:not([hidden])");
    one("#mute").hidden = !names.includes("audio") && !names.includes("arduino");
  },

  lamps(colours) {
    for (const lamp of all("[data-lamp]")) {
      const lit = colours.includes(lamp.dataset.lamp);
      lamp.classList.toggle("lit", lit);
      lamp.ariaLabel = `${lamp.dataset.lamp} lamp: ${lit ? "lit" : "dark"}`;
    }
  },

  rgb(colour) {
    one("#rgb").className = colour ? `lamp lit ${colour}` : "lamp";
    one("#rgb").ariaLabel = `RGB LED: ${colour ?? "dark"}`;
  },

  digits(digits) {
    all(".digit").forEach((digit, index) => {
      const lit = digits[index];
      for (const segment of all("[data-segment]", digit)) {
        segment.classList.toggle("lit", lit.includes(segment.dataset.segment));
      }
      digit.ariaLabel = `digit ${index + 1}: ${describe(lit)}`;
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
    canvas.width = (cells[0].length * 6 - 1) * CELL;
    canvas.height = (cells.length * 9 - 1) * CELL;
    canvas.classList.toggle("lit", lit);
    canvas.dataset.text = lines.join("\n");
    cells.forEach((line, row) => line.forEach((cell, column) => cell.forEach((dots, y) => {
      for (let x = 0; x < 5; x++) {
        pen.fillStyle = dots & (16 >> x) ? "#f2f7ff" : "#0002";
        pen.fillRect((column * 6 + x) * CELL, (row * 9 + y) * CELL, CELL - 0.5, CELL - 0.5);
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
  return lit ? `segments ${lit}` : "dark";
}

export function show(news) {
  for (const [part, value] of Object.entries(news)) painters[part]?.(value);
}

export function darken() {
  const blank = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";
  show({ lamps: [], rgb: null, digits: ["", "", "", ""], oled: [], tft: blank });
  one("#lcd")?.classList.remove("lit");
  one("#lcd")?.getContext("2d").reset();
}

darken();
