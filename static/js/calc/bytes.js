// Gets the bytes of a wasm file. It has two addresses: `wasm` for a page on a server, and `wasmScript` for one that
// was opened from the disk.

/** @param {string} base64 */
export function decodeBase64(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * @param {DOMStringMap} urls
 * @param {string} name The global in which the script leaves the wasm, as base64.
 */
export async function wasmBytes({ wasm = "", wasmScript = "" }, name) {
  if (location.protocol !== "file:") {
    const response = await fetch(wasm);
    if (!response.ok) throw new Error(`${wasm}: status ${response.status}`);
    return response.arrayBuffer();
  }
  // A page on disk may not fetch, but it may load a script.
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src: wasmScript, onload, onerror }));
  });
  return decodeBase64(Reflect.get(globalThis, name));
}
