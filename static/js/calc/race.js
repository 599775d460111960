// Plays the race in `frame-distance`, where runners at several frame rates cross the chart. The wasm draws each
// moment of it. This file keeps the time, and works the play buttons and the time slider.

import { findAll, findOne } from "./dom.js";

/** @import { Figure } from "./figure.js" */

const SLOW_MOTION = 0.1;

/** @param {Figure} figure */
export function wakeRace(figure) {
  const scrubber = /** @type {HTMLInputElement | null} */ (figure.element.querySelector("[data-race-time]"));
  if (!scrubber) return;
  let request = 0;

  function stop() {
    cancelAnimationFrame(request);
    for (const button of findAll(figure.element, ".calc-race button")) button.setAttribute("aria-pressed", "false");
  }

  /** @param {number} progress */
  const show = (progress) => {
    const seconds = figure.wasm.race(figure.index, progress);
    figure.draw("lead");
    scrubber.valueAsNumber = progress;
    scrubber.setAttribute("aria-valuetext", findOne(figure.element, ".calc-title").textContent ?? "");
    return seconds;
  };

  /**
   * Pressed again, a button pauses; the next press carries on.
   * @param {HTMLElement} button
   * @param {number} speed
   */
  const play = (button, speed) => {
    const wasPlaying = button.getAttribute("aria-pressed") === "true";
    stop();
    if (wasPlaying) return;
    let progress = scrubber.valueAsNumber % 1;
    const seconds = show(progress);
    if (seconds === undefined) return;
    button.setAttribute("aria-pressed", "true");
    /** @type {number | undefined} */
    let previous;
    request = requestAnimationFrame(function advance(now) {
      progress = Math.min(1, progress + ((now - (previous ?? now)) / 1000 / seconds) * speed);
      previous = now;
      show(progress);
      if (progress < 1) request = requestAnimationFrame(advance);
      else stop();
    });
  };

  figure.onAction("race", (button) => play(button, 1));
  figure.onAction("slow-motion", (button) => play(button, SLOW_MOTION));
  scrubber.addEventListener("input", () => {
    stop();
    show(scrubber.valueAsNumber);
  });
  figure.followers.push(() => {
    stop();
    scrubber.valueAsNumber = 1;
    scrubber.removeAttribute("aria-valuetext");
  });
  document.addEventListener("visibilitychange", stop);
  const watcher = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || stop());
  watcher.observe(findOne(figure.element, "[data-part=lead]"));
}
