// The lines and pictures of a traced excerpt. Takes a step, and puts the viewer's answers for it into the page.

import { findAll, findOne, redraw } from "../calc/dom.js";

/** @import { Viewer } from "../../wasm/trace.js" */

const STATES = ["current", "waiting", "skipped", "idle"];

export class Listing {
  /** @type {Viewer | undefined} */
  viewer;
  #step = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.dock = findOne(element, ".trace-dock");
    this.pictures = findOne(element, ".trace-pictures");
    this.rows = findAll(element, ":scope > :is(pre, .folded) [data-line]:not(del)").map((line) => {
      const row = { line, value: valueBeside(line), isOpen: false };
      const toggle = (/** @type {Event} */ event) => {
        if (!row.value.hasAttribute("role")) return;
        event.preventDefault();
        row.isOpen = !row.isOpen;
        this.show(this.#step);
      };
      row.value.addEventListener("click", toggle);
      row.value.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && toggle(event));
      return row;
    });
  }

  /** @param {number} step */
  show(step) {
    const { viewer, element, pictures } = this;
    if (!viewer) return;
    // The control in the reader's hand stays where it is, however the excerpt's height changes.
    const held = document.querySelector("input:active") ?? document.activeElement;
    const top = held?.getBoundingClientRect().top ?? 0;
    viewer.choose((this.#step = step));
    element.toggleAttribute("data-stepping", step > 0);
    for (const { line, value, isOpen } of this.rows) {
      const number = Number(line.dataset.line);
      const [state, kind, ...text] = viewer.beside(number, false).split("\n");
      const canOpen = kind === "abridged";
      const shown = (canOpen && isOpen ? viewer.beside(number, true).split("\n").slice(2) : text).join(" ");
      for (const name of STATES) line.toggleAttribute(`data-${name}`, name === state);
      if (value.textContent !== shown) value.textContent = shown;
      value.classList.toggle("trace-note", kind === "remark");
      // Under its line, a value keeps its row at the steps where it is empty, so that the code stands still.
      if (shown) value.classList.add("trace-used");
      value.toggleAttribute("data-abridged", canOpen && text.join("").includes("…"));
      for (const [name, text] of [["role", "button"], ["tabindex", "0"], ["aria-expanded", `${isOpen}`]]) {
        if (canOpen) value.setAttribute(name, text);
        else value.removeAttribute(name);
      }
    }
    // While stepping the pictures only grow, for the same reason.
    pictures.style.minHeight = step > 0 ? `${pictures.getBoundingClientRect().height}px` : "";
    redraw(pictures, viewer.pictures());
    if (held?.matches(".calculator *, [data-stepper] *")) scrollBy({ top: held.getBoundingClientRect().top - top, behavior: "instant" });
  }

  /** Scrolls the current line, and what changed in each picture, into sight. Gives what a screen reader should hear. */
  reveal() {
    for (const picture of this.pictures.children) {
      const mark = picture.querySelector(".trace-fresh, .trace-moved[data-pointer]");
      if (mark) picture.scrollBy(overhang(mark, picture, "left", "right"), overhang(mark, picture, "top", "bottom"));
    }
    const row = this.rows.find(({ line }) => line.hasAttribute("data-current"));
    if (!row) return "";
    const [line, value] = [row.line.getBoundingClientRect(), row.value.getBoundingClientRect()];
    const above = line.top - line.height - Math.max(document.querySelector(".masthead")?.getBoundingClientRect().bottom ?? 0, 0);
    const below = Math.max(line.bottom, value.bottom) + 4 - (innerHeight - this.dock.offsetHeight);
    scrollBy({ top: Math.min(above, Math.max(below, 0)), behavior: "instant" });
    return `${row.line.textContent} ${row.value.textContent}`;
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
