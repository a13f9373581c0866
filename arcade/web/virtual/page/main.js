// Joins the controls, the displays, the ball and the sound to the daemon, and again after a restart.

import { el as html, $ as one } from "/dom.js";
import { reloadUnlessIn, stayConnected } from "/socket.js";
import { say } from "/words.js";
import { labelKeys, latch, releaseAll, watchControls } from "./controls.js";
import { darken, hasSoundingView, show } from "./displays.js";
import { instruct } from "./instruction.js";
import { showMistakes } from "./mistakes.js";
import { fitParts } from "./parts.js";
import { play, silence } from "./sound.js";
import { Table } from "./table.js";

const LAUNCHING = ["asleep", "attract", "menu", "greeting", "question", "pinball", "ranked", "over"]; // moments

let send;
let cabinet = {}; // all that the daemon has told this tab
let table = null;
let isLaunchHeldBack = false; // Launch was pressed with the ball on the plunger, and nothing has moved since

function connect() {
  const hearFromDaemon = (data) => {
    hear(JSON.parse(data));
    setLink("up", "");
  };
  send = stayConnected("/socket", hearFromDaemon, () => {
    setLink("down", say("Disconnected. Waiting for the arcade to start again…"));
    releaseAll();
    table?.stop();
    darken();
    silence();
    cabinet = {};
    advise();
  });
}

function setLink(state, text) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  one("#link").textContent = text;
}

// Each message holds only what has changed.
function hear(news) {
  Object.assign(cabinet, news);
  if (news.language) reloadUnlessIn(news.language);
  const isRebuilt = "named" in news || "playfield" in news;
  if (isRebuilt) build();
  if (news.latching || isRebuilt) latch(cabinet.latching ?? []);
  show(isRebuilt ? cabinet : news);
  play(news);
  showMistakes(news);
  table?.power(!cabinet.named.lamps.includes("flippers") || cabinet.lamps.includes("flippers"));
  table?.want(cabinet.balls ?? 1);
  if (news.games) one("#games").replaceChildren(...news.games.map(({ title }) => html("span", {}, title)));
  if ("scoreboard" in news) one("#scoreboard").hidden = !news.scoreboard;
  if (cabinet.moment && (news.moment || news.roles || news.sensed || news.latching || isRebuilt)) {
    document.body.dataset.moment = cabinet.moment;
    isLaunchHeldBack &&= LAUNCHING.includes(cabinet.moment);
    chooseView();
    advise();
  }
}

function build() {
  fitParts(cabinet.named);
  labelKeys();
  table?.stop();
  table = cabinet.playfield ? new Table(cabinet.playfield, cabinet.named.lamps, setBallsSwitch, advise) : null;
  one(".table").hidden = one(".pad").hidden = !table;
  one("#mute").hidden = !table && !cabinet.sounds && !hasSoundingView;
}

// A phone has room for the cabinet or for the table. The table stays through its game's result and signing.
function chooseView() {
  const { moment, games } = cabinet;
  const { classList } = document.body;
  const stays = ["ranked", "signing", "over", "asleep"].includes(moment) && classList.contains("at-table");
  classList.toggle("at-table", Boolean(table) && (moment === "pinball" || games.length === 1 || stays || isLaunchHeldBack));
}

function advise() {
  document.body.dataset.ball = table?.ballState ?? "";
  instruct(cabinet, table?.ballState ?? null);
}

// The ball and a finger can be on one switch at once, and it opens when both have left.
const held = { ball: new Set(), hand: new Set() };

function setSwitch(holder, name, down) {
  if (down) holder.add(name);
  else holder.delete(name);
  const isDown = held.ball.has(name) || held.hand.has(name);
  send(`${isDown ? "down" : "up"} ${name}`);
}

function setBallsSwitch(name, down) {
  if (name === "launch") isLaunchHeldBack = false;
  setSwitch(held.ball, name, down);
}

// A cabinet that cannot sense a ball in the lane would start its clock at once. So Launch brings the plunger
// forward, and reaches the cabinet only if a hand goes on to play the ball's part.
function setHandsSwitch(name, down) {
  const { playfield, moment } = cabinet;
  const startsABall = name === "launch" && LAUNCHING.includes(moment);
  if (down && startsABall && table?.ballState === "waiting" && !playfield.sensesLane) {
    isLaunchHeldBack = true;
    chooseView();
    table.beckon();
    return;
  }
  if (down && isLaunchHeldBack && (name === "drain" || playfield.parts.some((part) => part.name === name))) {
    isLaunchHeldBack = false;
    for (const edge of [true, false]) setSwitch(held.hand, "launch", edge);
  }
  setSwitch(held.hand, name, down);
}

watchControls(({ input, control }, down) => (input ? setHandsSwitch(input, down) : table?.work(control, down)));
addEventListener("focusin", advise);
addEventListener("focusout", advise);
connect();
