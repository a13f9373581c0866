// Two simulated players, and a referee who watches every step of their balls. It runs in the page.

async ({ playfield, style, balls, atOnce = 1 }) => {
  const { BALL_RADIUS, FLIPPER, LENGTH, PIVOTS, WIDTH, ARCH, layOut } = await import("/layout.js");
  const { Physics, STEP } = await import("/physics.js");

  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const physics = new Physics(layOut(playfield), random);
  const report = { seconds: [], struck: {}, escaped: 0, throughFlipper: 0, endless: 0 };
  physics.onSwitch = (name, closed) => (report.struck[name] = (report.struck[name] ?? 0) + closed);

  // The sensible one flips as the ball comes over a flipper, give or take 40 ms, and lets go again.
  const plans = { left: { from: 0, to: 0 }, right: { from: 0, to: 0 } };
  const styles = {
    random: (side, { held }) => (random() < STEP / 0.25 ? !held : held),
    sensible(side, { pivot, side: inwards }, ball) {
      const plan = plans[side];
      const [x, y] = [ball.x + ball.vx * 0.06, ball.y + ball.vy * 0.06];
      const along = (x - pivot[0]) * inwards;
      if (physics.time > plan.to + 0.1 && along > 5 && along < 19 && y > pivot[1] - 5 + along * 0.3) {
        plan.from = physics.time + 0.08 * random();
        plan.to = plan.from + 0.2;
      }
      return physics.time >= plan.from && physics.time < plan.to;
    },
  };

  // +1 above the flipper's blade, -1 below it, and 0 beyond either end.
  function sideOf(flipper, { x, y }) {
    const along = (x - flipper.pivot[0]) * flipper.side;
    const down = y - flipper.pivot[1];
    const [cos, sin] = [Math.cos(flipper.angle), Math.sin(flipper.angle)];
    const reach = along * cos + down * sin;
    return reach > 0 && reach < FLIPPER.length ? Math.sign(along * sin - down * cos) : 0;
  }

  function isOffTheTable({ x, y }) {
    const overTheArch = y < ARCH.y && Math.hypot(x - ARCH.x, y - ARCH.y) > ARCH.radius;
    return !(x > 0 && x < WIDTH && y < LENGTH + 2 * BALL_RADIUS) || overTheArch;
  }

  const flippers = Object.entries(physics.flippers);

  function watch(ball, sides, launched) {
    for (const [side, flipper] of flippers) {
      const now = ball.y > PIVOTS.left[1] - 20 ? sideOf(flipper, ball) : 0;
      if (now * sides[side] < 0) report.throughFlipper += 1;
      sides[side] = now;
    }
    if (isOffTheTable(ball)) report.escaped += 1;
    else if (physics.time - launched > 900) report.endless += 1;
    else return;
    physics.balls = physics.balls.filter((other) => other !== ball);
  }

  while (report.seconds.length < balls) {
    const sides = new Map(); // of each flipper, by ball
    while (!physics.onPlunger) physics.step();
    physics.plunge(true);
    for (let steps = (0.05 + random()) / STEP; steps > 0; steps--) physics.step();
    physics.plunge(false);
    const launched = physics.time;
    while (physics.balls.length) {
      if (physics.onPlunger?.vy === 0) [true, false].forEach((pulling) => physics.plunge(pulling));
      for (const [side, flipper] of flippers) physics.flip(side, styles[style](side, flipper, physics.balls[0]));
      for (const ball of physics.balls) if (!sides.has(ball)) sides.set(ball, {});
      physics.wanted = sides.size < atOnce ? physics.balls.length + 1 : 1;
      physics.step();
      for (const ball of physics.balls) watch(ball, sides.get(ball) ?? {}, launched);
    }
    report.seconds.push(physics.time - launched);
  }
  return { ...report, shakes: physics.shakes };
}
