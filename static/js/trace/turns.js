// The control under a traced excerpt that chooses one turn of its loop: two buttons and a slider.

export class Turns {
  /**
   * @param {Record<string, string>} words
   * @param {(turn: number) => void} choose From 1; 0 is all turns.
   */
  constructor(words, choose) {
    this.words = words;
    this.element = Object.assign(document.createElement("div"), { className: "trace-turns", hidden: true });
    this.slider = Object.assign(document.createElement("input"), { type: "range", min: "0", autocomplete: "off" });
    this.slider.setAttribute("aria-label", words.step);
    this.slider.addEventListener("input", () => choose(this.slider.valueAsNumber));
    this.count = Object.assign(document.createElement("span"), { className: "trace-count" });
    this.count.setAttribute("role", "status");
    /** @type {(text: string, label: string, change: number) => HTMLButtonElement} */
    const button = (text, label, change) => {
      const made = Object.assign(document.createElement("button"), { type: "button", className: "tool", textContent: text });
      made.setAttribute("aria-label", label);
      made.addEventListener("click", () => choose(Math.min(Math.max(this.slider.valueAsNumber + change, 0), Number(this.slider.max))));
      return made;
    };
    this.previous = button("‹", words.previous, -1);
    this.next = button("›", words.next, 1);
    this.element.append(this.previous, this.slider, this.next, this.count);
  }

  /**
   * @param {number} turn
   * @param {number} count
   * @param {boolean} isCut There were more turns than were kept.
   */
  show(turn, count, isCut) {
    // Once shown it stays, so that nothing moves under the control that the reader is dragging.
    this.element.hidden &&= count < 2;
    this.element.toggleAttribute("data-unused", count < 2);
    const total = `${count}${isCut ? "+" : ""}`;
    const text = turn ? this.words.turn.replace("{0}", String(turn)).replace("{1}", total) : this.words.all_turns.replace("{0}", total);
    Object.assign(this.slider, { max: String(count), value: String(turn) });
    this.slider.setAttribute("aria-valuetext", text);
    if (this.count.textContent !== text) this.count.textContent = text;
    this.previous.setAttribute("aria-disabled", String(turn === 0));
    this.next.setAttribute("aria-disabled", String(turn === count));
  }
}
