// What a visitor can do next, on this cabinet and at this moment. The daemon names the moment.

import { $ as one } from "/dom.js";
import { say } from "/words.js";

const touchScreen = matchMedia("(pointer: coarse)");

export function instruct(cabinet, ball) {
  const has = (...names) => names.every((name) => cabinet.named?.inputs.includes(name));
  const text = sentences(cabinet, has, ball).filter(Boolean).join(" ");
  one("#instruction").textContent = text;
  one("#asleep").textContent = ["asleep", "blank"].includes(cabinet.moment) ? text : "";
}

// `ball` is "waiting" on the plunger, "rolling", rolling but "unpowered", or null if there is no playfield.
function sentences({ moment, games = [], question = [] }, has, ball) {
  const canLaunch = games.some(({ launcher }) => launcher === "launch");
  const launching = canLaunch && launch(ball);
  const hasButtons = ["red", "green", "blue", "yellow", "black"].some((name) => has(name));
  const waking = hasButtons ? say("Press any button to wake it.") : launching;
  const leaving = has("black") && say("Hold Black to leave.");
  switch (moment) {
    case "asleep":
      return [say("The cabinet is asleep."), waking];
    case "attract":
      return [hasButtons ? say("Press any button.") : launching];
    case "blank":
      return [has("black") && say("Hold Black to start.")];
    case "menu":
      return [browse(has) || start(has), !touchScreen.matches && launching];
    case "greeting":
      return [launching || start(has)];
    case "pinball":
      return [{ rolling: flip(), unpowered: say("The flippers are off.") }[ball] ?? launch(ball), leaving];
    case "question":
      return [question.join(" · ")];
    case "ranked":
      return [say("That is a top-ten score. Wait to sign it.")];
    case "signing":
      return [say("Blue and Red choose, and Green accepts.")];
    case "over":
    case "game":
    case "screen":
      return [leaving || (moment === "over" && launching)];
    default:
      return [];
  }
}

function browse(has) {
  if (!has("red", "blue", "green")) return has("blue") && `${say("Blue shows the next game.")} ${start(has)}`;
  const enterIsGreen = !touchScreen.matches && !document.activeElement.closest("button, a");
  return enterIsGreen ? say("← and → browse, and Enter starts.") : say("Red and Blue browse, and Green starts.");
}

function start(has) {
  if (has("green")) return say("Press Green to start.");
  return has("black") ? say("Press Black to start.") : "";
}

function launch(ball) {
  if (!ball) return say("Launch starts a ball, and Drain ends it.");
  return touchScreen.matches ? say("Hold Plunger and let go to launch a ball.") : say("Hold ↓ and let go to launch a ball.");
}

function flip() {
  return touchScreen.matches ? say("Touch either side of the table to flip.") : say("← and → flip, and ↑ nudges.");
}
