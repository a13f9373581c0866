// What a visitor can do next, on this cabinet and at this moment. The daemon names the moment.

import { $ as one } from "/dom.js";
import { say } from "/words.js";
import { labelOf } from "./parts.js";

const touchScreen = matchMedia("(pointer: coarse)");

export function instruct(cabinet, ball) {
  const has = (...names) => names.every((name) => cabinet.named?.inputs.includes(name));
  const text = sentences(cabinet, has, ball).filter(Boolean).join(" ");
  one("#instruction").textContent = text;
  one("#asleep").textContent = ["asleep", "blank"].includes(cabinet.moment) ? text : "";
}

// `ball` is "waiting" on the plunger, "rolling", rolling but "unpowered", or null if there is no playfield.
function sentences({ moment, games = [], question = [], roles = {}, sensed = [], latching = [] }, has, ball) {
  const canLaunch = games.some(({ launcher }) => launcher === "launch");
  const launching = canLaunch && launch(ball);
  const hasButtons = ["red", "green", "blue", "yellow", "black", ...Object.values(roles)].some((name) => has(name));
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
      return [browse(roles) || start(roles), !touchScreen.matches && launching];
    case "greeting":
      return [launching || start(roles)];
    case "pinball":
      return [{ rolling: flip(), unpowered: say("The flippers are off.") }[ball] ?? launch(ball), leaving];
    case "question":
      return [question.join(" · ")];
    case "ranked":
      return [say("That is a top-ten score. Wait to sign it.")];
    case "signing":
      return [sign(roles)];
    case "game":
      return [
        ...latching.map((name) => say("Press {name} to leave it, and again to go back.", { name: labelOf(name) })),
        sensed.length && say("Press the labelled switches, as a ball or a player would."),
        leaving,
      ];
    case "over":
    case "screen":
      return [leaving || (moment === "over" && launching)];
    default:
      return [];
  }
}

// What each role's button is called. Where only one moves, that is `next`.
function labels({ choose, next, previous }) {
  const label = (name) => name && labelOf(name);
  return { choose: label(choose), next: label(next || previous), previous: label(next && previous) };
}

function browse(roles) {
  const names = labels(roles);
  if (!names.previous || !names.choose) return names.next && `${say("{next} shows the next game.", names)} ${start(roles)}`;
  const hasTheirKeys = [roles.previous, roles.next, roles.choose].join() === "red,blue,green";
  const keysWork = hasTheirKeys && !touchScreen.matches && !document.activeElement.closest("button, a");
  return keysWork ? say("← and → browse, and Enter starts.") : say("{previous} and {next} browse, and {choose} starts.", names);
}

function start(roles) {
  return roles.choose ? say("Press {choose} to start.", labels(roles)) : "";
}

function sign(roles) {
  const names = labels(roles);
  if (!names.previous) return say("{next} chooses, and {choose} accepts.", names);
  return say("{next} and {previous} choose, and {choose} accepts.", names);
}

function launch(ball) {
  if (!ball) return say("Launch starts a ball, and Drain ends it.");
  return touchScreen.matches ? say("Hold Plunger and let go to launch a ball.") : say("Hold ↓ and let go to launch a ball.");
}

function flip() {
  return touchScreen.matches ? say("Touch either side of the table to flip.") : say("← and → flip, and ↑ nudges.");
}
