// The runner of JavaScript, in the build and in the page alike. Takes a function and its arguments, and gives its answer
// or its trace.

import { callScript } from "./script.js";
import { IDLE, Recording } from "./trace.js";
import { fromWire, toWire } from "./values.js";

/** @import { ScriptFunction } from "./script.js" */
/** @import { Reads, Wire } from "./values.js" */

/**
 * @param {ScriptFunction} definition
 * @param {Wire[]} given
 * @param {Reads} reads
 */
export function call(definition, given, reads) {
  const { steps, stop, result } = callScript(definition, (find) => toWire(find()(...given.map(fromWire)), reads), () => IDLE);
  return stop ? { steps, stop } : { steps, value: result };
}

/** Loads the files, and calls nothing. @param {ScriptFunction} definition */
export function load(definition) {
  return callScript(definition, () => {}, () => IDLE);
}

/**
 * @param {ScriptFunction} definition
 * @param {Wire[]} given
 * @param {number} part
 */
export function trace(definition, given, part) {
  const recording = new Recording();
  callScript(definition, (find) => find()(...given.map(fromWire)), (file) => (file === part ? recording.top : IDLE));
  return `${recording}`;
}
