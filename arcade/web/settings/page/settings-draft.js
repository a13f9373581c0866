// What the cabinet has said of its settings, and the changes that have not been saved yet.

import { COLOURS } from "/ui.js";
import { phrase, say } from "/words.js";

export const API = "/api/settings";

const NAMES = {
  ...COLOURS,
  black: phrase("Black"),
  // Translators: the pinball switch that sees the ball launched.
  launch: phrase("Launch switch"),
  drain: phrase("Drain switch"),
  tilt: phrase("Tilt switch"),
};

export const cabinet = { pages: [], pins: [], sounds: [], tunes: [] };
export const draft = new Map(); // each new value, by its key
export const wrong = new Set(); // the keys that the last refusal named
export const events = new EventTarget(); // "edit" for a new value, and "redraw" when the fields must follow

export const valueOf = (field) => (draft.has(field.key) ? draft.get(field.key) : field.value);

export function edit(field, value) {
  if (JSON.stringify(value) === JSON.stringify(field.value)) draft.delete(field.key);
  else draft.set(field.key, value);
  // A part that is left out has no keys.
  if (value === false) for (const item of [...(field.items ?? []), ...(field.entries ?? [])]) draft.delete(item.key);
  wrong.delete(field.key);
  events.dispatchEvent(new Event("edit"));
}

export const redraw = () => events.dispatchEvent(new Event("redraw"));

// Every field, with its page and the group that it is in.
export function* everyField() {
  for (const page of cabinet.pages) {
    for (const group of page.items) {
      yield { page, field: group };
      for (const field of [...(group.items ?? []), ...(group.entries ?? [])]) yield { page, group, field };
    }
  }
}

export function nameOfPart(name) {
  const target = name.match(/^target(\d+)$/);
  if (target) return say("Target {n}", { n: target[1] });
  return Object.hasOwn(NAMES, name) ? say(NAMES[name]) : name;
}

export const labelOf = (field) => field.label ?? nameOfPart(field.name);
export const fullLabel = ({ group, field }) => (group ? `${group.label} › ${labelOf(field)}` : field.label);

// The cabinet's problems name keys, which the owner knows by their labels.
export function inPlainWords({ message, answer }) {
  const known = new Map([...everyField()].map((found) => [found.field.key, found]));
  const told = answer?.problems?.map(({ words, cure, file, line, key, rival, named_by: namedBy }) => {
    const keys = (namedBy ? [namedBy] : [key, rival]).filter((each) => each.includes(".") && known.has(each));
    for (const each of keys) wrong.add(each);
    const label = (word) => (keys.includes(word) ? `“${fullLabel(known.get(word))}”` : word);
    const advice = rival ? `move one of them, or choose “${say("Not fitted")}”` : cure;
    return [label(namedBy), file, line && `line ${line}`, words.replace(/[\w.]*\w/g, label), advice].filter(Boolean).join(": ");
  });
  return told?.join("\n") ?? message;
}
