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

/** @param {(number | string)[]} times Timestamps, and "reset" for a pause. */
function replay(times) {
  const clock = createClock();
  const dts = [];
  for (let i = 0; i < times.length; i++) {
    const now = times[i];
    if (typeof now === "string") clock.reset();
    else dts.push(clock.tick(now));
  }
  return dts;
}

const dts = replay([1000, 1016, "reset", 21016, 21032, 26032]);
dts.forEach((dt, frame) => console.log(frame, dt));
