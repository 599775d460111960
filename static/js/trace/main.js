// Brings traced excerpts to life. The page's HTML already shows the whole call for the figure's defaults. When the
// reader moves a control, the code is run again, and the wasm says what each step of that run looks like.

import { FILES, wasm_bindgen } from "../../wasm/trace.js";
import { wasmBytes } from "../calc/bytes.js";
import { findAll } from "../calc/dom.js";
import { callBehind, eventsOf } from "./call.js";
import { Listing } from "./listing.js";
import { Stepper } from "./stepper.js";

/** @import { CodeCall, TraceDefinition } from "./code.js" */
/** @import { Viewer } from "../../wasm/trace.js" */

const [wasm, wasmScript] = FILES.map((name) => new URL(name, /** @type {HTMLScriptElement} */ (document.currentScript).src).href);
const started = wasmBytes({ wasm, wasmScript }, "kaisetsuTraceWasm").then((bytes) => wasm_bindgen({ module_or_path: bytes }));

/** @param {HTMLElement} element */
function wakeTrace(element) {
  /** @type {TraceDefinition} */
  const definition = JSON.parse(element.dataset.trace ?? "");
  /** @type {Viewer | undefined} */
  let viewer;
  /** @type {string | undefined} */
  let latest;
  const listing = new Listing(element);
  const stepper = new Stepper(element, (step) => {
    listing.show(step);
    return listing.reveal();
  });

  const follow = async (/** @type {CodeCall | undefined} */ call) => {
    const key = JSON.stringify(call ?? null);
    if (key === latest) return;
    latest = key;
    const [events] = await Promise.all([eventsOf(definition, call), started]);
    if (key !== latest) return;
    const subject = JSON.stringify(definition.subject);
    viewer?.free();
    viewer = /** @type {Viewer} */ (wasm_bindgen.Viewer.open(subject, events) ?? wasm_bindgen.Viewer.open(subject, "[]"));
    listing.viewer = viewer;
    listing.show(stepper.follow(viewer));
    stepper.describe();
  };
  follow(definition.call);
  document.addEventListener("kaisetsu:figure", (event) => {
    const { index, workOut } = /** @type {CustomEvent} */ (event).detail;
    if (index === definition.figure) follow(callBehind(definition, workOut));
  });
}

findAll(document, ".excerpt[data-trace]").forEach(wakeTrace);
