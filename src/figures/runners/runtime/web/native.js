// Asks the builder (`web.rs`) for what a crate does better than a script.

/* global kaisetsuNative */

/** @type {(name: string, text: unknown, ...more: unknown[]) => any} */
export function native(name, text, ...more) {
  const clean = (/** @type {any} */ it) => (it?.toWellFormed?.() ?? it);
  return JSON.parse(kaisetsuNative(JSON.stringify({ [name]: [`${text}`, ...more].map(clean) })));
}
