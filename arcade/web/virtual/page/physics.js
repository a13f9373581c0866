// Steel balls on a playfield. They know nothing of the page or the rules: they only close switches.

import { clamp, collide, contact, grip, length, rebound } from "./bounces.js";
import { ARCH, BALL_RADIUS, FLAP, FLIPPER, GATE, LANE, LENGTH, PIVOTS, WIDTH, beside } from "./layout.js";

// Ball and flipper close by at most 1.5 in a step, and are 3.7 apart as they touch, so neither can skip the other.
export const STEP = 0.002; // seconds
const CELL = 10;
const TOP_SPEED = 320;
const SWING = { up: 22, down: 11 }; // radians a second

const GRAVITY = 150; // that of a ball rolling down a slope of 6°
const DRAG = 0.06; // of its speed, each second
const SOFTEST_STRIKE = 14; // and a slower one does not close a switch
const PLUNGE = { weakest: 239, strongest: 264, pullSeconds: 1 };
const CLOSED_SECONDS = 0.025;
const SERVE_SECONDS = 1;
const SAUCER = { fastest: 190, seconds: 0.7, kick: 85 }; // a faster ball skips over it
const NUDGE = { sideways: 26, upwards: 34 };
const TILT = { swing: 1.6, settleSeconds: 2.5 }; // one nudge swings the bob by 1

export class Physics {
  time = 0;
  balls = []; // those that are out of the trough
  wanted = 1; // the trough serves until so many are
  pull = 0; // of the plunger, from 0 to 1
  powered = true; // the flippers, bumpers and slings
  shakes = 0; // how often a ball that had stuck was shaken loose
  flippers = {
    left: { pivot: PIVOTS.left, side: 1, angle: FLIPPER.rest, spin: 0, held: false },
    right: { pivot: PIVOTS.right, side: -1, angle: FLIPPER.rest, spin: 0, held: false },
  };
  spinners = new Map(); // by name: how far each has turned, and how fast it turns
  onSwitch = (name, closed) => {};
  onKick = (solid) => {};

  #layout;
  #random;
  #cells; // the solids that a ball can touch from each square of the table, by row and column
  #closedUntil = new Map();
  #pulling = false;
  #serveAt = 0;
  #bob = 0;

