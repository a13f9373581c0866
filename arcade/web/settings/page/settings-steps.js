// The changes that can be undone, and what differs between two sets of settings, in the page's own words.

import { everyField, fullLabel, nameOfPart } from "/settings-draft.js";
import { button, el } from "/ui.js";
import { phrase, say } from "/words.js";

/**
 * @typedef {Record<string, [any, any]>} Pairs What each key or file was, and what it becomes.
 * @typedef {{ number: number, source: keyof typeof SOURCES, keys: Pairs, files: Pairs }} Step
 * @typedef {{ kind?: string, choices?: [unknown, string][], unit?: string }} Field
 */

const SOURCES = {
  cabinet: phrase("On the cabinet"),
  phone: phrase("On this page"),
  card: phrase("From the card"),
  backup: phrase("From a backup"),
};

/**
 * Only the newest can be undone, and then the one before it.
 * @param {Step[]} steps Newest first.
 * @param {(step: Step) => void} undo
 */
export function history(steps, undo) {
  /** @type {(each: Step, index: number) => Element} */
  const step = (each, index) =>
    el(
      "div.step",
      el("div.row", el("small.grow", say(SOURCES[each.source])), index === 0 && button(say("Undo"), () => undo(each), "small")),
      differences(each.keys, each.files),
    );
  return steps.length > 0 && el("section.card", el("h2", say("Recent changes")), steps.map(step));
}

/**
 * @param {Pairs} keys
 * @param {Pairs} files
 */
export function differences(keys, files = {}) {
  /** @type {Map<string, any>} */
  const known = new Map([...everyField()].map((found) => [found.field.key, found]));
  const lines = Object.entries(keys).map(([key, pair]) => {
    const found = known.get(key) ?? unfitted(key, known);
    const [from, to] = pair.map((value) => inWords(value, found?.field ?? {}, key));
    // A table that was written for the sake of one of its keys is no news.
    const isImplied = pair[0] === null && pair[1] === true && Object.keys(keys).some((each) => each.startsWith(`${key}.`));
    return !isImplied && line(found ? fullLabel(found) : key, `${from} → ${to}`);
  });
  /** @type {(digests: [any, any]) => string} */
  const fate = ([from, to]) => (from ? (to ? say("Replaced") : say("Removed")) : say("Added"));
  return el("ul.differences", lines, Object.entries(files).map(([name, pair]) => line(name, fate(pair))));
}

/** @type {(what: string, change: string) => Element} */
const line = (what, change) => el("li", el("span", what), el("b", change));

/**
 * @param {string} key
 * @param {Map<string, any>} known
 */
function unfitted(key, known) {
  const [table, name] = key.split(".");
  const group = known.get(table)?.field;
  return group?.entries && name ? { group, field: { label: nameOfPart(name), name } } : undefined;
}

/**
 * @param {any} value
 * @param {Field} field
 * @param {string} key
 */
function inWords(value, field, key) {
  const isPin = field.kind === "wire" || /^(inputs|lamps)\./.test(key);
  if (value === null) return say("Default");
  const choice = field.choices?.find(([each]) => each === value);
  if (choice) return choice[1];
  if (isPin && value === false) return say("Not fitted");
  if (isPin && typeof value === "number") return `GPIO${value}`;
  if (typeof value === "boolean") return value ? say("on") : say("off");
  if (value === "") return say("Not set");
  if (field.kind === "prizes") return value.map((/** @type {object} */ prize) => Object.values(prize).join(" ")).join(", ") || say("None");
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value === "object") return Object.entries(value).map((pair) => pair.join(" ")).join(", ");
  return field.unit === "%" ? `${value}%` : `${value} ${field.unit ?? ""}`.trim();
}
