// The tools: the live test, the doctor, the wiring sheet and the Wi-Fi. Each fills the box that it is given.

import { API, inPlainWords, nameOfPart } from "/settings-draft.js";
import { wifi } from "/settings-wifi.js";
import { action, api, button, el, fill } from "/ui.js";
import { phrase, say } from "/words.js";

const TEST = `${API}/test`;
const LOOK_MS = 150;
const VERDICTS = { FAIL: "red", note: "yellow", ok: "green" };

export const TOOLS = {
  test: { title: phrase("Test switches and lamps"), show: test },
  doctor: { title: phrase("Look for faults"), show: doctor },
  wiring: { title: phrase("Wiring sheet"), show: wiring },
  wifi: { title: phrase("Wi-Fi"), show: wifi },
};

async function test(box) {
  let state = await api("POST", TEST);
  const light = (output) => action(() => api("PUT", TEST, { output }));
  const keys = Object.keys(state.outputs);
  const outputs = keys.map((key) => el("button", { type: "button", onclick: light(key) }, state.outputs[key]));
  const inputs = el("div.tiles");
  fill(
    box,
    el("section.card", el("h2", say("Switches")), el("small", say("Press each one on the cabinet.")), inputs),
    el(
      "section.card",
      el("h2", say("Test outputs")),
      el("small", say("Watch the cabinet, and tap one here. A lamp flashes once.")),
      el("div.tiles", outputs),
      state.silent ? el("small.warning", state.silent) : null,
    ),
  );
  while (state.on && box.isConnected) {
    fill(inputs, state.inputs.map(tile));
    outputs.forEach((each, n) => each.setAttribute("aria-pressed", keys[n] === state.lit));
    await new Promise((wake) => setTimeout(wake, LOOK_MS));
    state = await api(box.isConnected ? "GET" : "DELETE", TEST);
  }
  if (state.on) await api("DELETE", TEST);
  fill(box, el("p.note", say("The test has ended.")), button(say("Start again"), () => test(box), "primary"));
}

const tile = ({ name, closed, presses }) =>
  el(
    `div.tile.${closed ? "closed" : ""}.${presses ? "tried" : ""}`,
    { "data-input": name },
    nameOfPart(name),
    el("small", `× ${presses}`),
  );

async function doctor(box) {
  const findings = await api("GET", `${API}/doctor`);
  const finding = ({ verdict, topic, text, cure }) =>
    el(`li.note.${VERDICTS[verdict]}`, el("b", topic), el("p", text), cure ? el("small", cure) : null);
  const those = (wanted) => findings.filter(({ verdict }) => verdict === wanted).map(finding);
  const list = (title, items) => items.length > 0 && [el("h2", title), el("ul.stack", items)];
  fill(
    box,
    list(say("Faults"), those("FAIL")) || el("p.note.green", say("No fault was found.")),
    list(say("Worth knowing"), those("note")),
    list(say("All right"), those("ok")),
  );
}

async function wiring(box) {
  const { sheet } = await api("GET", `${API}/wiring`);
  const drawing = `${API}/wiring.svg`;
  fill(
    box,
    el("a", { href: drawing }, el("img.drawing", { src: drawing, alt: say("Wiring sheet") })),
    el("small", say("Tap the drawing to enlarge or print it. It shows the settings that are saved.")),
    el("pre.card", sheet),
  );
}

export function tool(name) {
  const box = el("div.stack", el("p.faint", say("One moment…")));
  const again = () => button(say("Try again"), () => TOOLS[name].show(box), "primary");
  TOOLS[name].show(box).catch((error) => fill(box, el("p.note.red", inPlainWords(error)), again()));
  return box;
}
