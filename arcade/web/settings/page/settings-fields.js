// A control for each kind of field. The cabinet says which fields there are.

import { button, el, fill } from "/ui.js";
import { say } from "/words.js";

// `set` hears of each new value.
const CONTROLS = {
  switch: (field, value, set) =>
    el("input", { type: "checkbox", role: "switch", checked: value, onchange: (e) => set(e.target.checked) }),

  choice: (field, value, set) => choice(field.choices, value, set),

  number(field, value, set) {
    const { low: min, high: max, step, placeholder } = field;
    const inputmode = min < 0 ? null : step === 1 ? "numeric" : "decimal";
    const oninput = ({ target }) => set(target.value === "" ? (field.blank ?? "") : Number(target.value));
    const input = el("input", { type: "number", inputmode, min, max, step, value: value === false ? "" : value, placeholder, oninput });
    input.required = placeholder === undefined && field.blank === undefined;
    return el("span.amount", input, field.unit);
  },

  text: (field, value, set) =>
    el("input", {
      value: value || "",
      autocapitalize: field.longest ? null : "none",
      maxlength: field.longest,
      placeholder: field.placeholder,
      spellcheck: "false",
      oninput: ({ target }) => set(target.value.trim() || field.blank),
    }),

  lines(field, value, set) {
    const lines = (text) => text.split("\n").filter((line) => line.trim());
    const oninput = ({ target }) => set(lines(target.value).map((line) => (field.of_literals ? literal(line) : line)));
    return el("textarea", { rows: 3, placeholder: say("One to a line"), oninput }, value.join("\n"));
  },

  // Switches or lamps, each with a number. The last row is empty, and is for one more.
  worths(field, value, set) {
    const rows = Object.entries(value);
    const box = el("div.worths");
    const changed = () => set(Object.fromEntries(rows.filter(([name]) => name)));
    function add(pair) {
      const rename = (name) => {
        if (pair === rows.at(-1)) add((rows[rows.length] = ["", 0]));
        pair[0] = name;
        changed();
      };
      const revalue = (number) => {
        pair[1] = number;
        changed();
      };
      const [name, number] = [choice(field.names, pair[0], rename), CONTROLS.number(field, pair[1], revalue)];
      for (const input of [name, number.firstChild]) input.setAttribute("aria-label", field.label);
      box.append(name, number);
    }
    rows.push(["", 0]);
    rows.forEach(add);
    return box;
  },

  prizes(field, value, set) {
    const prizes = value.map((prize) => ({ ...prize }));
    const box = el("div.stack");
    const filledIn = (prize) => Object.fromEntries(Object.entries(prize).filter(([, each]) => each !== ""));
    const changed = () => set(prizes.map(filledIn));
    function redraw() {
      const add = button(say("Add a prize"), () => reshape(prizes.length, 0, { at: "" }));
      fill(box, prizes.map(one), prizes.length < field.most && add);
    }
    function reshape(index, gone, ...added) {
      prizes.splice(index, gone, ...added);
      changed();
      redraw();
    }
    function one(prize, index) {
      const setter = (key) => (each) => {
        prize[key] = each;
        changed();
      };
      const rows = field.details.map((detail) => row(detail, prize[detail.name] ?? "", setter(detail.name)));
      return el("div.card", rows, button(say("Remove"), () => reshape(index, 1)));
    }
    redraw();
    return box;
  },

  // The cabinet never sends a password, so an empty box leaves it as it is.
  secret: (field, value, set) =>
    el("input", {
      type: "password",
      autocomplete: "new-password",
      value,
      placeholder: field.is_set && value !== "" ? say("Set. Type here to replace it.") : say("Not set"),
      oninput: ({ target }) => set(target.value || undefined),
    }),
};
CONTROLS.file = CONTROLS.choice;
CONTROLS.part = CONTROLS.game = CONTROLS.switch;

const NARROW = ["switch", "part", "game", "number"];
const LONGEST_BESIDE = 16; // letters in a choice that fits beside its label

export function row(field, value, set, ...more) {
  const control = CONTROLS[field.kind](field, value, set);
  for (const input of [control, ...control.children]) input.disabled ||= field.locked;
  const isNarrow = NARROW.includes(field.kind) || field.choices?.every(([, words]) => words.length <= LONGEST_BESIDE);
  const help = field.locked ? say("This can be changed only in the config file.") : field.help;
  const [heading, note] = [field.heading ?? el("span", field.label), help ? el("small", help) : null];
  const hasOwnLabels = field.kind === "prizes"; // a tap within one label would press the first of its buttons
  return el(
    "div.field",
    { "data-key": field.key },
    hasOwnLabels ? [el("label", heading), note, control] : [el(isNarrow ? "label.beside" : "label", heading, control), note],
    more,
  );
}

// `choices` are pairs of a value, which may be of any type, and its words.
export function choice(choices, value, set) {
  const options = choices.map(([each, words]) => el("option", { selected: each === value }, words));
  return el("select", { onchange: ({ target }) => set(choices[target.selectedIndex][0]) }, options);
}

function literal(line) {
  try {
    return JSON.parse(line);
  } catch {
    return line; // the cabinet says what is wrong with it
  }
}
