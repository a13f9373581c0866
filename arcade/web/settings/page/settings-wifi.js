// Moves the cabinet to another Wi-Fi. The phone loses the page meanwhile, so it is told first what to do then.

import { API } from "/settings-draft.js";
import { api, ask, button, el, fill, redraw } from "/ui.js";
import { phrase, say } from "/words.js";

const WIFI = `${API}/wifi`;
const LOOK_MS = 1500;
const ANSWER_MS = 6000; // in which the cabinet may still report how things were

/**
 * @typedef {{has_radio: boolean, is_hosting: boolean, joined: string, joining: string, failed: string,
 *   why: string, seen: string[], host: string}} State
 */

/** @type {Record<string, string>} */
const REASONS = {
  password: phrase("{name} did not take that password."),
  absent: phrase("{name} was not found. Some Pis see only networks on 2.4 GHz."),
  other: phrase("{name} could not be joined."),
};

/** @param {HTMLElement} box */
export async function wifi(box) {
  /** @type {State} */
  let state = await api("GET", WIFI);
  if (!state.has_radio) return fill(box, el("p.note", say("This cabinet has no Wi-Fi that it can set up.")));
  const [news, networks] = [el("div.stack", { role: "status" }), el("div.tiles")];
  const look = () => api("POST", `${WIFI}/look`);
  let askedAt = 0;
  /** @param {string} name */
  const choose = async (name) => {
    const asked = await join(name, state.host);
    if (!asked) return;
    [askedAt, state] = [Date.now(), { ...state, joining: asked }];
    redraw(news, notes(state));
  };
  const others = el("div.row", button(say("Look again"), look), button(say("A hidden network"), () => choose("")));
  fill(box, news, el("section.card", el("h2", say("Choose a network")), networks, others));
  await look();
  while (box.isConnected) {
    redraw(news, notes(state));
    redraw(networks, state.seen.map((name) => button(name, () => choose(name), "")));
    await new Promise((wake) => setTimeout(wake, LOOK_MS));
    const latest = await api("GET", WIFI).catch(() => null);
    if (latest && Date.now() > askedAt + ANSWER_MS) state = latest;
  }
}

/** @param {string} host */
const whatNext = (host) =>
  say("Afterwards, put your phone on that network too, and open {host}. If it fails, the cabinet comes back here.", {
    host: `http://${host}${location.port && `:${location.port}`}`,
  });

/** @param {State} state */
function notes({ is_hosting, joined, joining, failed, why, host }) {
  if (joining) return el("p.note.yellow", say("Joining {name}…", { name: joining }), " ", whatNext(host));
  return [
    failed ? el("p.note.red", say(REASONS[why], { name: failed })) : null,
    joined ? el("p.note.green", say("The cabinet is on {name}.", { name: joined })) : null,
    is_hosting && el("p.note", say("The cabinet's own Wi-Fi is open.")),
  ];
}

/**
 * Resolves to the network's name, if the cabinet has been asked to join it.
 * @param {string} seen A hidden network has no name yet.
 * @param {string} host
 */
async function join(seen, host) {
  /** @type {(label: string, more: object) => HTMLInputElement} */
  const input = (label, more) =>
    /** @type {HTMLInputElement} */ (
      el("input", { "aria-label": label, placeholder: label, autocapitalize: "none", spellcheck: "false", ...more })
    );
  const name = input(say("The network's name"), { value: seen, readonly: Boolean(seen), required: true });
  const password = input(say("Password"), { type: "password", minlength: 8, autocomplete: "off", autofocus: Boolean(seen) });
  if (!(await ask(whatNext(host), say("Join this network"), name, password))) return "";
  await api("PUT", WIFI, { name: name.value, password: password.value, hidden: !seen });
  return name.value;
}
