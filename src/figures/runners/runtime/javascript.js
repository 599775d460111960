// The runner of JavaScript, in the build and in the page alike. Takes a function and its arguments, and gives its answer
// or its trace.

import { LIMITS } from "./limits.js";
import { callScript, stopOf } from "./script.js";
import { IDLE, Recording } from "./trace.js";
import { fromWire, toWire } from "./values.js";

/** @import { Outcome, ScriptFunction } from "./script.js" */
/** @import { Reads, Wire } from "./values.js" */

/**
 * @param {ScriptFunction} definition
 * @param {Wire[]} given
 * @param {Reads} reads
 */
export function call(definition, given, reads) {
  /** @type {Outcome} */
  const outcome = { steps: 0 };
  callScript(definition, given.map(fromWire), outcome, LIMITS.steps);
  const { steps, stop, result } = outcome;
  try {
    return stop ? { steps, stop } : { steps, value: toWire(result, reads) };
  } catch (error) {
    return { steps, stop: stopOf(error) };
  }
}

/**
 * @param {ScriptFunction} definition
 * @param {Wire[]} given
 * @param {number} part
 */
export function trace(definition, given, part) {
  const recording = new Recording();
  callScript(definition, given.map(fromWire), { steps: 0 }, LIMITS.steps, (file) => (file === part ? recording.top : IDLE));
  return `${recording}`;
}
