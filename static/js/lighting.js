// Highlights a remark together with its lines of code, when the reader points at either or gives it the focus. A
// remark is a note of an excerpt, or a link in the margin of a source page.

import { lineKey } from "./elements.js";

/** @typedef {{ element: HTMLElement, first: number, last: number }} Remark */

export class Lighting {
  /** @type {Element[]} */
  #lit = [];
  /** @type {Remark | undefined} */
  #held;

  /**
   * @param {HTMLElement} area Holds the lines and the remarks.
   * @param {Map<number, HTMLElement>} lines
   * @param {HTMLElement[]} elements Each is, or is inside, an element with `data-range="3-5"`. The numbers
   *   are those of removed lines if it also has `data-removed`.
   */
  constructor(area, lines, elements) {
    this.lines = lines;
    this.remarks = elements.map((element) => {
      const range = element.closest("[data-range]")?.getAttribute("data-range") ?? "";
      const [first = 0, last = first] = range.split("-").map(Number);
      return element.closest("[data-removed]") ? { element, first: -last, last: -first } : { element, first, last };
    });
    area.addEventListener("pointerover", (event) => this.#light(this.#remarksAt(event.target)));
    area.addEventListener("focusin", (event) => this.#light(this.#remarksAt(event.target)));
    area.addEventListener("focusout", () => this.#light([]));
    area.addEventListener("pointerleave", () => this.#light(this.#remarksAt(document.activeElement)));
  }

  /**
   * Keeps one remark lit, and it alone, until this is called without one.
   * @param {Remark} [remark]
   */
  hold(remark) {
    this.#held = remark;
    this.#light([]);
  }

  /** @param {Remark} remark */
  linesOf({ first, last }) {
    const numbers = Array.from({ length: last - first + 1 }, (_, index) => (first < 0 ? last - index : first + index));
    return numbers.flatMap((number) => this.lines.get(number) ?? []);
  }

  /** @param {EventTarget | null} target */
  #remarksAt(target) {
    if (!(target instanceof Element)) return [];
    const line = target.closest("[data-line]");
    const number = line ? lineKey(line) : NaN;
    return this.lines.get(number) === line
      ? this.remarks.filter(({ first, last }) => first <= number && number <= last)
      : this.remarks.filter(({ element }) => element.contains(target));
  }

  /** @param {Remark[]} wanted */
  #light(wanted) {
    const remarks = this.#held ? [this.#held] : wanted;
    for (const element of this.#lit) element.classList.remove("lit");
    this.#lit = remarks.flatMap((remark) => [remark.element, ...this.linesOf(remark)]);
    for (const element of this.#lit) element.classList.add("lit");
  }
}
