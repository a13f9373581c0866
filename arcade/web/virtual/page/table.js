// Runs the balls in real time, and draws all that moves. It rests while they do.

import { $ as one, svg } from "/dom.js";
import { drawArt } from "./art.js";
import { BALL_RADIUS, FLIPPER, LANE, LENGTH, layOut } from "./layout.js";
import { Physics, STEP } from "./physics.js";
import { knock } from "./sound.js";

const LONGEST_FRAME = 0.1; // seconds: after a stall the ball goes on from where it was seen
const TRAIL_SECONDS = 0.05;
const PLUNGER_TRAVEL = 7;
const KNOCKS = { flipper: [260, 0.06], plunger: [180, 0.14], kick: [420, 0.07], nudge: [110, 0.12] }; // Hz, seconds
const FLASH = [[{ opacity: 1 }, { opacity: 0 }], 260];
const BECKON = [[{ scale: 1 }, { scale: 1.15 }, { scale: 1 }], { duration: 400, iterations: 3 }];
const SHAKE = [[{ translate: "0 -0.9%" }, { translate: "0 0.4%" }, { translate: "0 0" }], 160];

export class Table {
  #physics;
  #art;
  #shapes;
  #balls = []; // their shapes
  #buttons;
  #onBallState;
  #closed = new Set();
  #frame = null;
  #simulatedTo = 0; // on the page's clock, in seconds
  #stopped = false;
  ballState = "waiting";

  constructor(playfield, lamps, onSwitch, onBallState) {
    const layout = layOut(playfield);
    this.#art = drawArt(layout, playfield.title, lamps);
    this.#shapes = movingShapes();
    this.#buttons = playfield.buttons;
    this.#onBallState = onBallState;
    this.#physics = new Physics(layout);
    this.#physics.onSwitch = (name, closed) => {
      this.#closed[closed ? "add" : "delete"](name);
      onSwitch(name, closed);
      if (closed) this.#art.flashes.get(name)?.animate(...FLASH);
    };
    this.#physics.onKick = ({ side, name }) => {
      this.#art.flashes.get(side ?? name)?.animate(...FLASH);
      knock(...KNOCKS.kick);
    };
    this.#draw();
  }

  power(on) {
    this.#physics.powered = on;
  }

  want(balls) {
    this.#physics.wanted = balls;
  }

  beckon() {
    one("#plunger").animate(...BECKON);
  }

  work(control, down) {
    if (this.#stopped) return;
    const physics = this.#physics;
    this.#catchUp(); // so that a flip counts from now, and not from the last frame
    if (control === "plunger") {
      physics.plunge(down);
      if (!down) knock(...KNOCKS.plunger);
    } else if (control !== "nudge") {
      physics.flip(control, down);
      for (const name of this.#buttons[control]) physics.onSwitch(name, down);
      if (down && physics.powered) knock(...KNOCKS.flipper);
    } else if (down) {
      physics.nudge();
      knock(...KNOCKS.nudge);
      if (matchMedia("(prefers-reduced-motion: no-preference)").matches) one(".playfield").animate(...SHAKE);
    }
    this.#frame ??= requestAnimationFrame(this.#animate);
  }

  stop() {
    this.#stopped = true;
    cancelAnimationFrame(this.#frame);
    for (const name of this.#closed) this.#physics.onSwitch(name, false);
  }

  #animate = () => {
    this.#catchUp();
    this.#draw();
    const { onPlunger, powered } = this.#physics;
    const ballState = onPlunger ? "waiting" : powered ? "rolling" : "unpowered";
    if (ballState !== this.ballState) {
      this.ballState = ballState;
      this.#onBallState();
    }
    this.#frame = this.#physics.isStill ? null : requestAnimationFrame(this.#animate);
  };

  #catchUp() {
    const now = performance.now() / 1000;
    if (this.#frame === null) this.#physics.rest(now - this.#simulatedTo);
    this.#simulatedTo = Math.max(this.#simulatedTo, now - (this.#frame === null ? 0 : LONGEST_FRAME));
    for (; this.#simulatedTo + STEP <= now; this.#simulatedTo += STEP) this.#physics.step();
  }

  #draw() {
    const { balls, flippers, pull, spinners, onPlunger } = this.#physics;
    const shapes = this.#shapes;
    const drawnBack = pull * PLUNGER_TRAVEL;
    while (this.#balls.length < balls.length) this.#balls.push(one("#moving").appendChild(ballShape()));
    for (const [index, shape] of this.#balls.entries()) {
      const ball = balls[index] ?? { x: LANE.x, y: 2 * LENGTH, vx: 0, vy: 0 };
      shape.setAttribute("transform", `translate(${ball.x} ${ball.y + (ball === onPlunger ? drawnBack : 0)})`);
      shape.firstChild.setAttribute("d", `M0 0L${-ball.vx * TRAIL_SECONDS} ${-ball.vy * TRAIL_SECONDS}`);
    }
    shapes.plunger.setAttribute("d", plungerFrom(LANE.rest + BALL_RADIUS + 0.6 + drawnBack));
    for (const [name, { pivot, side, angle }] of Object.entries(flippers)) {
      shapes[name].setAttribute("transform", `translate(${pivot}) scale(${side} 1) rotate(${(angle * 180) / Math.PI})`);
    }
    for (const [name, blade] of this.#art.blades) {
      blade.setAttribute("transform", `scale(1 ${Math.cos(2 * Math.PI * (spinners.get(name)?.turns ?? 0))})`);
    }
  }
}

function movingShapes() {
  const { length, base, tip } = FLIPPER;
  const outline = `M0 ${-base}L${length} ${-tip}A${tip} ${tip} 0 0 1 ${length} ${tip}L0 ${base}A${base} ${base} 0 0 1 0 ${-base}`;
  const flipper = () => svg("g", { class: "flipper" }, svg("path", { d: outline }), svg("circle", { r: 0.8 }));
  const shapes = { plunger: svg("path", { class: "plunger" }), left: flipper(), right: flipper() };
  one("#moving").replaceChildren(...Object.values(shapes));
  return shapes;
}

function ballShape() {
  const shadow = svg("circle", { class: "shadow", r: BALL_RADIUS, cx: 0.5, cy: 0.9 });
  return svg("g", { class: "ball" }, svg("path", { class: "trail" }), shadow, svg("circle", { r: BALL_RADIUS, fill: "url(#steel)" }));
}

// Its tip, and the coils of its spring down to the end of the table.
function plungerFrom(top) {
  const coils = Array.from({ length: 9 }, (_, n) => `L${LANE.x + (n % 2 ? 2 : -2)} ${top + ((LENGTH - top) * (n + 1)) / 9}`);
  return `M${LANE.x - 2.4} ${top}h4.8${coils.join("")}`;
}
