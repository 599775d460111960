// One input of a figure: its typed field (or list, or switch), its slider and its message.

class Field {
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
    // Writing the same text again would move the caret, and end a composition.
    if (text === this.text) return;
    if (this.control.type === "checkbox") this.control.checked = text === "true";
    else this.control.value = text;
  }

  /** @param {string} message */
  complain(message) {
    this.message.textContent = message;
    this.control.setAttribute("aria-invalid", String(message !== ""));
  }
}
