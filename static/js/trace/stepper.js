// The controls under a traced excerpt. They choose a step: by a slider, by a line, a turn or a call, or by playing.

import { findAll, findOne } from "../calc/dom.js";
import { Listing } from "./listing.js";

/** @import { Viewer } from "../../wasm/trace.js" */

/** A play takes about this long, if a step may last between the other two. */
const [PLAY_MS, SHORTEST_STEP_MS, LONGEST_STEP_MS] = [30_000, 120, 800];

export class Stepper {
  #viewer;
  /** The reader's choice, which is kept for when a run is long enough again. */
  #wanted;
  #timer = 0;

  /**
   * @param {HTMLElement} excerpt
   * @param {Viewer} viewer
   */
  constructor(excerpt, viewer) {
    this.excerpt = excerpt;
    this.listing = new Listing(excerpt, () => this.#draw());
    this.slider = /** @type {HTMLInputElement} */ (findOne(excerpt, "[data-stepper] input"));
    this.buttons = findAll(excerpt, "[data-move]");
    this.#viewer = viewer;
    this.#wanted = this.slider.valueAsNumber;
    this.follow(viewer);
    this.slider.addEventListener("input", () => this.#choose(this.slider.valueAsNumber));
    this.slider.addEventListener("keydown", (event) => {
      const move = { PageUp: "next_turn", PageDown: "previous_turn" }[event.key];
      if (!move || !this.#viewer.has(true)) return;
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

  /** Takes a new run. @param {Viewer} viewer */
  follow(viewer) {
    if (viewer !== this.#viewer) this.#viewer.free();
    this.#viewer = viewer;
    Object.assign(this.slider, { max: viewer.step_count(), value: this.#wanted });
    // Once shown they stay, so that nothing moves under the control that the reader is dragging.
    for (const pair of findAll(this.excerpt, "[data-stride]")) pair.hidden &&= !viewer.has(pair.dataset.stride === "turn");
    this.#draw();
  }

  /** The page is measured only before and after all the changes, so that the browser lays it out once. */
  #draw(isSpoken = false) {
    const [viewer, step] = [this.#viewer, this.slider.valueAsNumber];
    // The control in the reader's hand stays where it is, however the excerpt's height changes.
    const held = document.querySelector("input:active") ?? document.activeElement;
    const top = held?.getBoundingClientRect().top ?? 0;
    viewer.choose(step);
    const said = this.listing.show(viewer, step > 0);
    const position = viewer.position();
    this.slider.setAttribute("aria-valuetext", position);
    for (const [name, text] of Object.entries({ position, context: viewer.context(), spoken: isSpoken ? said : "" })) {
      findOne(this.excerpt, `.trace-${name}`).textContent = text;
    }
    for (const button of this.buttons.slice(1)) {
      button.ariaDisabled = `${step === (button.dataset.move?.startsWith("next") ? viewer.step_count() : 0)}`;
    }
    this.buttons[0].ariaPressed = `${this.#timer !== 0}`;
    if (held?.matches(".calculator *, [data-stepper] *")) scrollBy({ top: held.getBoundingClientRect().top - top, behavior: "instant" });
  }

  /** @param {number} step */
  #choose(step) {
    this.slider.value = `${step}`;
    this.#wanted = this.slider.valueAsNumber;
    this.#draw(!this.#timer);
    this.listing.reveal();
  }

  /** @param {string} move Such as `next` or `previous_turn`. */
  #move(move) {
    const [way, stride] = move.split("_");
    const isForwards = way === "next";
    if (way === "play") return this.#timer ? this.#pause() : this.#play(true);
    this.#pause();
    const byLine = this.slider.valueAsNumber + (isForwards ? 1 : -1);
    this.#choose(stride ? this.#viewer.after(stride === "turn", isForwards) : byLine);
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
    this.buttons[0].ariaPressed = "false";
  }
}
