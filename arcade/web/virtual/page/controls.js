// A button is down for as long as any finger, mouse or key holds it.

import { all, $ as one } from "/dom.js";

const BUTTONS = "[data-input], [data-control]"; // the cabinet's switches, and what works the ball
const holders = new Map(); // a pointer's id or a key's code, to the button that it holds
let report;
let latching = [];

// `onEdge` gets the button's `dataset`, and whether it is now down.
export function watchControls(onEdge) {
  report = onEdge;
  watchPointers();
  watchKeys();
  // A tab that has lost the focus is never told of the release.
  addEventListener("blur", releaseAll);
  addEventListener("pagehide", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}

export function releaseAll() {
  [...holders.keys()].forEach(release);
}

// One press puts each of these down and the next lets it up, since a mouse cannot hold one and press another.
export function latch(names) {
  latching = names;
  for (const button of all("[data-input]")) {
    if (!names.includes(button.dataset.input)) release(button);
    mark(button);
  }
}

function mark(button) {
  button.ariaPressed = latching.includes(button.dataset.input) ? String(holders.has(button)) : null;
}

function hold(holder, button) {
  release(holder);
  if (holders.has(button)) return release(button);
  if (latching.includes(button.dataset.input)) holder = button; // it holds itself
  holders.set(holder, button);
  update(button);
}

function release(holder) {
  const button = holders.get(holder);
  if (holders.delete(holder)) update(button);
}

function update(button) {
  const down = [...holders.values()].includes(button);
  if (down === button.classList.contains("down")) return;
  report(button.dataset, down);
  button.classList.toggle("down", down);
  mark(button);
}

// A zone of the playfield stands for the button that it names.
const buttonAt = (target) => (target.dataset?.for ? one(`#${target.dataset.for}`) : target.closest?.(BUTTONS));

function watchPointers() {
  addEventListener("pointerdown", ({ target, pointerId, button: mouseButton }) => {
    const button = buttonAt(target);
    if (!button || mouseButton !== 0) return;
    hold(pointerId, button);
    target.setPointerCapture(pointerId);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    addEventListener(type, (event) => release(event.pointerId));
  }
  // A long touch is a hold.
  addEventListener("contextmenu", (event) => {
    if (buttonAt(event.target)) event.preventDefault();
  });
  // A screen reader sends a click with no pointer or key before it.
  addEventListener("click", ({ target, detail, pointerType }) => {
    if (!buttonAt(target) || detail !== 0 || pointerType) return;
    hold("click", buttonAt(target));
    release("click");
  });
}

function watchKeys() {
  // Enter belongs to whatever has the focus, so only Tab may give that, and a click takes it away.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, a")) return;
    event.preventDefault();
    document.activeElement.blur();
  });
  addEventListener("keydown", (event) => {
    const button = buttonFor(event);
    if (!button || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) hold(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (holders.has(event.code)) event.preventDefault();
    release(event.code);
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.key === "Meta") releaseAll();
  });
}

// A key that is written on a cap always works that button, wherever the focus is.
function buttonFor({ code, key, target }) {
  const focused = target.closest?.("button, a");
  if (focused && key === "Enter") return buttonAt(focused);
  const fitted = all(BUTTONS).filter((button) => !button.closest("[hidden]"));
  const keyed = fitted.filter(({ dataset }) => [dataset.key, ...(dataset.alias?.split(" ") ?? [])].includes(code));
  // The arrows are red and blue, except in pinball, where they are the flippers.
  const button = document.body.dataset.moment === "pinball" ? keyed.at(-1) : keyed[0];
  return button ?? (focused && code === "Space" ? buttonAt(focused) : null);
}

// Keys go by their place, so that the players stay apart on any layout. Not every browser knows the letters.
export async function labelKeys() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);
  for (const button of all("[data-key]")) {
    const { key } = button.dataset;
    const label = button.querySelector("kbd");
    const letter = key.startsWith("Key") && layout?.get(key);
    if (letter) label.textContent = letter.toUpperCase();
    button.setAttribute("aria-keyshortcuts", /^(Key|Digit)/.test(key) ? label.textContent : key);
  }
}