  constructor(layout, random = Math.random) {
    this.#layout = layout;
    this.#random = random;
    const across = (size, make) => Array.from({ length: size / CELL + 1 }, (_, n) => make(n * CELL));
    this.#cells = across(LENGTH, (y) =>
      across(WIDTH, (x) => layout.solids.filter((solid) => isNear(solid, 0, x) && isNear(solid, 1, y))),
    );
    this.#serve();
  }

  get onPlunger() {
    return this.balls.find(({ inLane, y }) => inLane && y >= LANE.rest);
  }

  // Whether nothing will move until a control is worked.
  get isStill() {
    const flippersRest = Object.values(this.flippers).every(({ angle, held }) => !held && angle === FLIPPER.rest);
    const isBusy = this.#pulling || this.#closedUntil.size || this.spinners.size;
    return this.balls.length === 1 && this.onPlunger?.vy === 0 && flippersRest && !isBusy;
  }

  flip(side, held) {
    this.flippers[side].held = held;
  }

  plunge(pulling) {
    if (this.#pulling && !pulling && this.onPlunger) {
      const speed = PLUNGE.weakest + (PLUNGE.strongest - PLUNGE.weakest) * this.pull ** 2;
      this.onPlunger.vy = -speed * (1 + 0.01 * this.#random());
    }
    this.#pulling = pulling;
    this.pull = 0;
  }

  nudge() {
    for (const ball of this.balls.filter(isLoose)) {
      // It helps the ball towards the nearer flipper, and less so while the table still shakes.
      const { left, right } = PIVOTS;
      const aim = ball.x < LANE.wall / 2 ? left[0] + FLIPPER.length / 2 : right[0] - FLIPPER.length / 2;
      ball.vx += (Math.sign(aim - ball.x) * NUDGE.sideways) / (1 + this.#bob);
      ball.vy -= NUDGE.upwards / (1 + this.#bob);
    }
    this.#bob += 1;
    if (this.#bob > TILT.swing) this.#close("tilt");
  }

  // Lets time go by without steps. Only the tilt bob notices.
  rest(seconds) {
    this.#bob *= Math.exp(-seconds / TILT.settleSeconds);
  }

  step() {
    this.time += STEP;
    this.rest(STEP);
    if (this.#pulling) this.pull = Math.min(1, this.pull + STEP / PLUNGE.pullSeconds);
    this.#swing(this.flippers.left);
    this.#swing(this.flippers.right);
    if (this.balls.length > 1) collide(this.balls.filter(isLoose));
    for (const ball of this.balls) this.#roll(ball);
    if (this.balls.length < this.wanted) this.#serve();
    if (!this.onPlunger) this.#close("launch"); // all the while, so that the cabinet can tell an empty lane
    if (this.spinners.size) this.#turnSpinners();
    if (this.#closedUntil.size) this.#openSwitches();
  }

  tipOf({ pivot: [x, y], side, angle }) {
    return [x + side * FLIPPER.length * Math.cos(angle), y + FLIPPER.length * Math.sin(angle)];
  }

  #serve() {
    if (this.time < this.#serveAt || this.balls.some(({ inLane }) => inLane)) return;
    const lastMoved = { x: 0, y: 0, time: 0 };
    this.balls.push({ x: LANE.x, y: LANE.rest, vx: 0, vy: 0, inLane: true, saucer: null, kickAt: 0, lastMoved });
  }

  #swing(flipper) {
    const move = flipper.held && this.powered ? -SWING.up * STEP : SWING.down * STEP;
    const angle = clamp(flipper.angle + move, FLIPPER.raised, FLIPPER.rest);
    flipper.spin = (angle - flipper.angle) / STEP;
    flipper.angle = angle;
  }

  #roll(ball) {
    if (ball.saucer) return this.#lieInSaucer(ball);
    const slowing = Math.min(1 - DRAG * STEP, TOP_SPEED / length(ball.vx, ball.vy));
    ball.vx *= slowing;
    ball.vy = ball.vy * slowing + GRAVITY * STEP;
    ball.x += ball.vx * STEP;
    ball.y += ball.vy * STEP;
    if (ball.y < ARCH.y) this.#meetArch(ball);
    if (ball.inLane) return this.#rollInLane(ball);
    if (ball.y > LENGTH + BALL_RADIUS) return this.#drain(ball);
    const row = this.#cells[Math.floor(clamp(ball.y, 0, LENGTH) / CELL)];
    for (const solid of row[Math.floor(clamp(ball.x, 0, WIDTH) / CELL)]) this.#meet(ball, solid);
    if (ball.x > LANE.wall - 5) this.#meet(ball, GATE);
    if (ball.vx < -SOFTEST_STRIKE && ball.x > FLAP.to[0]) this.#meet(ball, FLAP);
    if (ball.y > PIVOTS.left[1] - FLIPPER.length) {
      this.#meetFlipper(ball, this.flippers.left);
      this.#meetFlipper(ball, this.flippers.right);
    }
    for (const sensor of this.#layout.sensors) this.#sense(ball, sensor);
    this.#shakeIfStuck(ball);
  }

  #rollInLane(ball) {
    if (ball.y >= LANE.rest) Object.assign(ball, { y: LANE.rest, vy: 0 });
    ball.inLane = ball.y > ARCH.y - BALL_RADIUS;
  }

  #lieInSaucer(ball) {
    if (this.time < ball.kickAt) return this.#close(ball.saucer.name);
    const [vx, vy] = beside({ ...ball.saucer, at: [0, 0] }, 20 * (this.#random() - 0.5), SAUCER.kick);
    this.onKick(ball.saucer);
    Object.assign(ball, { vx, vy, saucer: null });
  }

  #fallIn(ball, saucer) {
    const isLeaving = this.time < ball.kickAt + 0.2;
    if (isLeaving || length(ball.vx, ball.vy) > SAUCER.fastest || this.#closedUntil.has(saucer.name)) return;
    Object.assign(ball, { x: saucer.at[0], y: saucer.at[1], vx: 0, vy: 0, saucer, kickAt: this.time + SAUCER.seconds });
    this.#close(saucer.name);
  }

  #drain(ball) {
    this.balls = this.balls.filter((other) => other !== ball);
    this.#serveAt = this.time + SERVE_SECONDS;
    // Two that drain together pass the switch in turn.
    if (this.#closedUntil.has("drain")) this.onSwitch("drain", false);
    this.#closedUntil.delete("drain");
    this.#close("drain");
  }

  #meetArch(ball) {
    const [dx, dy] = [ARCH.x - ball.x, ARCH.y - ball.y];
    const distance = length(dx, dy);
    const depth = distance + BALL_RADIUS + 0.5 - ARCH.radius;
    if (depth > 0) rebound(ball, { nx: dx / distance, ny: dy / distance, depth }, 0.3);
  }

  #meet(ball, solid) {
    const touch = contact(ball, solid.from, solid.to, solid.radius);
    if (!touch) return;
    const impact = rebound(ball, touch, solid.bounce);
    if (impact < SOFTEST_STRIKE && !(solid.kick && solid.from === solid.to)) return;
    if (solid.name && (!solid.face || faces(solid.face, touch))) this.#close(solid.name);
    if (solid.kick && this.powered && impact > 0) {
      // No coil kicks the same way twice, which also ends any endless rally between two of them.
      const lacking = solid.kick * (0.85 + 0.3 * this.#random()) - (ball.vx * touch.nx + ball.vy * touch.ny);
      const aside = 16 * (this.#random() - 0.5);
      ball.vx += Math.max(0, lacking) * touch.nx - aside * touch.ny;
      ball.vy += Math.max(0, lacking) * touch.ny + aside * touch.nx;
      this.onKick(solid);
    }
  }

  #meetFlipper(ball, flipper) {
    const { pivot, side, spin } = flipper;
    const touch = contact(ball, pivot, this.tipOf(flipper), FLIPPER.base, FLIPPER.tip);
    if (!touch) return;
    // The further out the ball is, the faster the rubber under it moves.
    const surface = [-side * spin * (ball.y - pivot[1]), side * spin * (ball.x - pivot[0])];
    // A swing carries the ball rather than bouncing it, so a little later always aims a little further across.
    const impact = rebound(ball, touch, spin < 0 ? 0.05 : 0.25, surface);
    if (spin < 0) grip(ball, touch, surface, impact);
    if (flipper.angle === FLIPPER.raised) ball.vx *= 1 - 4 * STEP; // its rubber grips, so a ball can be caught
  }

  #sense(ball, sensor) {
    const { name, kind, at, reach } = sensor;
    if (length(ball.x - at[0], ball.y - at[1]) > reach) return;
    if (kind === "saucer") return this.#fallIn(ball, sensor);
    if (kind !== "spinner") return this.#close(name);
    const spinner = this.spinners.get(name) ?? { turns: 0.6 };
    spinner.rate = clamp(length(ball.vx, ball.vy) / 12, 4, 18);
    this.spinners.set(name, spinner);
  }

  #turnSpinners() {
    for (const [name, spinner] of this.spinners) {
      const before = Math.floor(spinner.turns);
      spinner.turns += spinner.rate * STEP;
      spinner.rate -= 9 * STEP;
      if (Math.floor(spinner.turns) > before) this.#close(name);
      if (spinner.rate <= 0) this.spinners.delete(name);
    }
  }

  // A builder's places can make a pocket. A ball that a flipper holds is not stuck.
  #shakeIfStuck(ball) {
    const last = ball.lastMoved;
    if (length(ball.x - last.x, ball.y - last.y) > BALL_RADIUS || ball.y > PIVOTS.left[1] - 10) {
      Object.assign(last, { x: ball.x, y: ball.y, time: this.time });
    } else if (this.time - last.time > 3) {
      Object.assign(ball, { vx: 160 * (this.#random() - 0.5), vy: -100 });
      last.time = this.time;
      this.shakes += 1;
    }
  }

  #close(name) {
    if (!this.#closedUntil.has(name)) this.onSwitch(name, true);
    this.#closedUntil.set(name, this.time + CLOSED_SECONDS);
  }

  #openSwitches() {
    for (const [name, until] of this.#closedUntil) {
      if (this.time < until) continue;
      this.#closedUntil.delete(name);
      this.onSwitch(name, false);
    }
  }
}

const isLoose = ({ inLane, saucer }) => !inLane && !saucer;

// Whether a ball in the cell that begins at `start` can reach a solid, going by one axis.
function isNear({ from, to, radius }, axis, start) {
  const reach = radius + BALL_RADIUS + 1;
  return Math.min(from[axis], to[axis]) - reach < start + CELL && Math.max(from[axis], to[axis]) + reach > start;
}

function faces(target, { nx, ny }) {
  const [x, y] = beside({ ...target, at: [0, 0] }, 0, 1);
  return nx * x + ny * y > 0.2;
}
