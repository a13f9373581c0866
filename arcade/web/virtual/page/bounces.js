// How a ball meets a solid, a flipper or another ball.

import { BALL_RADIUS } from "./layout.js";

const GRIP = 0.12; // the friction of a flipper's rubber
const SOFTEST_BOUNCE = 8; // a slower ball stays against what it meets, and rolls

/**
 * @typedef {{x: number, y: number, vx: number, vy: number}} Ball
 * @typedef {{nx: number, ny: number, depth: number}} Touch
 */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
/** @type {(x: number, y: number) => number} */
export const length = (x, y) => Math.sqrt(x * x + y * y);

// Where the ball overlaps a capsule, which may taper: the way out, and how far that is.
/**
 * @param {Ball} ball
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} radius
 */
export function contact(ball, from, to, radius, radiusAtEnd = radius) {
  const alongX = to[0] - from[0];
  const alongY = to[1] - from[1];
  const projected = (ball.x - from[0]) * alongX + (ball.y - from[1]) * alongY;
  const share = clamp(projected / (alongX * alongX + alongY * alongY || 1), 0, 1);
  const dx = ball.x - from[0] - share * alongX;
  const dy = ball.y - from[1] - share * alongY;
  const distance = length(dx, dy);
  const depth = BALL_RADIUS + radius + share * (radiusAtEnd - radius) - distance;
  return depth > 0 && distance > 0 ? { nx: dx / distance, ny: dy / distance, depth } : null;
}

// Moves the ball clear, bounces it, and returns the speed at which it struck.
/**
 * @param {Ball} ball
 * @param {Touch} touch
 * @param {number} bounce
 * @param {number[]} surface
 */
export function rebound(ball, { nx, ny, depth }, bounce, [surfaceX, surfaceY] = [0, 0]) {
  ball.x += nx * depth;
  ball.y += ny * depth;
  const impact = Math.max(0, (surfaceX - ball.vx) * nx + (surfaceY - ball.vy) * ny);
  const change = impact * (impact > SOFTEST_BOUNCE ? 1 + bounce : 1);
  ball.vx += change * nx;
  ball.vy += change * ny;
  return impact;
}

// A swinging flipper takes some of the ball's roll away, so that a shot can go straight up the table.
/**
 * @param {Ball} ball
 * @param {Touch} touch
 * @param {number[]} surface
 * @param {number} impact
 */
export function grip(ball, { nx, ny }, [surfaceX, surfaceY], impact) {
  const slip = (ball.vy - surfaceY) * nx - (ball.vx - surfaceX) * ny;
  const change = clamp(slip, -GRIP * impact, GRIP * impact);
  ball.vx += change * ny;
  ball.vy -= change * nx;
}

// Two balls weigh the same, so each bounces off the point between them.
/** @param {Ball[]} balls */
export function collide(balls) {
  for (const [index, ball] of balls.entries()) {
    for (const other of balls.slice(index + 1)) {
      const touch = contact(ball, [other.x, other.y], [other.x, other.y], BALL_RADIUS);
      if (!touch) continue;
      const [depth, between] = [touch.depth / 2, [(ball.vx + other.vx) / 2, (ball.vy + other.vy) / 2]];
      rebound(ball, { ...touch, depth }, 0.8, between);
      rebound(other, { nx: -touch.nx, ny: -touch.ny, depth }, 0.8, between);
    }
  }
}
