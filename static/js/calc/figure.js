// One calculator on the page. When the reader types or slides, this tells the wasm, and puts the wasm's answers into
// the figure: the text of each field, any message, the outputs, the charts and the tables.

import { decodeBase64 } from "./bytes.js";
import { findAll, findOne, redraw } from "./dom.js";
import { Field } from "./field.js";
import { code } from "./load.js";

/** @import { WasmPage } from "../../wasm/calc.js" */

/** How long a screen reader's announcement waits, so that a drag or a typed number is read out only once. */
const ANNOUNCE_AFTER_MS = 600;

export class Figure {
  /**
   * @param {HTMLElement} element
   * @param {WasmPage} wasm
   */
  constructor(element, wasm) {
    this.element = element;
    this.wasm = wasm;
    this.index = Number(element.dataset.index);
    this.fields = findAll(element, ".calc-field").map((field) => new Field(field));
    this.presets = findAll(element, "[data-action=preset]");
    this.announcement = 0;
    /**
     * Functions to call after every update, such as the one that refreshes the numbers in the prose.
     * @type {(() => void)[]}
     */
    this.followers = [];

    if (!wasm.add_figure(this.index, decodeBase64(element.dataset.definition ?? ""))) {
      throw new Error("the page and the wasm are of different versions");
    }
    this.fields.forEach((field, input) => this.listenTo(field, input));
    this.presets.forEach((button, preset) => button.addEventListener("click", () => this.applyPreset(preset)));
    this.onAction("reset", () => this.applyPreset());
  }

  /**
   * @param {Field} field
   * @param {number} input
   */
  listenTo({ control, slider }, input) {
    const typed = (/** @type {Event} */ event) => {
      this.readFields();
      this.isComposing = /** @type {InputEvent} */ (event).isComposing;
      this.edited();
    };
    for (const type of ["input", "compositionend"]) control.addEventListener(type, typed);
    slider?.addEventListener("input", () => {
      this.wasm.slide(this.index, input, slider.valueAsNumber);
      this.edited(slider);
    });
  }

  /** Starts from what the fields hold, which a link or a preview's reload may have changed. */
  async start() {
    this.readFields();
    await this.update();
    for (const control of findAll(this.element, "[disabled]")) control.removeAttribute("disabled");
  }

  /**
   * @param {string} action
   * @param {(button: HTMLElement) => void} handle
   */
  onAction(action, handle) {
    for (const button of findAll(this.element, `[data-action=${action}]`)) {
      button.addEventListener("click", () => handle(button));
    }
  }

  readFields() {
    this.fields.forEach((field, input) => this.wasm.type_into(this.index, input, field.text));
  }

  /** @param {number} [preset] Without one, the defaults. */
  applyPreset(preset) {
    this.wasm.apply_preset(this.index, preset);
    this.edited();
  }

  /** @param {HTMLInputElement} [moving] */
  async edited(moving) {
    await this.update(moving);
    if (this.isComposing) return;
    this.announce(() => this.wasm.announcement(this.index), ANNOUNCE_AFTER_MS);
  }

  /** @param {HTMLInputElement} [moving] A slider in the reader's hand, which must stay where it was put. */
  update(moving) {
    if (!code) return this.refresh(moving);
    return code.untilAnswered(this.index, () => this.fields.map((field) => field.text), () => this.refresh(moving));
  }

  /** @param {HTMLInputElement} [moving] */
  refresh(moving) {
    const { wasm, index } = this;
    const isValid = wasm.compute(index);
    // What an input method has not yet settled may be no value, which is not the reader's mistake.
    if (!isValid && this.isComposing) return;
    this.element.toggleAttribute("data-stale", !isValid);
    this.fields.forEach((field, input) => {
      field.text = wasm.text(index, input);
      field.complain(wasm.message(index, input));
      field.slider?.setAttribute("aria-valuetext", wasm.spoken(index, input));
      if (field.slider && field.slider !== moving) field.slider.value = String(wasm.slider_position(index, input));
    });
    this.presets.forEach((button, preset) => {
      const isCurrent = this.fields.every((_, input) => wasm.matches_preset(index, preset, input));
      button.setAttribute("aria-pressed", String(isCurrent));
    });
    // The old results stay in view until the author's code has answered.
    this.element.ariaBusy = code?.isWaiting() ? "true" : null;
    if (code?.isWaiting()) return;
    for (const part of ["lead", "outputs", "rest"]) this.draw(part);
    for (const follow of this.followers) follow();
    // An excerpt with `trace=` listens for this, to show its lines' values for the new inputs. See ../trace/.
    const workOut = (/** @type {number} */ slot) => wasm.work_out(index, slot);
    const isChanged = this.fields.some((_, input) => !wasm.matches_preset(index, undefined, input));
    document.dispatchEvent(new CustomEvent("kaisetsu:figure", { detail: { index, isChanged, workOut } }));
  }

  /** @param {string} part */
  draw(part) {
    const html = this.wasm.part(this.index, part);
    if (html !== undefined) redraw(findOne(this.element, `[data-part=${part}]`), html);
  }

  /**
   * @param {() => string} text
   * @param {number} delay
   */
  announce(text, delay) {
    clearTimeout(this.announcement);
    this.announcement = setTimeout(() => (findOne(this.element, "[data-announcer]").textContent = text()), delay);
  }
}
