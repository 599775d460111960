// An excerpt's notes: reachable by keyboard, lit with their lines, and readable one step at a time.

import { addToCaption, findAll, linesByNumber, newControl } from "./elements.js";
import { Lighting } from "./lighting.js";
import { coveredTop } from "./position.js";

export function startNotes() {
  for (const excerpt of findAll(document, ".excerpt[data-notes]")) {
    const lines = linesByNumber(excerpt.querySelector(":scope > :is(pre, .folded)") ?? excerpt);
    const lighting = new Lighting(excerpt, lines, findAll(excerpt, ":scope > .notes > li > .note"));
    lighting.remarks.forEach(({ element, first }, index) => {
      element.id = `${excerpt.id}.note.${index + 1}`;
      element.tabIndex = 0;
      lines.get(first)?.setAttribute("tabindex", "0");
      lines.get(first)?.setAttribute("aria-describedby", element.id);
    });
    if (lighting.remarks.length > 1) addStepper(excerpt, lighting);
    // This event does not bubble.
    excerpt.querySelector(":scope > .folded")?.addEventListener("toggle", () => followLines(excerpt, lighting), true);
  }
}

/**
 * Puts the notes beside their lines again when a fold has opened or closed. `data-above` holds a line break for each
 * row since the note before.
 * @param {HTMLElement} excerpt
 * @param {Lighting} lighting
 */
function followLines(excerpt, { remarks, lines }) {
  const rows = findAll(excerpt, ".folded :is(summary, .fold-gap, .gap, [data-line]:not(details:not([open]) > pre > code > *))");
  let passed = 0;
  for (const { element, first, last } of remarks) {
    const line = lines.get(first < 0 ? last : first);
    const row = Math.max(passed, line ? rows.indexOf(line) : 0);
    element.parentElement?.setAttribute("data-above", "\n".repeat(row - passed));
    passed = row;
  }
  excerpt.toggleAttribute("data-following", true);
}

/**
 * @param {HTMLElement} excerpt
 * @param {Lighting} lighting
 */
function addStepper(excerpt, lighting) {
  const [opener, stepper] = [newControl("step"), newControl("stepper")];
  if (!opener || !stepper) return;
  const [previous, next, closer] = findAll(stepper, "button");
  const count = lighting.remarks.length;
  let current = 0;

  const show = (/** @type {number} */ index) => {
    const remark = lighting.remarks[index];
    if (!remark) return;
    current = index;
    lighting.hold(remark);
    stepper.querySelector(".stepper-note")?.replaceChildren(...remark.element.cloneNode(true).childNodes);
    stepper.querySelector(".stepper-count")?.replaceChildren(`${index + 1} / ${count}`);
    previous?.setAttribute("aria-disabled", String(index === 0));
    next?.setAttribute("aria-disabled", String(index === count - 1));
    // A note in the margin may have been pushed below its lines by the notes above it.
    const isInMargin = getComputedStyle(remark.element).float !== "none";
    bringIntoSight(lighting.linesOf(remark), stepper.offsetHeight, isInMargin ? remark.element : undefined);
  };
  const begin = () => {
    excerpt.querySelector(":scope > :is(pre, .folded)")?.after(stepper);
    opener.setAttribute("aria-expanded", "true");
    next?.focus({ preventScroll: true });
    show(0);
  };
  const end = () => {
    stepper.remove();
    lighting.hold();
    opener.setAttribute("aria-expanded", "false");
    opener.focus({ preventScroll: true });
  };

  opener.addEventListener("click", () => (stepper.isConnected ? end() : begin()));
  previous?.addEventListener("click", () => show(current - 1));
  next?.addEventListener("click", () => show(current + 1));
  closer?.addEventListener("click", end);
  stepper.addEventListener("keydown", (event) => event.key === "Escape" && end());
  addToCaption(excerpt.querySelector("figcaption") ?? excerpt, opener);
}

/**
 * Scrolls a note's lines to the middle of the screen above the stepper, unless they are in sight already. The stepper
 * is the bar that shows one note at a time, with buttons for the previous and the next.
 * @param {HTMLElement[]} lines
 * @param {number} covered The height of the stepper.
 * @param {HTMLElement} [note] It must be seen whole, even if some of the lines then are not.
 */
function bringIntoSight(lines, covered, note) {
  const [top, bottom] = [coveredTop() + 8, innerHeight - covered - 16];
  const box = note?.getBoundingClientRect();
  let start = lines[0]?.getBoundingClientRect().top ?? 0;
  const end = Math.max(lines.at(-1)?.getBoundingClientRect().bottom ?? 0, box?.bottom ?? -Infinity);
  if (box) start = Math.min(Math.max(start, box.bottom - (bottom - top)), box.top);
  if (start >= top && end <= bottom) return;
  const spare = Math.max(bottom - top - (end - start), 0);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  scrollBy({ top: start - top - spare / 2, behavior: isCalm ? "instant" : "smooth" });
}
