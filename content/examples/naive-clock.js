// The clock that most games start with. It cannot be paused,
// and it believes any gap.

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

const clock = createClock();
for (const now of [1000, 1016, 21016]) {
  console.log(now, clock.tick(now));
}
