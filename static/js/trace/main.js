// Brings traced excerpts to life. The page's HTML already shows the whole call for the figure's defaults. When the
// reader moves a control, the code is run again, and the wasm says what each step of that run looks like.

import { FILES, wasm_bindgen } from "../../wasm/trace.js";
import { wasmBytes } from "../calc/bytes.js";
import { findAll } from "../calc/dom.js";
import { callBehind, eventsOf } from "./call.js";
import { Stepper } from "./stepper.js";

/** @import { CodeCall, TraceDefinition } from "./code.js" */
/** @import { Viewer } from "../../wasm/trace.js" */

const [wasm, wasmScript] = FILES.map((name) => new URL(name, /** @type {HTMLScriptElement} */ (document.currentScript).src).href);
const started = wasmBytes({ wasm, wasmScript }, "kaisetsuTraceWasm").then((bytes) => wasm_bindgen({ module_or_path: bytes }));

/** @param {HTMLElement} element */
function wakeTrace(element) {
  /** @type {TraceDefinition} */
  const definition = JSON.parse(element.dataset.trace ?? "");
  /** The call that is shown or on its way, as JSON. */
  let asked = "";
  /** @type {Stepper | undefined} */
  let stepper;

  /** @param {CodeCall} [call] */
  async function follow(call) {
    const wanted = JSON.stringify(call ?? null);
    if (wanted === asked) return;
    asked = wanted;
    const [events] = await Promise.all([eventsOf(definition, call), started]);
    if (wanted !== asked) return;
    const open = (/** @type {string} */ trace) => wasm_bindgen.Viewer.open(JSON.stringify(definition.subject), trace);
    const viewer = /** @type {Viewer} */ (open(events) ?? open("[]"));
    if (stepper) return stepper.follow(viewer);
    stepper = new Stepper(element, viewer);
    element.dispatchEvent(new Event("kaisetsu:trace"));
  }

  document.addEventListener("kaisetsu:figure", (/** @type {any} */ { detail: { index, workOut } }) => {
    if (index === definition.figure) follow(callBehind(definition, workOut));
  });
  follow(definition.call);
}

findAll(document, ".excerpt[data-trace]").forEach(wakeTrace);
