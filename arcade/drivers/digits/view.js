import { all, el, fill, svg } from "/dom.js";
import { say } from "/words.js";

const NUMERALS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"];
const ACROSS = "l4-4h24l4 4-4 4h-24z";
const DOWN = "l4 4v26l-4 4-4-4v-26z";
const BARS = {
  a: `M7 6${ACROSS}`, b: `M40 7${DOWN}`, c: `M40 43${DOWN}`, d: `M7 78${ACROSS}`,
  e: `M6 43${DOWN}`, f: `M6 7${DOWN}`, g: `M7 42${ACROSS}`,
};

export const place = "counter";
export const element = el("div", { id: "digits" });

/** @param {string[] | null} digits The lit segments of each. */
export function show(digits) {
  if (digits && digits.length !== element.children.length) fill(element, digits.map(darkDigit));
  all(".digit", element).forEach((digit, index) => {
    const lit = digits?.[index] ?? "";
    for (const segment of all("[data-segment]", digit)) {
      segment.classList.toggle("lit", lit.includes(String(segment.getAttribute("data-segment"))));
    }
    digit.ariaLabel = say("Digit {n}: {shown}", { n: index + 1, shown: describe(lit) });
  });
}

function darkDigit() {
  const bars = Object.entries(BARS).map(([name, d]) => svg("path", { "data-segment": name, d }));
  const point = svg("circle", { "data-segment": ".", cx: 53, cy: 77, r: 4.5 });
  const slanted = svg("g", { transform: "skewX(-5) translate(4)" }, bars, point);
  return svg("svg.digit", { viewBox: "-3 0 64 84", role: "img" }, slanted);
}

/** @param {string} lit */
function describe(lit) {
  const numeral = NUMERALS.indexOf(lit.replace(".", ""));
  if (numeral >= 0) return numeral + (lit.includes(".") ? "." : "");
  return lit ? say("segments {letters}", { letters: lit }) : say("dark");
}
