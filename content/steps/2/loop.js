/* exported createLoop */

/**
 * @param {Window} display Calls back once for each frame.
 * @param {(x: number, y: number) => void} draw
 */
function createLoop(display, draw) {
  const ball = { x: 0, y: 0, rise: 0 };
  let isRunning = false;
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
    if (!isRunning) return;
    display.requestAnimationFrame(frame);
    const dt = (now - (last ?? now)) / 1000;
    last = now;
    update(dt);
    draw(ball.x, ball.y);
  }

  function play() {
    isRunning = true;
    display.requestAnimationFrame(frame);
  }

  function pause() {
    isRunning = false;
  }

  return { play, pause };
}
