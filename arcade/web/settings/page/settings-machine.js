// "Add a machine": which kind, then a page for each of that game's switches and lamps, and then its rules.

import { answerCard } from "/settings-answers.js";
import { API, inPlainWords, nameOfPart } from "/settings-draft.js";
import { row } from "/settings-fields.js";
import { Plan, STARTER, fieldAt, namesIn } from "/settings-plan.js";
import { differences } from "/settings-steps.js";
import { api, ask, button, el, fill } from "/ui.js";
import { say } from "/words.js";

/**
 * @typedef {import("/settings-plan.js").Question} Question
 * @typedef {import("/settings-plan.js").Heard} Heard
 * @typedef {(method: string, path: string, body: unknown, afterwards: () => void) => Promise<void>} Save
 */

const MACHINE = `${API}/machine`;
const TEST = `${API}/test`;
const LOOK_MS = 150;

/** @type {(words: string, back: string) => HTMLElement} */
const title = (words, back) => el("div.title", el("a.button", { href: back, "aria-label": say("Back") }, "‹"), el("h1", words));

/** @type {Wizard | undefined} It outlasts each view, so that the phone's own way back loses no answer. */
let wizard;

/**
 * The view at #machine, or at #machine/2 for the second step.
 * @type {(save: Save, step: number) => HTMLElement}
 */
export function machine(save, step) {
  if (wizard && step >= 1 && step <= wizard.reached) return wizard.show(step - 1);
  const box = el("div.stack", el("p.faint", say("One moment…")));
  kinds(box, save).catch((error) => fill(box, el("p.note.red", inPlainWords(error))));
  return box;
}

/** @type {(box: HTMLElement, save: Save) => Promise<void>} */
async function kinds(box, save) {
  window.history.replaceState(null, "", "#machine");
  /** @type {import("/settings-plan.js").Offer} */
  const offer = await api("GET", MACHINE);
  const links = offer.machines.map((each) => {
    const onclick = () => {
      const isBegun = wizard?.plan.machine.key === each.key && JSON.stringify(wizard.plan.offer) === JSON.stringify(offer);
      if (!isBegun) wizard = new Wizard(new Plan(offer, each), save);
    };
    const words = el("span.grow.field", fieldAt(each.key).label, el("small", fieldAt(each.questions[0].key).help));
    return el("a", { href: "#machine/1", onclick }, words);
  });
  fill(
    box,
    title(say("Add a machine"), "#"),
    el("small", say("Spare pins get a weak pull-up while the cabinet listens. First unplug any relay or motor that is not in the settings.")),
    el("p.large", say("Which kind have you built?")),
    el("section.card.links.list.kinds", links),
  );
}

class Wizard {
  /**
   * @param {Plan} plan
   * @param {Save} save
   */
  constructor(plan, save) {
    this.plan = plan;
    this.save = save;
    this.step = 0;
    this.reached = 1;
    this.page = el("div.stack");
    this.news = el("div.stack", { role: "status" });
    this.cards = el("div.stack");
    this.isListening = false;
  }

  /** @returns {Question | undefined} */
  get question() {
    return this.plan.questions[this.step];
  }

  /** @param {number} step */
  show(step) {
    this.step = step;
    const { question, plan } = this;
    const place = say("Step {n} of {count}", { n: step + 1, count: plan.questions.length + 1 });
    const heading = question === STARTER ? say("Start button") : question ? fieldAt(question.key).label : say("Rules");
    fill(this.news);
    fill(
      this.page,
      title(heading, step ? `#machine/${step}` : "#machine"),
      el("small", `${fieldAt(plan.machine.key).label} · ${place}`),
      question ? this.asking(question) : this.rules(),
    );
    if (question && !this.isListening) this.listen();
    return this.page;
  }

  next() {
    this.reached = this.step + 2;
    location.hash = `machine/${this.reached}`;
  }

  /** @param {Question} question */
  asking(question) {
    const trip = question.most === 1 ? say("Trip it now, as a player would.") : say("Trip each one in turn, as a player would.");
    this.drawAnswers(question);
    return [
      question === STARTER ? el("p.large", say("Press the button that is to start a game.")) : [
        fieldAt(question.key).help ? el("p", fieldAt(question.key).help) : null,
        !question.of_lamps && el("p.large", trip),
      ],
      this.cards,
      this.news,
      !question.of_lamps && this.advice(),
    ];
  }

  advice() {
    const pins = this.plan.offer.spare.map((gpio) => `GPIO${gpio}`).join(", ") || say("None");
    return el(
      "details",
      el("summary", say("Nothing happens?")),
      el("p", say("A switch goes between its pin and ground. The cabinet hears all that are under Switches, and these spare pins: {pins}.", { pins })),
      el("p", say("To use the pin of a lamp or another part, first switch that off in the settings. Add a switch on an expander or on USB under Switches.")),
    );
  }

  /** @param {Question} question */
  drawAnswers(question) {
    const { plan } = this;
    const answers = plan.to(question);
    const redraw = () => this.drawAnswers(question);
    const addLamp = () => {
      answers.push({ worth: "" });
      redraw();
    };
    const isSkipped = question.optional && !answers.length;
    const isEnough = isSkipped || answers.length >= question.least;
    const next = button(isSkipped ? say("There is none") : say("Next"), () => this.isValid() && this.next(), "primary");
    fill(
      this.cards,
      answers.map((answer) => answerCard(plan, question, answer, redraw)),
      question.of_lamps && answers.length < question.most && button(say("Add a lamp"), addLamp, ""),
      !answers.length && !question.of_lamps && this.keeper(question),
      isEnough ? next : question.least > 1 && el("small", say("It needs at least {n}.", { n: question.least })),
    );
  }

