// Keeps the values beside a traced excerpt's lines up to date, such as `every = 2` beside `const every = …`.
//
// The page's HTML already shows the values for the figure's defaults. When the reader moves a control, this runs the
// function again through `kaisetsuCode`, and shows what each line did. A loop can be read one turn at a time.

import { Turns } from "./turns.js";

/** @import { CodeCall, CodeRuntime, CodeTrace, TraceDefinition } from "./code.js" */

/** The page's script of code, which loads before this one, leaves it here. @type {CodeRuntime} */
const kaisetsuCode = Reflect.get(globalThis, "kaisetsuCode");

/** Running code gives its place as one number: line 12 of the file at index 2 is 2,000,012. */
const LINES_PER_FILE = 1_000_000;

class TracedExcerpt {
  /** @type {CodeTrace | undefined} */
  #trace;
  /** The turn of the loop that the reader chose, counted from 1. 0 shows the whole call. */
  #turn = 0;
  #call = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {TraceDefinition} */
    this.definition = JSON.parse(element.dataset.trace ?? "");
    const lines = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(":scope > pre [data-line]:not(del)")]);
    this.rows = lines.map((line) => ({ line, number: Number(line.dataset.line), value: valueBeside(line) }));
    this.turns = new Turns(this.definition.words, (turn) => this.#show(turn));
    element.querySelector(":scope > pre")?.after(this.turns.element);
    this.#follow(this.definition.call);
    document.addEventListener("kaisetsu:figure", (event) => {
      const { index, workOut } = /** @type {CustomEvent} */ (event).detail;
      if (index === this.definition.figure) this.#follow(this.#callBehind(workOut));
    });
  }

  /**
   * Finds the call to trace. With `trace=backoff.wait`, the figure works out `wait` once more while its calls of the
   * author's code are noted. Of those that can run this excerpt's lines, the last is taken.
   * @param {(slot: number) => void} workOut
   */
  #callBehind(workOut) {
    /** @type {CodeCall[]} */
    const calls = (kaisetsuCode.calls = []);
    workOut(this.definition.slot);
    kaisetsuCode.calls = undefined;
    return calls.findLast(([site]) => kaisetsuCode.sites[site].function in this.definition.files);
  }

  /** @param {CodeCall} [call] */
  #follow(call) {
    if (String(call) === this.#call) return;
    this.#call = String(call);
    const file = call && this.definition.files[kaisetsuCode.sites[call[0]].function];
    const excerpt = { start: (file ?? 0) * LINES_PER_FILE, lines: this.rows.map(({ number }) => number) };
    this.#trace = call && kaisetsuCode.trace(...call, excerpt);
    this.#show(this.#turn);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const count = this.#trace?.turns.length ?? 0;
    // The reader's choice is kept, for when the loop is long enough again.
    this.#turn = wanted;
    const turn = count > 1 ? Math.min(wanted, count) : 0;
    const { texts = {}, skipped = [], idle = [] } = this.#trace?.show(turn) ?? {};
    const { words } = this.definition;
    this.rows.forEach(({ line, number, value }, index) => {
      const isIdle = skipped.includes(number) || idle.includes(number);
      line.toggleAttribute("data-skipped", skipped.includes(number));
      line.toggleAttribute("data-idle", idle.includes(number));
      const follows = index > 0 && this.rows[index - 1].line.matches("[data-skipped], [data-idle]");
      const note = !this.#trace && index === 0 ? words.no_call : isIdle && !follows ? words.skipped : "";
      const text = texts[number] ?? note;
      value.classList.toggle("trace-note", !(number in texts) && text !== "");
      if (value.title !== text || value.textContent !== text) value.textContent = value.title = text;
    });
    this.turns.show(turn, count, this.#trace?.recording.isCut ?? false);
  }
}

/**
 * The builder writes the element only for a line that has something to show at the defaults.
 * @param {HTMLElement} line
 */
function valueBeside(line) {
  const next = line.nextElementSibling;
  if (next instanceof HTMLElement && next.hasAttribute("data-value-of")) return next;
  const value = document.createElement("span");
  value.setAttribute("data-value-of", line.dataset.line ?? "");
  line.after(value);
  return value;
}

for (const excerpt of document.querySelectorAll(".excerpt[data-trace]")) new TracedExcerpt(/** @type {HTMLElement} */ (excerpt));
