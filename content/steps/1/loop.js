/* exported createLoop */

/**
 * @param {Window} display Calls back once for each frame.
 * @param {(x: number, y: number) => void} draw
 */
function createLoop(display, draw) {
  const ball = { x: 0, y: 0, rise: 0 };
  let isRunning = false;

  function update() {
    if (ball.y === 0) ball.rise = 10;
    ball.rise -= 0.5;
    ball.x += 2;
    ball.y = Math.max(ball.y + ball.rise, 0);
  }

  function frame() {
    if (!isRunning) return;
    display.requestAnimationFrame(frame);
    update();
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
