// Keeps a page up to date with the cabinet, through restarts and power cuts.

import { el, parse } from "/ui.js";
import { say } from "/words.js";

const RETRY_MS = 1000;
const SILENCE_MS = 50_000; // the cabinet repeats itself well within this

const offline = el("p.note.red", { id: "offline", role: "status", hidden: true });
offline.textContent = say("The cabinet does not answer. This page keeps trying.");
document.body.append(offline);

// `show` is given /api/now at each change. `refresh` is called whenever anything else may have changed.
// During a game a room full of pages would slow the cabinet, so only one that `isEager` asks then.
export function follow(show, refresh, isEager = false) {
  const socket = new WebSocket(`ws://${location.host}/api/live`);
  let seen, silence;

  function giveUp() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    offline.hidden = false;
    setTimeout(() => follow(show, refresh, isEager), RETRY_MS);
  }

  function listen() {
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
  }

  socket.onclose = giveUp;
  socket.onmessage = ({ data }) => {
    const now = parse(data);
    listen();
    offline.hidden = true;
    if (now.language.replace("_", "-") !== document.documentElement.lang) location.reload();
    show(now);
    const duringGames = [now.game, now.next, isEager && now.revision];
    const version = JSON.stringify(now.game ? duringGames : [now.revision, now.repeats]);
    if (seen !== version) refresh();
    seen = version;
  };
  listen();
}

// However often the result is called, `load` runs once at a time, and once more after the last call.
export function oneAtATime(load) {
  let running, isWanted;

  async function run() {
    while (isWanted) {
      isWanted = false;
      await load().catch(console.warn); // the next message from the cabinet brings another try
    }
    running = null;
  }

  return () => {
    isWanted = true;
    return (running ??= run());
  };
}
