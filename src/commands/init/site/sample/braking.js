// How far a car travels between a hazard appearing and a full stop.

const REACTION_TIME = 1.2; // seconds
const DECELERATION = 7; // metres per second squared, on a dry road

/**
 * The whole distance, in metres.
 * @param {number} speedKmh
 */
export function stoppingDistance(
  speedKmh,
  reaction = REACTION_TIME,
  deceleration = DECELERATION,
) {
  const speed = speedKmh / 3.6;
  const thinking = speed * reaction;
  const braking = speed ** 2 / (2 * deceleration);
  return thinking + braking;
}
