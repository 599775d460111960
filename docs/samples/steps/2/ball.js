const SPEED = 120;

export function newBall() {
  return { x: 0, y: 0 };
}

export function draw(ball, context) {
  context.beginPath();
  context.arc(ball.x, ball.y, 8, 0, 2 * Math.PI);
  context.fill();
}

export function update(ball, dt) {
  ball.x += SPEED * dt;
}
