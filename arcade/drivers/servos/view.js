import { el } from "/dom.js";

export const place = "gadget";
export const element = el("div", { id: "servos" });

/** @param {Record<string, number> | null} angles */
export function show(angles) {
  if (!angles) element.replaceChildren(); // the daemon may come back with others
  for (const [n, [name, degrees]] of Object.entries(angles ?? {}).entries()) {
    const servo = element.children[n] ?? element.appendChild(el("figure", { role: "img" }, el("i"), el("figcaption", name)));
    servo.ariaLabel = `${name}: ${degrees}°`;
    if (servo instanceof HTMLElement) servo.style.setProperty("--angle", `${degrees}deg`);
  }
}
