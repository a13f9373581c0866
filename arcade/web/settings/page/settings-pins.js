// Where a switch, a lamp or a signal is wired: a pin of the header, a line of an expander, a pixel, or a key on USB.

import { cabinet, edit, everyField, fullLabel, labelOf, redraw, valueOf } from "/settings-draft.js";
import { choice, row } from "/settings-fields.js";
import { ask, button, el, toast } from "/ui.js";
import { say } from "/words.js";

// The details that only some ways of wiring have. Any other detail belongs to all of them.
const ONLY_FOR = {
  pin: ["chip"],
  chip: ["chip"],
  address: ["chip"],
  key: ["usb"],
  device: ["usb"],
  pixel: ["strip"],
  count: ["strip"],
  colour: ["strip"],
  active: ["header", "chip"],
  pull: ["header", "chip"],
};
const FIRST = { chip: { chip: "mcp23017", pin: 0 }, usb: { key: "BTN_TRIGGER" }, strip: { pixel: 0 } };
const unfolded = new Set();

// The config has false, a number or a table. Here a fitted part is always a table.
const asTable = (value) => (typeof value === "number" ? { pin: value } : value);
const shortest = (table) => (table && Object.keys(table).join() === "pin" ? table.pin : table);
const wayOf = (table) => table && ("key" in table ? "usb" : "pixel" in table ? "strip" : "chip" in table ? "chip" : "header");
const gpioOf = (table) => (wayOf(table) === "header" ? table.pin : null);
const headerPins = () => cabinet.pins.map(([gpio, n]) => [gpio, say("GPIO{gpio} (pin {n})", { gpio, n })]);
const suits = (way, key) => ONLY_FOR[key]?.includes(way) ?? true;

export function wire(field, details) {
  const table = asTable(valueOf(field));
  const way = wayOf(table);
  const has = (key) => details.some((detail) => detail.key === key);
  const places = [
    !field.required && [false, say("Not fitted")],
    ...headerPins(),
    has("chip") && ["chip", say("On an expander")],
    has("pixel") && ["strip", say("On the LED strip")],
    has("key") && ["usb", say("On USB")],
  ].filter(Boolean);

  function move(place) {
    const next = place in FIRST ? place : "header";
    const kept = Object.entries(asTable(valueOf(field)) || {}).filter(([key]) => key !== "pin" && suits(next, key));
    edit(field, place !== false && shortest({ ...(FIRST[place] ?? { pin: place }), ...Object.fromEntries(kept) }));
    if (place in FIRST) unfolded.add(field.key);
    redraw();
  }

  const select = choice(places, gpioOf(table) ?? way, move);
  const isOpen = Boolean(table) && unfolded.has(field.key);
  const toggle = () => {
    if (!unfolded.delete(field.key)) unfolded.add(field.key);
    redraw();
  };
  const about = { type: "button", "aria-label": say("Details"), "aria-expanded": String(isOpen) };
  const more = el("button", { ...about, disabled: !table || field.locked, onclick: toggle }, "⋯");
  select.disabled = field.locked;
  const rival = table && rivalOf(field, gpioOf(table));
  return el(
    "div.field.wire",
    { "data-key": field.key },
    el("label.beside", el("span", labelOf(field)), select),
    more,
    rival && el("small.warning", say("“{part}” is on this pin too.", { part: fullLabel(rival) })),
    field.locked && el("small", say("This can be changed only in the config file.")),
    isOpen && el("div.stack", details.filter(({ key }) => suits(way, key)).map((each) => detail(field, each))),
  );
}

// A detail that is left blank has its usual value.
function detail(field, about) {
  const isNeeded = about.key in (FIRST[wayOf(asTable(valueOf(field)))] ?? {});
  const blank = { placeholder: "", choices: about.choices && [["", say("As usual")], ...about.choices] };
  return row({ ...about, ...(isNeeded ? {} : blank) }, asTable(valueOf(field))[about.key] ?? "", (value) => {
    const table = { ...asTable(valueOf(field)), [about.key]: value };
    if (value === "" && !isNeeded) delete table[about.key];
    edit(field, shortest(table));
  });
}

// Such a part keeps its pins in the config, but does not use them.
const isOnPixels = ({ items }) => items.some((item) => item.key.endsWith(".pixel") && valueOf(item) !== false);

function rivalOf(field, gpio) {
  const hasWire = ({ group, field }) => (field.name ? group.details[0] : field).kind === "wire";
  const isWired = (each) => each.group?.kind === "named" || (hasWire(each) && valueOf(each.group) && !isOnPixels(each.group));
  const isRival = (other) => other.field !== field && gpioOf(asTable(valueOf(other.field))) === gpio;
  return gpio !== null && [...everyField()].filter(isWired).find(isRival);
}

export const namedParts = (group) => [group.entries.map((entry) => wire(entry, group.details)), adder(group)];

// A servo or a coil has no usual pin, and is fitted once it has been given one.
export function movers(group) {
  const [pin, ...others] = group.details;
  const pins = [[false, say("Not fitted")], ...(pin.choices ?? headerPins())];
  const mover = (entry) => {
    const table = valueOf(entry);
    const set = (key) => (value) => edit(entry, { ...valueOf(entry), [key]: value });
    const move = (place) => {
      edit(entry, place !== false && { ...valueOf(entry), pin: place });
      redraw();
    };
    const details = table && others.map((about) => row(about, table[about.key] ?? about.value, set(about.key)));
    const wired = row({ ...pin, kind: "choice", choices: pins }, table && (table.pin.pin ?? table.pin), move);
    return el("div.stack", { "data-key": entry.key }, el("h3", entry.name), wired, details);
  };
  return [group.entries.map(mover), adder(group)];
}

function adder(group) {
  async function add() {
    const input = el("input", { required: true, pattern: "[a-zA-Z][a-zA-Z0-9_]{0,31}", autocapitalize: "none" });
    const help = el("small", say("Use the name that your game or table knows it by: letters, digits and _."));
    if (!(await ask(say("What is it called?"), say("Add"), input, help))) return;
    const name = input.value.toLowerCase();
    if (group.entries.some((entry) => entry.name === name)) return toast(say("That name is in the list already."), "red");
    group.entries.push({ key: `${group.key}.${name}`, name, value: false, locked: false });
    redraw();
  }
  return button(say("Add another"), add);
}
