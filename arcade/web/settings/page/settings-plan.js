// The answers to "Add a machine", and the change of the settings that they come to.

import { everyField, nameOfPart } from "/settings-draft.js";
import { say } from "/words.js";

/**
 * @typedef {{ key: string, name: string, of_lamps: boolean, shape: "one" | "list" | "table", least: number, most: number,
 *   optional: boolean, opens: boolean, lit: boolean, shared: boolean, black: boolean }} Question
 * @typedef {{ key: string, questions: Question[], chief: string[] }} Machine
 * @typedef {{ machines: Machine[], roles: Record<string, string>, launchers: string[], reserved: string[],
 *   lamps: Record<string, unknown>, spare: number[], pixels: number[] }} Offer
 * @typedef {{ id: string, label: string, place: string, trips: number, wiring: unknown, turned: unknown }} Heard
 *   A named input has its name as its `id`, and a spare pin has no `label`.
 * @typedef {Heard & { name: string }} Sensor
 * @typedef {{ words: string, wiring: unknown, name?: string }} Lamp One that is in the settings has a `name`.
 * @typedef {{ sensor?: Sensor, lamp?: Lamp, worth?: number | "" }} Answer
 */

/** @type {Question} */
export const STARTER = {
  key: "menu.choose", name: "button", shape: "one", least: 1, most: 1,
  shared: true, black: true, of_lamps: false, optional: false, opens: false, lit: false,
};

/** @type {(key: string) => any} */
export const fieldAt = (key) => [...everyField()].find(({ field }) => field.key === key)?.field;

/** @type {(value: string | string[] | Record<string, number>) => string[]} Those in a setting of any shape. */
export const namesIn = (value) => (typeof value === "string" ? [value].filter(Boolean) : Array.isArray(value) ? value : Object.keys(value));

export class Plan {
  /**
   * @param {Offer} offer
   * @param {Machine} machine
   */
  constructor(offer, machine) {
    this.offer = offer;
    this.machine = machine;
    this.questions = [...machine.questions, STARTER];
    /** @type {Map<Question, Answer[]>} */
    this.answers = new Map(this.questions.map((question) => [question, []]));
    /** @type {Map<string, Sensor>} By their ids. */
    this.sensors = new Map();
    /** @type {Record<string, unknown>} The other keys that the builder has set. */
    this.rules = {};
    /** @type {boolean | undefined} */
    this.wantsAlone = undefined;
    /** @type {Lamp[]} */
    this.lamps = [
      ...Object.entries(offer.lamps).map(([name, wiring]) => {
        const words = typeof wiring === "number" ? `${nameOfPart(name)} · GPIO${wiring}` : nameOfPart(name);
        return { words, wiring, name };
      }),
      ...offer.spare.map((gpio) => ({ words: `GPIO${gpio}`, wiring: gpio })),
      ...offer.pixels.map((pixel) => ({ words: say("Pixel {n}", { n: pixel }), wiring: { pixel } })),
    ];
    for (const question of machine.questions.filter((each) => each.of_lamps)) {
      const { value } = fieldAt(question.key);
      const lamps = namesIn(value).flatMap((name) => this.lamps.find((lamp) => lamp.name === name) ?? []);
      this.to(question).push(...lamps.map((lamp) => ({ lamp, worth: question.shape === "table" ? value[lamp.name ?? ""] : "" })));
    }
  }

  /** @param {Question} question */
  to(question) {
    return this.answers.get(question) ?? [];
  }

  // Whether the other games go. A machine with a start button of its own may have none to move through a menu.
  get isAlone() {
    return this.wantsAlone ?? this.to(STARTER).some(({ sensor }) => sensor?.id !== this.offer.roles.choose);
  }

  get all() {
    return this.questions.flatMap((question) => this.to(question));
  }

