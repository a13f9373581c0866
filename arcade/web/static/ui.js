// What every page uses: making elements, asking the cabinet, and telling the visitor.

import { phrase, say } from "/words.js";

export const COLOURS = {
  red: phrase("Red"),
  green: phrase("Green"),
  blue: phrase("Blue"),
  yellow: phrase("Yellow"),
};
const TOAST_MS = 6000;

export const $ = (selector) => document.querySelector(selector);

// el("button.small", { onclick }, "Words"). A child that is a string stays text, whatever it holds.
export const el = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);
export const svg = (tag, ...rest) =>
  build((name) => document.createElementNS("http://www.w3.org/2000/svg", name), tag, rest);

function build(create, tag, children) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else if (isSomething(value)) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

// Replaces an element's children. Lists are flattened, and null and false are left out.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isSomething));
  return element;
}

// The same, but what has not changed is left alone: a finger may be on it.
export function redraw(element, ...children) {
  const wanted = fill(element.cloneNode(), children);
  if (!wanted.isEqualNode(element)) element.replaceChildren(...wanted.childNodes);
}

const isSomething = (value) => value !== null && value !== undefined && value !== false;

export const number = (value) => value?.toLocaleString(document.documentElement.lang) ?? "–";

// A pinball score can outgrow a JavaScript number.
export const parse = (json) =>
  JSON.parse(json, (key, value, raw) => (/^-?\d{16,}$/.test(raw?.source) ? BigInt(raw.source) : value));

// api("PUT", "/api/me/name", { name }). The body may be a file. A refusal throws, with words for the visitor.
export async function api(method, path, body) {
  let response, text;
  try {
    response = await fetch(path, { method, body: body instanceof Blob ? body : JSON.stringify(body) });
    text = await response.text();
  } catch {
    throw new Error(say("The cabinet does not answer."));
  }
  const answer = response.headers.get("Content-Type")?.includes("json") ? parse(text) : { error: text };
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error), { status: response.status, answer });
}

// Wraps a click's or a form's handler: its button rests meanwhile, and a refusal is shown.
export const action = (work) => async (event) => {
  event?.preventDefault();
  const control = event?.submitter ?? event?.currentTarget ?? {};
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
