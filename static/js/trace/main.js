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
/** @type {Promise<unknown> | undefined} */
let started;
const start = () => (started ??= wasmBytes({ wasm, wasmScript }, "kaisetsuTraceWasm").then((bytes) => wasm_bindgen({ module_or_path: bytes })));

class TracedExcerpt {
  /** @type {Viewer | undefined} */
  #viewer;
  /** The call that is shown or on its way, as JSON. Until the reader comes near there is none, and no wasm is loaded. @type {string | undefined} */
  #asked;

  /** @param {HTMLElement} element */
  constructor(element) {
    /** @type {TraceDefinition} */
    this.definition = JSON.parse(element.dataset.trace ?? "");
    const wake = () => this.#asked ?? this.#follow(this.definition.call);
    this.listing = new Listing(element);
    this.stepper = new Stepper(element, (step) => {
      wake();
      this.listing.show(step);
      return this.listing.reveal();
    });
    new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && wake(), { rootMargin: "100%" }).observe(element);
    document.addEventListener("kaisetsu:figure", (event) => {
      const { index, workOut } = /** @type {CustomEvent} */ (event).detail;
      if (index === this.definition.figure) this.#update(callBehind(this.definition, workOut));
    });
  }

  /** @param {CodeCall} [call] */
  #update(call) {
    if (JSON.stringify(call ?? null) !== (this.#asked ?? JSON.stringify(this.definition.call))) this.#follow(call);
  }

  /** @param {CodeCall} [call] */
  async #follow(call) {
    const asked = (this.#asked = JSON.stringify(call ?? null));
    const [events] = await Promise.all([eventsOf(this.definition, call), start()]);
    if (asked !== this.#asked) return;
    const open = (/** @type {string} */ trace) => wasm_bindgen.Viewer.open(JSON.stringify(this.definition.subject), trace);
    this.#viewer?.free();
    this.listing.viewer = this.#viewer = /** @type {Viewer} */ (open(events) ?? open("[]"));
    this.listing.show(this.stepper.follow(this.#viewer));
    this.stepper.describe();
  }
}

for (const excerpt of findAll(document, ".excerpt[data-trace]")) new TracedExcerpt(excerpt);
