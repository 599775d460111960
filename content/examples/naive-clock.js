function createClock() {
  /** @type {number | null} */
  let last = null;
  return {
    /** @param {number} now A timestamp, in ms. */
    tick(now) {
      const gap = (now - (last ?? now)) / 1000;
      last = now;
      return gap;
    },
  };
}

// It believes any gap, so the last step is twenty seconds long.
const clock = createClock();
for (const now of [1000, 1016, 21016]) {
  console.log(now, clock.tick(now));
}
