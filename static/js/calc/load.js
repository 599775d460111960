// Fetches and starts the wasm that computes the page's calculators. Its addresses come from the script's own tag:
// `data-wasm` for a page on a server, and `data-wasm-script` for one that was opened from the disk.

import { wasm_bindgen } from "../../wasm/calc.js";
import { wasmBytes } from "./bytes.js";

/**
 * @typedef {object} CodeOnPage
 * @property {(setup: object) => void} connect
 * @property {() => boolean} isWaiting Whether the update in hand has made a call that has no reply yet.
 * @property {(figure: number, texts: () => string[], update: () => void) => Promise<void>} untilAnswered
 */

/** The page's script of code, if it has one (`src/figures/runners/runtime/page.js`). @type {CodeOnPage | undefined} */
export let code;

/**
 * @param {DOMStringMap} urls
 * @param {() => object} definitions Gives those of the figures and spans, for the worker that runs the author's code.
 */
export async function loadWasm(urls, definitions) {
  // The wasm may call the author's `[code]`, whose script comes later in the page. That has run by this event.
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
  const wasm = await wasmBytes(urls, "kaisetsuWasm");
  await wasm_bindgen({ module_or_path: wasm });
  await parsed;
  code = Reflect.get(globalThis, "kaisetsuCode");
  code?.connect({ wasm, ...definitions() });
  return new wasm_bindgen.Page(Boolean(code));
}
