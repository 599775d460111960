/* exported createLoop */

/**
 * @param {Window} display Calls back once for each frame.
 * @param {(x: number, y: number) => void} draw
 */
function createLoop(display, draw) {
  const ball = { x: 0, y: 0, rise: 0 };
  let request = 0;
  /** @type {number | null} */
  let last = null;

  /** @param {number} dt In seconds. */
  function update(dt) {
    if (ball.y === 0) ball.rise = 600;
    ball.rise -= 1800 * dt;
    ball.x += 120 * dt;
    ball.y = Math.max(ball.y + ball.rise * dt, 0);
  }

  /** @param {number} now In milliseconds. */
  function frame(now) {
    request = display.requestAnimationFrame(frame);
    const gap = (now - (last ?? now)) / 1000;
    const dt = Math.min(Math.max(gap, 0), 0.05);
    last = now;
    update(dt);
    draw(ball.x, ball.y);
  }

  function play() {
    if (request !== 0) return;
    request = display.requestAnimationFrame(frame);
  }

  function pause() {
    display.cancelAnimationFrame(request);
    request = 0;
    last = null;
  }

  return { play, pause };
}
