// A jump whose steps are as long as its frames. Run it with Node:
// it peaks at another height at each frame rate.

/** @param {number} height @param {number} velocity @param {number} gravity @param {number} dt */
function fly(height, velocity, gravity, dt) {
  velocity -= gravity * dt;
  height += velocity * dt;
  return { height, velocity };
}

for (const fps of [30, 60, 144]) {
  let body = { height: 0, velocity: 600 };
  while (body.velocity > 0) {
    body = fly(body.height, body.velocity, 1800, 1 / fps);
  }
  console.log(fps, body.height.toFixed(1));
}
