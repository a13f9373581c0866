// What every page uses: making elements, asking the cabinet, and telling the visitor.

import { el, fill } from "/dom.js";
import "/taps.js";
import { phrase, say } from "/words.js";

export { $, el, fill, redraw, svg } from "/dom.js";

export const COLOURS = {
  red: phrase("Red"),
  green: phrase("Green"),
  blue: phrase("Blue"),
  yellow: phrase("Yellow"),
};
const TOAST_MS = 6000;
const SUBMITS = "button:not([type=button])";

export const number = (value) =>
  value === null || value === undefined ? "–" : value.toLocaleString(document.documentElement.lang);

// A pinball score can outgrow a JavaScript number.
export const parse = (json) =>
  JSON.parse(json, (key, value, raw) => (raw && /^-?\d{16,}$/.test(raw.source) ? BigInt(raw.source) : value));

// api("PUT", "/api/me/name", { name }). The body may be a file. A refusal throws, with words for the visitor.
export async function api(method, path, body) {
  let response, text;
  try {
    response = await fetch(path, { method, body: body instanceof Blob ? body : JSON.stringify(body) });
    text = await response.text();
  } catch {
    throw new Error(say("The cabinet does not answer."));
  }
  const answer = /json/.test(response.headers.get("Content-Type")) ? parse(text) : { error: text };
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), { status: response.status, answer });
}

// Wraps a click's or a form's handler: its button rests meanwhile, and a refusal is shown.
export const action = (work) => async (event) => {
  if (event) event.preventDefault();
  const source = event && event.currentTarget;
  const control = (source instanceof HTMLFormElement ? source.querySelector(SUBMITS) : source) || {};
  control.disabled = true;
  try {
    await work(event);
  } catch (error) {
    toast(error.message, "red");
  } finally {
    control.disabled = false;
  }
};

export const button = (words, work, style = "small") =>
  el(`button.${style}`, { type: "button", onclick: action(work) }, words);

export function onFile(input, work) {
  input.onchange = action(() => input.files.length && work(input.files[0]).finally(() => (input.value = "")));
}

const toastBox = document.body.appendChild(el("p.note", { id: "toast", role: "alert" }));
let toastTimer;

export function toast(words, colour = "green") {
  toastBox.className = `note ${colour}`;
  toastBox.textContent = words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toastBox), TOAST_MS);
}

// Resolves to whether the visitor agreed. `more` is what else the dialog holds, such as an input.
export function ask(question, verb, ...more) {
  const cancel = el("button.grow", { type: "button", onclick: () => dialog.close() }, say("Cancel"));
  const buttons = el("div.row", cancel, el("button.primary.grow", { value: "yes" }, verb));
  const dialog = el("dialog", el("form.card", { method: "dialog" }, el("p", question), more, buttons));
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

export async function askName(name, rename) {
  const input = el("input", { value: name, "aria-label": say("The new name"), required: true });
  if (await ask(say("The new name"), say("Rename"), input)) await rename(input.value);
}
