// Makes words fit on the TV without cutting any. An element of the class `fit` wraps and shrinks until it is
// no taller than its `--room`, which the style sheet gives in rem.

import { all } from "/dom.js";

const SMALLEST_REM = 0.55;
const COMFORTABLE_REM = 0.7;
const STEP = 0.92;

/**
 * What is marked `spare` gives way: a table's columns to its names, and a list's last lines to its first.
 * @param {Element} box
 */
export function fitInto(box) {
  const spare = /** @type {HTMLElement[]} */ (all(".spare", box));
  const fitAll = () => Math.min(...all(".fit", box).map((words) => fit(/** @type {HTMLElement} */ (words))));
  const cells = spare.filter((element) => element instanceof HTMLTableCellElement);
  if (fitAll() < COMFORTABLE_REM && cells.length) {
    for (const cell of cells) cell.hidden = true;
    fitAll();
  }
  for (const element of spare.reverse()) {
    if (box.scrollHeight > box.clientHeight) element.hidden = true;
  }
}

/**
 * It breaks a word only if that would otherwise get too small. Returns the size in rem, or 0 if it had to.
 * @param {HTMLElement} words
 */
function fit(words) {
  words.style.fontSize = "";
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const style = getComputedStyle(words);
  const [largest, room] = [parseFloat(style.fontSize) / rem, Number(style.getPropertyValue("--room")) * rem];

  /** @type {(wrap: string, least: number) => number} */
  function shrink(wrap, least) {
    words.style.overflowWrap = wrap;
    for (let size = largest; ; size = Math.max(least, size * STEP)) {
      words.style.fontSize = `${size}rem`;
      if (words.offsetHeight <= room + 1 && words.scrollWidth <= words.clientWidth) return size;
      if (size <= least) return 0;
    }
  }

  const whole = shrink("normal", Math.max(COMFORTABLE_REM, largest / 2));
  if (!whole) shrink("break-word", SMALLEST_REM);
  return whole;
}
