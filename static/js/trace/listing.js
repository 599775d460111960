// The lines and pictures of a traced excerpt. Takes a step, and puts the viewer's answers for it into the page.

import { findAll, findOne, redraw } from "../calc/dom.js";
import { offerOpening } from "./opening.js";

/** @import { Viewer } from "../../wasm/trace.js" */

const STATES = ["current", "waiting", "skipped", "idle"];

export class Listing {
  /**
   * @param {HTMLElement} element
   * @param {() => void} showAgain Is called when the reader opens or closes a value.
   */
  constructor(element, showAgain) {
    this.element = element;
    this.dock = findOne(element, ".trace-dock");
    this.pictures = findOne(element, ".trace-pictures");
    this.rows = findAll(element, ":scope > :is(pre, .folded) [data-line]:not(del)").map((line) => {
      const row = { line, value: valueBeside(line), isOpen: false, shown: "?" };
      row.value.addEventListener("click", () => {
        if (!row.value.hasAttribute("role")) return;
        [row.isOpen, row.shown] = [!row.isOpen, "?"];
        showAgain();
      });
      return row;
    });
  }

  /**
   * Gives what a screen reader should hear.
   * @param {Viewer} viewer
   * @param {boolean} isStepping
   */
  show(viewer, isStepping) {
    const { element, pictures } = this;
    // While stepping the pictures only grow, so that the code above them stands still.
    pictures.style.minHeight = isStepping ? `min(${pictures.getBoundingClientRect().height}px, var(--most-height))` : "";
    element.toggleAttribute("data-stepping", isStepping);
    for (const row of this.rows) {
      const { line, value, isOpen } = row;
      const answer = viewer.beside(Number(line.dataset.line), false);
      if (answer === row.shown && !isOpen) continue;
      row.shown = answer;
      const [state, kind, ...text] = answer.split("\n");
      const canOpen = kind === "abridged";
      const parts = canOpen && isOpen ? viewer.beside(Number(line.dataset.line), true).split("\n").slice(2) : text;
      for (const name of STATES) line.toggleAttribute(`data-${name}`, name === state);
      value.textContent = parts.join(" ");
      value.classList.toggle("trace-note", kind === "remark");
      // Under its line, a value keeps its row at the steps where it is empty, for the same reason.
      if (value.textContent) value.classList.add("trace-used");
      if (canOpen) value.dataset.abridged = answer.includes("…") ? "…" : "";
      else delete value.dataset.abridged;
      offerOpening(value, canOpen ? isOpen : undefined);
    }
    redraw(pictures, viewer.pictures());
    const row = this.#current();
    return row ? `${row.line.textContent} ${row.value.textContent}` : "";
  }

  #current() {
    return this.rows.find(({ line }) => line.hasAttribute("data-current"));
  }

  /** Scrolls the current line, and what changed in each picture, into sight. */
  reveal() {
    for (const picture of this.pictures.children) {
      const mark = picture.querySelector(".trace-fresh, .trace-moved[data-pointer]");
      if (mark) picture.scrollBy(overhang(mark, picture, "left", "right"), overhang(mark, picture, "top", "bottom"));
    }
    const row = this.#current();
    if (!row) return;
    const [line, value] = [row.line.getBoundingClientRect(), row.value.getBoundingClientRect()];
    const above = line.top - line.height - Math.max(document.querySelector(".masthead")?.getBoundingClientRect().bottom ?? 0, 0);
    const below = Math.max(line.bottom, value.bottom) + 4 - (innerHeight - this.dock.offsetHeight);
    scrollBy({ top: Math.min(above, Math.max(below, 0)), behavior: "instant" });
  }
}

/**
 * How far a box must scroll along one axis to show a mark, with some room around it.
 * @type {(mark: Element, box: Element, start: "left" | "top", end: "right" | "bottom") => number}
 */
function overhang(mark, box, start, end) {
  const [inner, outer] = [mark.getBoundingClientRect(), box.getBoundingClientRect()];
  return Math.min(inner[start] - outer[start] - 32, Math.max(inner[end] - outer[end] + 32, 0));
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
