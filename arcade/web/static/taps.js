// No tap acts on what was not seen. A control that has just appeared, moved, changed or been uncovered rests
// for a moment: it is marked `aria-disabled`, and a tap on it is dropped. Keys and scrolling are not affected.
// A page need do nothing, except give a `data-id` to rows that could read alike.

import { all } from "/dom.js";

const REST_MS = 500; // longer than a double tap, and than it takes to stop a finger that is on its way
const CONTROLS = "button, a, summary, [type=checkbox], [type=radio], [type=file]";

/** @type {Map<string, number>} When each look that is on the page was first seen. */
let looks = new Map();
/** @type {Map<Element, number>} Since when each control has had its look. */
let controls = new Map();
let timer = 0;
let beganTooSoon = false;

/**
 * All that tells a control from another. One that is drawn afresh, but just as it was, keeps its look.
 * @param {Element} control
 */
function lookOf(control) {
  const { left, top, width, height } = control.getBoundingClientRect();
  const isOnTop = control.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  const row = control.closest("li, tr, dialog, label") || control;
  const named = control.closest("[data-id]");
  const place = [left, top, width, height].map(Math.round);
  const state = [isOnTop, control.matches(":disabled")];
  return JSON.stringify([place, state, control.textContent, row.textContent, named && named.getAttribute("data-id")]);
}

/** @param {boolean} hasScrolled Whoever scrolls sees where things go. */
function survey(hasScrolled) {
  const [looksBefore, controlsBefore, now] = [looks, controls, performance.now()];
  [looks, controls] = [new Map(), new Map()];
  for (const control of all(CONTROLS)) {
    const look = lookOf(control);
    const since = (hasScrolled ? controlsBefore.get(control) : looksBefore.get(look)) || now;
    looks.set(look, since);
    controls.set(control, since);
  }
  mark();
}

function mark() {
  const now = performance.now();
  let soonest = Infinity;
  for (const [control, since] of controls) {
    const wait = since + REST_MS - now;
    if (wait > 0) {
      control.setAttribute("aria-disabled", "true");
      soonest = Math.min(soonest, wait);
    } else control.removeAttribute("aria-disabled");
  }
  changes.takeRecords(); // those were our own
  clearTimeout(timer);
  if (soonest < Infinity) timer = window.setTimeout(mark, Math.ceil(soonest));
}

/** @param {Event} event */
function isOnOneThatRests({ target }) {
  if (!(target instanceof Element)) return false;
  const label = target.closest("label");
  const control = target.closest(CONTROLS) || (label && label.control);
  return Boolean(control && control.hasAttribute("aria-disabled"));
}

/** @param {MouseEvent} click */
function judge(click) {
  const isByKey = click.detail === 0;
  if (isByKey || !(beganTooSoon || isOnOneThatRests(click))) return;
  click.preventDefault();
  click.stopImmediatePropagation();
}

const changes = new MutationObserver(() => survey(false));
changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
addEventListener("resize", () => survey(false));
document.addEventListener("load", () => survey(false), true); // a picture takes its room
addEventListener("scroll", () => survey(true), true);
addEventListener("pointerdown", (press) => (beganTooSoon = isOnOneThatRests(press)), true);
addEventListener("click", judge, true);
survey(false);
