const SPEED = 120;
const GRAVITY = 1800;
const MAX_DT = 0.05;
export const INTERVAL = 1000 / 60;

export class Clock {
  last = null;

  /** The seconds since the previous frame. */
  tick(now) {
    const gap = (now - (this.last ?? now)) / 1000;
    this.last = now;
    return Math.min(gap, MAX_DT);
  }
}

export function update(ball, dt) {
  ball.x += SPEED * dt;
  ball.fall += GRAVITY * dt;
  ball.y += ball.fall * dt;
  if (ball.y > 0) {
    ball.y = 0;
    ball.fall *= -0.8;
  }
}
