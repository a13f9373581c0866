// Keeps a page up to date with the cabinet, through restarts and power cuts.

import { reloadUnlessIn, stayConnected } from "/socket.js";
import { el, parse } from "/ui.js";
import { say } from "/words.js";

const SILENCE_MS = 50000; // the cabinet repeats itself well within this

const offline = el("p.note.red", { id: "offline", role: "status", hidden: true });
offline.textContent = say("The cabinet does not answer. This page keeps trying.");
document.body.append(offline);

// `show` is given /api/now at each change. `refresh` is called whenever anything else may have changed.
// During a game a room full of pages would slow the cabinet, so only one that `isEager` asks then.
export function follow(show, refresh, isEager = false) {
  let seen;

  function hear(data) {
    const now = parse(data);
    offline.hidden = true;
    reloadUnlessIn(now.language);
    show(now);
    const duringGames = [now.game, now.next, isEager && now.revision];
    const version = JSON.stringify(now.game ? duringGames : [now.revision, now.repeats]);
    if (seen !== version) refresh();
    seen = version;
  }

  function lose() {
    seen = null;
    offline.hidden = false;
  }

  stayConnected("/api/live", hear, lose, SILENCE_MS);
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
    return running || (running = run());
  };
}