  /**
   * A button that takes the switches which the settings have now, if they are all fitted.
   * @param {Question} question
   */
  keeper(question) {
    const { plan } = this;
    const value = question === STARTER ? plan.offer.roles.choose : fieldAt(question.key).value;
    const names = namesIn(value);
    const sensors = names.flatMap((name) => plan.sensors.get(name) ?? []);
    const keep = () => sensors.forEach((sensor) => this.take(question, sensor, question.shape === "table" ? value[sensor.id] : undefined));
    const words = say("Or use {names}", { names: names.map(nameOfPart).join(", ") });
    return names.length > 0 && sensors.length === names.length && button(words, keep, "");
  }

  /**
   * @param {Question} question
   * @param {import("/settings-plan.js").Sensor} sensor
   * @param {number} [worth]
   */
  take(question, sensor, worth) {
    const isNew = !this.plan.to(question).some((answer) => answer.sensor === sensor);
    const rival = this.plan.add(question, sensor, worth);
    const job = rival && fieldAt(rival.key).label;
    fill(this.news, rival ? el("p.note.yellow", say("That one is taken: {job}.", { job })) : null);
    if (isNew && !rival) this.drawAnswers(question);
    const card = this.cards.querySelector(`[data-id="${sensor.id}"]`);
    card?.animate({ borderColor: ["var(--green)", "var(--green)", "var(--line)"] }, 1000);
    if (isNew) card?.scrollIntoView({ block: "nearest" });
  }

  // The cabinet is given back as soon as no question is on the page.
  async listen() {
    const isWanted = () => this.page.isConnected && Boolean(this.question);
    this.isListening = true;
    fill(this.news);
    let trouble = say("The cabinet has stopped listening.");
    try {
      /** @type {Map<string, number>} */
      const trips = new Map();
      let state = await api("POST", MACHINE);
      for (; state.sensors && isWanted(); state = await api("GET", TEST)) {
        const isFirst = !this.plan.sensors.size;
        for (const heard of state.sensors) this.hear(heard, heard.trips > (trips.get(heard.id) ?? 0));
        for (const { id, trips: count } of state.sensors) trips.set(id, count);
        if (isFirst && this.question) this.drawAnswers(this.question);
        await new Promise((wake) => setTimeout(wake, LOOK_MS));
      }
      if (state.sensors) await api("DELETE", TEST);
    } catch (error) {
      trouble = /** @type {Error} */ (error).message;
    }
    this.isListening = false;
    fill(this.news, el("p.note.yellow", trouble), button(say("Listen again"), () => this.listen(), "primary"));
    if (isWanted()) this.news.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Heard} heard
   * @param {boolean} isTripped
   */
  hear(heard, isTripped) {
    const sensor = this.plan.sensors.get(heard.id) ?? { ...heard, name: heard.label && heard.id };
    const hasTurned = heard.trips > 0 && Boolean(heard.turned) !== Boolean(sensor.turned);
    this.plan.sensors.set(heard.id, heard.trips ? Object.assign(sensor, heard) : sensor);
    if (hasTurned && this.question) this.drawAnswers(this.question);
    if (isTripped && this.question && !this.question.of_lamps) this.take(this.question, sensor);
  }

  rules() {
    const { plan } = this;
    /** @type {any[]} */
    const fields = fieldAt(plan.machine.key).items.filter((/** @type {Question} */ { key }) => !plan.questions.some((each) => each.key === key));
    /** @param {any} field */
    const ruled = (field) => row(field, plan.rules[field.key] ?? field.value, (/** @type {unknown} */ value) => (plan.rules[field.key] = value));
    const chief = plan.machine.chief.flatMap((key) => fields.find((field) => field.key === key) ?? []);
    const others = fields.filter((field) => !chief.includes(field));
    const help = say("The start button then starts this game at once. Otherwise you choose it in the menu.");
    const alone = { kind: "switch", label: say("Switch the other games off"), help };
    return [
      chief.length > 0 && el("section.card", chief.map(ruled)),
      others.length > 0 && el("details", el("summary", say("More settings")), el("section.card", others.map(ruled))),
      el("section.card", row(alone, plan.isAlone, (/** @type {boolean} */ is) => (plan.wantsAlone = is))),
      button(say("Add the machine"), () => this.isValid() && this.finish(), "primary"),
    ];
  }

  isValid() {
    if (this.question) this.drawAnswers(this.question); // one name may have freed another
    for (const folded of this.page.querySelectorAll("details")) folded.open ||= Boolean(folded.querySelector(":invalid"));
    return this.page.closest("form")?.reportValidity();
  }

  async finish() {
    const changes = this.plan.changes();
    /** @type {(key: string) => [string, [unknown, unknown]]} */
    const pair = (key) => [key, [fieldAt(key)?.value ?? false, changes[key]]];
    const pairs = Object.keys(changes).map(pair).filter(([, [from, to]]) => JSON.stringify(from) !== JSON.stringify(to));
    const isLoss = pairs.some(([key, [, to]]) => /^(inputs|lamps)\./.test(key) && to === false);
    const warning = isLoss && el("p.note.yellow", say("A game that needs a switch or a lamp by its old name will leave the menu."));
    if (!(await ask(say("Save these changes? One Undo takes them all back."), say("Save"), differences(Object.fromEntries(pairs)), warning))) return;
    await this.save("PATCH", API, { changes }, () => {
      wizard = undefined;
      location.hash = "";
    });
  }
}
