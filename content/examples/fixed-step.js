// A jump simulated in fixed steps. Run it with Node, or paste it
// into a console: it peaks at one height at every frame rate.

const STEP = 1 / 60; // s
const MAX_DT = 0.05; // s

/** @typedef {{ y: number, speed: number }} Body */

/** @param {Body} body @returns {Body} */
function simulate({ y, speed }) {
  const slower = speed - 1800 * STEP;
  return { y: y + slower * STEP, speed: slower };
}

class Stepper {
  backlog = 0;

  /** @param {Body} body */
  constructor(body) {
    this.previous = body;
    this.current = body;
  }

  /** @param {number} dt @returns {number} The height to draw. */
  advance(dt) {
    this.backlog += Math.min(dt, MAX_DT);
    while (this.backlog >= STEP) {
      this.previous = this.current;
      this.current = simulate(this.current);
      this.backlog -= STEP;
    }
    const alpha = this.backlog / STEP;
    const from = this.previous.y;
    return from + (this.current.y - from) * alpha;
  }
}

for (const fps of [30, 60, 144]) {
  const jump = new Stepper({ y: 0, speed: 600 });
  let peak = 0;
  for (let frame = 0; frame < fps; frame++) {
    peak = Math.max(peak, jump.advance(1 / fps));
  }
  console.log(fps, peak.toFixed(1));
}
