// A button is down for as long as any finger, mouse or key holds it.

const buttons = [...document.querySelectorAll("[data-input]")];
const holders = new Map(); // a pointer's id or a key's code, to the button that it holds
let report;

export function watchControls(onEdge) {
  report = onEdge;
  buttons.forEach(watchPointers);
  watchKeys();
  labelKeys();
  // A tab that has lost the focus is never told of the release.
  addEventListener("blur", releaseAll);
  addEventListener("pagehide", releaseAll);
  document.addEventListener("visibilitychange", releaseAll);
}

export function releaseAll() {
  [...holders.keys()].forEach(release);
}

function hold(holder, button) {
  release(holder);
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
  report(button.dataset.input, down);
  button.classList.toggle("down", down);
}

function watchPointers(button) {
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    hold(event.pointerId, button);
    button.setPointerCapture(event.pointerId);
  });
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    button.addEventListener(type, (event) => release(event.pointerId));
  }
  // A long touch is a hold.
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader sends a click with no pointer or key before it.
  button.addEventListener("click", (event) => {
    if (event.detail !== 0 || event.pointerType) return;
    hold("click", button);
    release("click");
  });
}

function watchKeys() {
  // Space and Enter belong to a focused button, so only Tab may give one the focus.
  addEventListener("mousedown", (event) => {
    if (event.target.closest("button")) event.preventDefault();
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

function buttonFor({ code, target }) {
  if (target instanceof HTMLButtonElement && (code === "Space" || code === "Enter")) {
    return buttons.find((button) => button === target);
  }
  return buttons.find(({ hidden, dataset }) => !hidden && [dataset.key, dataset.alias].includes(code));
}

// Keys go by their place, so that the players stay apart on any layout. Not every browser knows the letters.
async function labelKeys() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => null);
  for (const button of buttons) {
    const label = button.querySelector("kbd");
    const letter = button.dataset.key.startsWith("Key") && layout?.get(button.dataset.key);
    if (letter) label.textContent = letter.toUpperCase();
    button.setAttribute("aria-keyshortcuts", label.textContent);
  }
}
