function createClock() {
  /** @type {number | null} */
  let last = null;
  return {
    /** @param {number} now A timestamp, in ms. */
    tick(now) {
      const gap = (now - (last ?? now)) / 1000;
      last = now;
      return Math.min(Math.max(gap, 0), 0.05);
    },
    reset() {
      last = null;
    },
  };
}

const clock = createClock();
for (const now of [1000, 1016, "reset", 21016, 21032, 26032]) {
  if (typeof now === "string") clock.reset();
  else console.log(now, clock.tick(now));
}
