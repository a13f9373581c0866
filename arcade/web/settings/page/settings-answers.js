// One answer to a question of "Add a machine": a sensor or a lamp, with its name and what it is worth.

import { API } from "/settings-draft.js";
import { choice, row } from "/settings-fields.js";
import { STARTER, fieldAt } from "/settings-plan.js";
import { api, button, el } from "/ui.js";
import { say } from "/words.js";

/**
 * @typedef {import("/settings-plan.js").Plan} Plan
 * @typedef {import("/settings-plan.js").Question} Question
 * @typedef {import("/settings-plan.js").Answer} Answer
 * @typedef {import("/settings-plan.js").Sensor} Sensor
 */

/** @type {(plan: Plan, question: Question, answer: Answer, redraw: () => void) => HTMLElement} */
export function answerCard(plan, question, answer, redraw) {
  const { sensor } = answer;
  const answers = plan.to(question);
  const remove = () => {
    answers.splice(answers.indexOf(answer), 1);
    redraw();
  };
  const heading = sensor ? [sensor.label, sensor.place].filter(Boolean).join(" · ") : `${answers.indexOf(answer) + 1}.`;
  const worth = { ...fieldAt(question.key), kind: "number", label: say("What is it worth?"), help: "" };
  const isOfTheMenu = sensor && question !== STARTER && !question.black && Object.values(plan.offer.roles).includes(sensor.id);
  return el(
    "section.card.answer",
    { "data-id": sensor?.id ?? heading },
    el("div.row", el("h2.grow", heading), button(say("Remove"), remove)),
    question.shape === "table" && row(worth, answer.worth, (/** @type {number} */ value) => (answer.worth = value)),
    (question.lit || question.of_lamps) && lampField(plan, answer, redraw),
    sensor && nameField(plan, sensor),
    Boolean(sensor?.trips && sensor.turned) && !question.opens && el("small", say("It is closed at rest, so it will count as it opens.")),
    isOfTheMenu && el("small", say("It works the menu too, unless you give it another name.")),
  );
}

/** @type {(plan: Plan, sensor: Sensor) => HTMLElement} */
function nameField(plan, sensor) {
  const input = /** @type {HTMLInputElement} */ (el("input", { value: sensor.name, autocapitalize: "none", spellcheck: "false" }));
  input.setCustomValidity(plan.faultOfName(sensor));
  input.oninput = () => {
    sensor.name = input.value.trim().toLowerCase().replace(/\s+/g, "_");
    input.setCustomValidity(plan.faultOfName(sensor));
  };
  return el("label.beside", el("span", say("Name")), input);
}

/**
 * Only a lamp that the settings have can be flashed: nobody knows yet what is on a spare pin.
 * @type {(plan: Plan, answer: Answer, redraw: () => void) => HTMLElement}
 */
function lampField(plan, answer, redraw) {
  const choices = [[undefined, ""], ...plan.lampsFor(answer).map((lamp) => [lamp, lamp.words])];
  const select = /** @type {HTMLSelectElement} */ (
    choice(choices, answer.lamp, (/** @type {Answer["lamp"]} */ lamp) => {
      answer.lamp = lamp;
      redraw();
    })
  );
  select.required = true;
  const flash = () => api("PUT", `${API}/test`, { output: `lamps.${answer.lamp?.name}` });
  return el(
    "div.field",
    el("label.beside", el("span", say("Lamp")), select),
    answer.lamp?.name && button(say("Flash it"), flash),
    choices.length === 1 && el("small.warning", say("No lamp or pin is left. Add lamps under Lamps and digits first.")),
  );
}
