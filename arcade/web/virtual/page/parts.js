// Gives every switch of the cabinet a button and every lamp a light, from the daemon's list of them.

import { all, el as html, $ as one } from "/dom.js";
import { phrase, say } from "/words.js";

export const COLOURS = ["red", "green", "blue", "yellow"];
const KEYS = new Map(Object.entries({
  launch: "KeyL", drain: "KeyD", tilt: "KeyT", target1: "Digit1", target2: "Digit2", target3: "Digit3", target4: "Digit4",
}));
const WORDS = new Map(Object.entries({
  red: phrase("Red"), green: phrase("Green"), blue: phrase("Blue"), yellow: phrase("Yellow"), white: phrase("White"),
  black: phrase("Black"),
  // Translators: the switch that a pinball passes as it is launched.
  launch: phrase("Launch"),
  // Translators: the switch that a pinball passes as it is lost.
  drain: phrase("Drain"),
  tilt: phrase("Tilt"),
}));

// As the screens put it: `left_ramp2` is "Left ramp 2".
export function labelOf(name) {
  if (WORDS.has(name)) return say(WORDS.get(name));
  const [, stem, n] = name.match(/^(.*?)(\d*)$/);
  if (stem === "target" && n) return say("Target {n}", { n });
  const words = `${stem} ${n}`.replace(/[_ ]+/g, " ").trim() || name;
  return words[0].toUpperCase() + words.slice(1);
}

export function fitParts({ inputs, lamps }) {
  const deck = all(".deck [data-input]");
  for (const button of deck) button.hidden = !inputs.includes(button.dataset.input);
  one(".deck").hidden = deck.every(({ hidden }) => hidden);

  const switches = inputs.filter((name) => !deck.some(({ dataset }) => dataset.input === name));
  const lights = lamps.filter((name) => !COLOURS.includes(name));
  for (const lamp of all("#lamps .lamp")) lamp.hidden = !lamps.includes(lamp.dataset.lamp);
  const spare = [..."1234567890"].map((n) => `Digit${n}`).filter((key) => !switches.some((name) => KEYS.get(name) === key));
  const buttons = switches.map((name) => buttonFor(name, KEYS.get(name) ?? spare.shift()));
  one("#parts").replaceChildren(...buttons, ...lights.map(lightFor));
  one("#parts").hidden = !one("#parts").children.length;
}

function buttonFor(name, key) {
  const cap = key ? [html("kbd", { "aria-hidden": "true" }, key.at(-1))] : [];
  return html("button", { class: "switch", "data-input": name, "data-key": key }, labelOf(name), ...cap);
}

function lightFor(name) {
  const lamp = html("span", { class: "lamp", "data-lamp": name, role: "img" });
  return html("span", { class: "light" }, lamp, html("span", { "aria-hidden": "true" }, labelOf(name)));
}
