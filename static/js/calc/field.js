// One input of a figure: its typed field (or list, or switch), its slider and its message.

import { findOne } from "./dom.js";

export class Field {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.control = /** @type {HTMLInputElement} */ (findOne(element, "[name]"));
    this.slider = /** @type {HTMLInputElement | null} */ (element.querySelector("[type=range]"));
    this.message = findOne(element, ".calc-message");
  }

  get text() {
    return this.control.type === "checkbox" ? String(this.control.checked) : this.control.value;
  }

  set text(text) {
    if (this.control.type === "checkbox") this.control.checked = text === "true";
    // Writing the same text again would move the caret, and interrupt Japanese input (an IME).
    else if (text !== this.text) this.control.value = text;
    this.fitText();
  }

  /** The stylesheet widens a field by this, so that 1000000000 is not cut to what looks like 1000000. */
  fitText() {
    if (this.control.type === "text") this.control.style.setProperty("--characters", String(this.text.length));
  }

  /** @param {string} message */
  complain(message) {
    this.message.textContent = message;
    this.control.setAttribute("aria-invalid", String(message !== ""));
  }
}
