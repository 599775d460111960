// The author's functions on a page, and the places in formulas that call them. The page's script fills these tables.
// Values come and go in the form that `values.js` gives, and no call depends on another.

import { pack, unpack } from "./packed.js";

/** @import { Reads, Wire } from "./values.js" */

/** @typedef {{ steps: number, value?: Wire, stop?: { kind: string, message: string } }} Answer */
/**
 * @typedef {object} Runner
 * @property {(definition: any, given: Wire[], reads: Reads) => Answer} call
 * @property {(definition: any, given: Wire[], part: number) => string | undefined} trace
 * @property {(definition: any, given: Wire[], part?: number) => Promise<void> | undefined} [lacks] Only one that looks
 *   its answers up has this, and that needs no worker. It gives a promise if they have yet to be loaded.
 */

export const [DONE, FAILED, ENDLESS, PENDING] = [0, 1, 2, 3];
/** What a call counts as in a calculator's operations, as in `library.rs`: a fixed part, and one for every few steps. */
const [WORK_PER_CALL, STEPS_PER_WORK] = [100, 4];
const [MOST_REMEMBERED, MOST_REMEMBERED_BYTES] = [20_000, 20_000_000];

export const tables = {
  /** By the name of its file. @type {Record<string, Runner>} */
  runners: {},
  /** @type {{ runner: string, definition: unknown }[]} */
  functions: [],
  /** @type {{ function: number, reads: Reads }[]} */
  sites: [],
};

/** @param {number} site */
export function functionAt(site) {
  const { runner, definition } = tables.functions[tables.sites[site].function];
  return { runner: tables.runners[runner], definition };
}

/** Equal for two calls that must give the same reply. @type {(site: number, bytes: Uint8Array) => string} */
export const keyOf = (site, bytes) => `${JSON.stringify(tables.sites[site])}${bytes}`;

/**
 * Makes a call for the wasm. Gives a status, the work, and the value or the message.
 * @type {(site: number, bytes: Uint8Array) => Uint8Array}
 */
export function reply(site, bytes) {
  const { runner, definition } = functionAt(site);
  const { steps, value = null, stop } = runner.call(definition, unpack(bytes), tables.sites[site].reads);
  const status = stop ? (stop.kind === "endless" ? ENDLESS : FAILED) : DONE;
  return pack(status, WORK_PER_CALL + Math.floor(steps / STEPS_PER_WORK), stop ? stop.message : value);
}

/** Replies are remembered, since a plot repeats its calls when another control moves. @param {Map<string, Uint8Array>} replies */
export function isFull(replies) {
  let bytes = 0;
  for (const each of replies.values()) bytes += each.length;
  return replies.size > MOST_REMEMBERED || bytes > MOST_REMEMBERED_BYTES;
}
