// Fetches and starts the wasm that computes the page's calculators. Its addresses come from the script's own tag:
// `data-wasm` for a page on a server, and `data-wasm-script` for one that was opened from the disk.

import { wasm_bindgen } from "../../wasm/calc.js";

/** @param {string} base64 */
export function decodeBase64(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** @param {DOMStringMap} urls */
async function wasmBytes({ wasm = "", wasmScript = "" }) {
  if (location.protocol !== "file:") {
    const response = await fetch(wasm);
    if (!response.ok) throw new Error(`${wasm}: status ${response.status}`);
    return response.arrayBuffer();
  }
  // A page on disk may not fetch, but it may load a script.
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: wasmScript, onload, onerror }));
  });
  return decodeBase64(globalThis.kaisetsuWasm);
}

/** @param {DOMStringMap} urls */
export async function loadWasm(urls) {
  // The wasm may call the author's `[code]`, whose script comes later in the page. That has run by this event.
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
  await wasm_bindgen({ module_or_path: await wasmBytes(urls) });
  await parsed;
  return new wasm_bindgen.Page("kaisetsuCode" in globalThis);
}
