// Flips, by the arrow keys, whenever the ball that is drawn comes down to a flipper.

(milliseconds) => {
  const until = performance.now() + milliseconds;
  const send = (type, code) => document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
  let last = { y: 0 };
  let busyUntil = 0;

  function look(now) {
    const { e: x, f: y } = document.querySelector(".ball").transform.baseVal[0].matrix;
    if (now > busyUntil && y > last.y && y + 2 * (y - last.y) > 174 && y < 190 && x > 28 && x < 64) {
      const code = x < 46 ? "ArrowLeft" : "ArrowRight";
      send("keydown", code);
      setTimeout(() => send("keyup", code), 180);
      busyUntil = now + 300;
    }
    last = { y };
    if (now < until) requestAnimationFrame(look);
  }
  requestAnimationFrame(look);
}
