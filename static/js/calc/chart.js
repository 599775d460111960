// Lets the reader use a figure's charts with the pointer or the keyboard. Pointing at a chart shows a cursor with the
// values at that place. Dragging a handle, such as the moment at which the tab is hidden, changes that input.

import { eventWithin, findAll, findOne, redraw } from "./dom.js";

/** @import { Figure } from "./figure.js" */

/**
 * How far each key moves the cursor or a handle. One step leads to the next round value or dot.
 * @type {Record<string, number | undefined>}
 */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -1, ArrowUp: 1, PageDown: -10, PageUp: 10 };
/** @type {Record<string, number | undefined>} */
const KEY_ENDS = { Home: 0, End: 1 };

/**
 * How far across a chart the pointer is, from 0 to 1.
 * @param {PointerEvent} event
 * @param {Element} area
 */
function fractionAcross(event, area) {
  const { left, width } = area.getBoundingClientRect();
  return Math.min(1, Math.max(0, (event.clientX - left) / width));
}

/** @param {Figure} figure */
export function wakeCharts(figure) {
  const { element, wasm, index } = figure;
  /** Where the cursor rests, from 0 to 1, if it is shown. @type {number | undefined} */
  let cursor;
  /** The input whose handle is held. @type {number | undefined} */
  let dragged;

  function clearCursor() {
    cursor = undefined;
    for (const probe of findAll(element, ".calc-probe")) probe.replaceChildren();
  }

  /**
   * @param {HTMLElement} area
   * @param {number} fraction
   * @param {number} steps
   */
  function read(area, fraction, steps) {
    const probe = wasm.probe(index, findAll(element, ".calc-area").indexOf(area), fraction, steps);
    if (!probe) return "";
    const { html, text } = probe;
    cursor = probe.fraction;
    probe.free();
    redraw(findOne(area, ".calc-probe"), html);
    return text;
  }

  /**
   * @param {number} input
   * @param {number | undefined} fraction
   * @param {number} steps
   */
  function drag(input, fraction, steps) {
    wasm.drag(index, input, fraction, steps);
    figure.edited();
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const area = eventWithin(event, ".calc-area");
    if (area && dragged !== undefined) drag(dragged, fractionAcross(event, area), 0);
    else if (area && !eventWithin(event, "[data-handle]")) read(area, fractionAcross(event, area), 0);
    else if (cursor !== undefined) clearCursor();
  }

  element.addEventListener("pointerdown", (event) => {
    const handle = eventWithin(event, "[data-handle]");
    if (!handle || event.button !== 0) return point(event);
    dragged = Number(handle.dataset.handle);
    handle.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", point);
  element.addEventListener("lostpointercapture", () => (dragged = undefined));
  // Lifting a finger also counts as leaving, but the values that it pointed at should stay to be read.
  element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || clearCursor());
  element.addEventListener("pointercancel", clearCursor);
  // A tap on a second chart shows its values first, and only then takes the focus from this one. So only the chart
  // that loses the focus is cleared.
  element.addEventListener("focusout", (event) => {
    const area = eventWithin(event, ".calc-area");
    if (!area || (event.relatedTarget instanceof Node && area.contains(event.relatedTarget))) return;
    cursor = undefined;
    findOne(area, ".calc-probe").replaceChildren();
  });

  element.addEventListener("keydown", (event) => {
    const area = eventWithin(event, ".calc-area");
    const [steps, end] = [KEY_STEPS[event.key], KEY_ENDS[event.key]];
    if (event.key === "Escape") clearCursor();
    if (!area || event.altKey || event.ctrlKey || event.metaKey || (steps ?? end) === undefined) return;
    event.preventDefault();
    const handle = eventWithin(event, "[data-handle]");
    if (handle) return drag(Number(handle.dataset.handle), end, steps ?? 0);
    const text = read(area, end ?? cursor ?? 0, cursor === undefined ? 0 : (steps ?? 0));
    figure.announce(() => text, 0);
  });
}
