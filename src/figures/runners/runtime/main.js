// Calls the author's functions for the calculators of a page. Values come and go in the form that `values.js` gives.
//
// The page's script fills `runners`, `functions` and `sites`. No call depends on another.

import { pack, unpack } from "./packed.js";

/** @import { Reads, Wire } from "./values.js" */

/** @typedef {{ steps: number, value?: Wire, stop?: { kind: string, message: string } }} Answer */
/**
 * @typedef {object} Runner
 * @property {(definition: any, given: Wire[], reads: Reads) => Answer} call
 * @property {(definition: any, given: Wire[], part: number) => string} trace
 */

/** What a call counts as in a calculator's operations, as in `library.rs`: a fixed part, and one for every few steps. */
const [WORK_PER_CALL, STEPS_PER_WORK] = [100, 4];
/** Answers are remembered, since a plot repeats a call for each of its lines, and when another control moves. */
const [MOST_REMEMBERED, MOST_REMEMBERED_BYTES] = [2000, 20_000_000];

/** @type {Map<string, Uint8Array>} */
const remembered = new Map();
let rememberedBytes = 0;

const runtime = {
  /** By the name of its file. @type {Record<string, Runner>} */
  runners: {},
  /** @type {{ runner: string, definition: unknown }[]} */
  functions: [],
  /** @type {{ function: number, reads: Reads }[]} */
  sites: [],
  /** While this is set, each call is added to it. @type {[number, Wire[]][] | undefined} */
  calls: undefined,

  /**
   * @param {number} site
   * @param {Wire[]} given
   */
  call(site, given) {
    const { runner, definition } = runtime.functions[runtime.sites[site].function];
    return runtime.runners[runner].call(definition, given, runtime.sites[site].reads);
  },

  /**
   * For the wasm. Gives a status (0 done, 1 failed, 2 stopped for its steps), the work, and the value or the message.
   * @param {number} site
   * @param {Uint8Array} bytes
   */
  callPacked(site, bytes) {
    const given = unpack(bytes);
    runtime.calls?.push([site, given]);
    const key = JSON.stringify([runtime.sites[site], given]);
    const known = remembered.get(key);
    if (known) return known;
    const { steps, value = null, stop } = runtime.call(site, given);
    const status = stop ? (stop.kind === "endless" ? 2 : 1) : 0;
    const reply = pack(status, WORK_PER_CALL + Math.floor(steps / STEPS_PER_WORK), stop ? stop.message : value);
    rememberedBytes += reply.length;
    if (remembered.size >= MOST_REMEMBERED || rememberedBytes > MOST_REMEMBERED_BYTES) {
      remembered.clear();
      rememberedBytes = reply.length;
    }
    remembered.set(key, reply);
    return reply;
  },

  /**
   * @param {number} site
   * @param {Wire[]} given
   * @param {number} part
   */
  trace(site, given, part) {
    const { runner, definition } = runtime.functions[runtime.sites[site].function];
    return runtime.runners[runner].trace(definition, given, part);
  },
};

Object.assign(globalThis, { kaisetsuCode: runtime });
