// The record button of `frame-trace`. It notes the timestamps of the reader's own `requestAnimationFrame` callbacks,
// even across a switch to another tab, and types them into the figure's list of timestamps.

import { findOne } from "./dom.js";

/** @import { Figure } from "./figure.js" */

/** Callbacks kept from before a tab switch, and recorded after it. */
const CALLBACKS_EACH_SIDE = 30;
/** How long the reader has to switch tabs. */
const PATIENCE_MS = 6000;

/** @param {Figure} figure */
export function wakeRecorder(figure) {
  /** Ends the recording under way. @type {(() => void) | undefined} */
  let finish;

  figure.onAction("record", (button) => {
    if (finish) return finish();
    const status = findOne(figure.element, "[data-record-status]");
    const { stop = "", recording = "", recorded = "" } = status.dataset;
    const label = button.textContent;
    /** @type {string[]} */
    let trace = [];
    let [request, deadline, afterReturn] = [0, Infinity, Infinity];

    /** @param {number} now */
    function record(now) {
      trace.push(now.toFixed(1));
      if (trace.length === 1) deadline = now + PATIENCE_MS;
      if (now > deadline || --afterReturn === 0) finish?.();
      else request = requestAnimationFrame(record);
    }

    // When the tab is hidden, stop asking for frames and write `reset`, as the game does. Firefox would otherwise go
    // on calling back.
    function onVisibility() {
      cancelAnimationFrame(request);
      if (!document.hidden) {
        request = requestAnimationFrame(record);
        return;
      }
      if (trace.at(-1) !== "reset") trace = [...trace.slice(-CALLBACKS_EACH_SIDE), "reset"];
      [deadline, afterReturn] = [Infinity, CALLBACKS_EACH_SIDE];
    }

    finish = () => {
      finish = undefined;
      cancelAnimationFrame(request);
      document.removeEventListener("visibilitychange", onVisibility);
      button.textContent = label;
      figure.wasm.type_into(figure.index, 0, trace.slice(-2 * CALLBACKS_EACH_SIDE - 1).join(" "));
      figure.edited();
      status.textContent = recorded;
    };
    button.textContent = stop;
    status.textContent = recording;
    document.addEventListener("visibilitychange", onVisibility);
    request = requestAnimationFrame(record);
  });

  figure.followers.push(() => {
    if (!finish) figure.element.querySelector("[data-record-status]")?.replaceChildren();
  });
}
