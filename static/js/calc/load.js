// The script tag's `data-wasm` URLs in; a running wasm out.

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
  // The script of the author's code is deferred too, and comes later in the page.
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
  await wasm_bindgen({ module_or_path: await wasmBytes(urls) });
  await parsed;
  return new wasm_bindgen.Page("kaisetsuCode" in globalThis);
}
