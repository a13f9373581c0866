export const place = "gadget";
export const element = document.createElement("div");

/** @param {{angle: number} | null} needle */
export function show(needle) {
  element.textContent = needle ? `${needle.angle}°` : "";
}
