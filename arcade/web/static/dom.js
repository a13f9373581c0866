// Finds and makes elements, for every page. A child that is a string stays text, whatever it holds.

/** @param {string} selector */
export const $ = (selector) => document.querySelector(selector);

/** @type {(selector: string, within?: ParentNode) => Element[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/**
 * el("button.small", { onclick }, "Words")
 * @type {(tag: string, ...rest: unknown[]) => HTMLElement}
 */
export const el = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);

/** @type {(tag: string, ...rest: unknown[]) => SVGElement} */
export const svg = (tag, ...rest) =>
  build((name) => document.createElementNS("http://www.w3.org/2000/svg", name), tag, rest);

/** @type {<E extends Element>(create: (name: string) => E, tag: string, children: any[]) => E} */
function build(create, tag, children) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0] && children[0].constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) Object.assign(element, { [key]: value });
    else if (isSomething(value)) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

/**
 * Replaces an element's children. Lists are flattened, and null and false are left out.
 * @type {<E extends Element>(element: E, ...children: unknown[]) => E}
 */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...flattened(children).filter(isSomething));
  return element;
}

/**
 * The same, but what has not changed is left alone: a finger may be on it.
 * @type {(element: Element, ...children: unknown[]) => void}
 */
export function redraw(element, ...children) {
  const wanted = fill(/** @type {Element} */ (element.cloneNode()), children);
  const shown = /** @type {Element} */ (element.cloneNode(true));
  for (const control of all("[aria-disabled]", shown)) control.removeAttribute("aria-disabled"); // see taps.js
  if (!wanted.isEqualNode(shown)) fill(element, [...wanted.childNodes]);
}

/** @type {(child: unknown) => any[]} */
const flattened = (child) => (Array.isArray(child) ? Array.of().concat(...child.map(flattened)) : [child]);

/** @param {unknown} value */
const isSomething = (value) => value !== null && value !== undefined && value !== false;
