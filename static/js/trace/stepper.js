// The controls under a traced excerpt. They choose a step: by a slider, by a line, a turn or a call, or by playing.

import { findAll, findOne } from "../calc/dom.js";

/** @import { Viewer } from "../../wasm/trace.js" */

/** A play takes about this long, if a step may last between the other two. */
const [PLAY_MS, SHORTEST_STEP_MS, LONGEST_STEP_MS] = [30_000, 120, 800];

export class Stepper {
  /** @type {Viewer | undefined} */
  #viewer;
  /** The reader's choice, which is kept for when a run is long enough again. */
  #wanted = 0;
  #timer = 0;

  /**
   * @param {HTMLElement} excerpt
   * @param {(step: number) => string} show Gives a text for screen readers.
   */
  constructor(excerpt, show) {
    this.excerpt = excerpt;
    this.show = show;
    this.slider = /** @type {HTMLInputElement} */ (findOne(excerpt, "[data-stepper] input"));
    this.buttons = findAll(excerpt, "[data-move]");
    for (const control of [this.slider, ...this.buttons]) control.removeAttribute("disabled");
    this.slider.addEventListener("input", () => this.#choose(this.slider.valueAsNumber));
    this.slider.addEventListener("keydown", (event) => {
      const move = { PageUp: "next_turn", PageDown: "previous_turn" }[event.key];
      if (!move || !this.#viewer?.has(true)) return;
      event.preventDefault();
      this.#move(move);
    });
    for (const button of this.buttons) button.addEventListener("click", () => this.#move(button.dataset.move ?? ""));
    // Playing scrolls the page to the current line, so it gives way to a reader who scrolls or goes elsewhere.
    for (const name of ["wheel", "touchmove", "keydown", "pointerdown", "visibilitychange"]) {
      const isOnPlay = (/** @type {any} */ event) =>
        event.target === this.buttons[0] && (name === "pointerdown" || ["Enter", " "].includes(event.key));
      document.addEventListener(name, (event) => isOnPlay(event) || this.#pause(), { passive: true });
    }
  }

  /** Takes a new run, and gives the step to show. @param {Viewer} viewer */
  follow(viewer) {
    this.#viewer = viewer;
    Object.assign(this.slider, { max: viewer.step_count(), value: this.#wanted });
    // Once shown they stay, so that nothing moves under the control that the reader is dragging.
    for (const pair of findAll(this.excerpt, "[data-stride]")) pair.hidden &&= !viewer.has(pair.dataset.stride === "turn");
    return this.slider.valueAsNumber;
  }

  /** Says where the viewer is. */
  describe() {
    const [viewer, { value, max }] = [this.#viewer, this.slider];
    if (!viewer) return;
    this.slider.setAttribute("aria-valuetext", (findOne(this.excerpt, ".trace-position").textContent = viewer.position()));
    findOne(this.excerpt, ".trace-context").textContent = viewer.context();
    for (const button of this.buttons.slice(1)) {
      button.setAttribute("aria-disabled", `${value === (button.dataset.move?.startsWith("next") ? max : "0")}`);
    }
    this.buttons[0].setAttribute("aria-pressed", `${this.#timer !== 0}`);
  }

  /** @param {number} step */
  #choose(step) {
    this.slider.value = `${step}`;
    this.#wanted = this.slider.valueAsNumber;
    this.#viewer?.choose(this.#wanted);
    this.describe();
    const said = this.show(this.#wanted);
    findOne(this.excerpt, ".trace-spoken").textContent = this.#timer ? "" : said;
  }

  /** @param {string} move Such as `next` or `previous_turn`. */
  #move(move) {
    const [way, stride] = move.split("_");
    const isForwards = way === "next";
    if (way === "play") return this.#timer ? this.#pause() : this.#play(true);
    this.#pause();
    const byLine = this.slider.valueAsNumber + (isForwards ? 1 : -1);
    this.#choose(stride ? (this.#viewer?.after(stride === "turn", isForwards) ?? 0) : byLine);
  }

  #play(isStart = false) {
    const [step, count] = [this.slider.valueAsNumber, Number(this.slider.max)];
    const next = isStart && step === count ? 1 : step + 1;
    const delay = Math.min(Math.max(PLAY_MS / count, SHORTEST_STEP_MS), LONGEST_STEP_MS);
    this.#timer = next < count ? setTimeout(() => this.#play(), delay) : 0;
    this.#choose(next);
  }

  #pause() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.describe();
  }
}