  /**
   * Gives a sensor this job. The answer is the other job that keeps it from that, if it has one.
   * @param {Question} question
   * @param {Sensor} sensor
   * @param {number} [worth]
   */
  add(question, sensor, worth) {
    /** @param {Question} each */
    const has = (each) => this.to(each).some((answer) => answer.sensor === sensor);
    const rival = this.questions.find((each) => each !== question && !each.shared && !question.shared && has(each));
    if (rival || has(question)) return rival;
    if (question.most === 1) this.to(question).length = 0;
    // On the menu a launcher would start another game, and black is heard only as it is let go.
    const isUnfit = this.offer.launchers.includes(sensor.name) || (sensor.name === "black" && !question.black);
    if (!sensor.name || isUnfit) sensor.name = this.freeName(question);
    const lamp = question.lit ? this.lamps.find(({ name }) => name === sensor.name) : undefined;
    if (this.to(question).length < question.most) this.to(question).push({ sensor, lamp, worth: worth ?? "" });
    return undefined;
  }

  /**
   * @param {Question} question
   * @param {string[]} more Names that are taken too.
   */
  freeName({ name, shape }, more = []) {
    const sensors = [...this.sensors.values()].flatMap(({ id, name }) => [id, name]);
    const taken = [...sensors, ...Object.keys(this.offer.lamps), ...this.offer.reserved, ...this.offer.launchers, ...more];
    let n = 1;
    while (taken.includes(name + n)) n += 1;
    return shape === "one" && !taken.includes(name) ? name : name + n;
  }

  /**
   * Why it cannot be called this, or "".
   * @param {Sensor} sensor
   */
  faultOfName(sensor) {
    if (!/^[a-z][a-z0-9_]{0,31}$/.test(sensor.name) && sensor.name !== sensor.id) {
      return say("A name begins with a letter from a to z, and has up to 32 such letters, digits and spaces.");
    }
    const inUse = this.all.map((answer) => answer.sensor);
    const others = [...this.sensors.values()].filter((other) => other !== sensor);
    const taken = others.flatMap((other) => (inUse.includes(other) ? [other.id, other.name] : [other.id]));
    const isTaken = sensor.name !== sensor.id && [...taken, ...this.offer.reserved].includes(sensor.name);
    return isTaken ? say("Another part has that name.") : "";
  }

  /**
   * The lamps that no other answer has. A pin that a sensor has moved is none: driving it could destroy it.
   * @param {Answer} answer
   */
  lampsFor(answer) {
    const others = this.all.filter((each) => each !== answer);
    const pins = [...this.sensors.values()].filter(({ trips }) => trips).map(({ id }) => id);
    return this.lamps.filter((lamp) => !pins.includes(lamp.words) && !others.some((each) => each.lamp === lamp));
  }

  /** Each key's new value, as the config is to hold it. */
  changes() {
    /** @type {Record<string, unknown>} */
    const fitted = {};
    /** @type {Record<string, unknown>} */
    const gone = {};
    /** @type {Record<string, unknown>} */
    const game = { [this.machine.key]: true };
    const resting = this.questions.filter(({ opens }) => opens).flatMap((each) => this.to(each).map(({ sensor }) => sensor));
    /** @type {string[]} */
    const given = [];

    /** @type {(question: Question, answer: Answer) => string} */
    const fit = (question, { sensor, lamp }) => {
      const name = sensor?.name ?? lamp?.name ?? this.freeName(question, given);
      given.push(name);
      const turned = sensor?.trips && !resting.includes(sensor) && sensor.turned;
      if (sensor && (turned || name !== sensor.id)) fitted[`inputs.${name}`] = turned || sensor.wiring;
      if (sensor?.label && name !== sensor.id) gone[`inputs.${sensor.id}`] = false;
      if (lamp && name !== lamp.name) fitted[`lamps.${name}`] = lamp.wiring;
      if (lamp?.name && name !== lamp.name) gone[`lamps.${lamp.name}`] = false;
      return name;
    };
    for (const question of this.questions) {
      const names = this.to(question).map((answer) => fit(question, answer));
      const table = Object.fromEntries(this.to(question).map(({ worth }, n) => [names[n], worth]));
      if (question !== STARTER) game[question.key] = { one: names[0] ?? "", list: names, table }[question.shape];
      else if (names[0] !== "green" || this.offer.roles.choose !== "green") game[question.key] = names[0];
    }
    for (const { field } of everyField()) {
      if (this.isAlone && field.kind === "game" && field.value && !(field.key in game)) gone[field.key] = false;
    }
    return { ...game, ...this.rules, ...gone, ...fitted };
  }
}
