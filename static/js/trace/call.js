// Finds the call that an excerpt traces for the reader's inputs, and asks the page's script of code for its events.

/** @import { CodeCall, CodeRuntime, TraceDefinition } from "./code.js" */

/** The page's script of code, which loads before this one, leaves it here. @type {CodeRuntime} */
const kaisetsuCode = Reflect.get(globalThis, "kaisetsuCode");

/**
 * With `trace=backoff.wait`, the figure works out `wait` once more while its calls of the author's code are noted. Of
 * those that can run the excerpt's lines, the last is taken.
 * @param {TraceDefinition} definition
 * @param {(slot: number) => void} workOut
 */
export function callBehind({ slot, parts }, workOut) {
  /** @type {CodeCall[]} */
  const calls = (kaisetsuCode.calls = []);
  workOut(slot);
  kaisetsuCode.calls = undefined;
  return calls.findLast(([site]) => kaisetsuCode.sites[site].function in parts);
}

/**
 * @param {TraceDefinition} definition
 * @param {CodeCall} [call]
 */
export async function eventsOf(definition, call) {
  return (call && (await kaisetsuCode.trace(...call, definition.parts[kaisetsuCode.sites[call[0]].function], definition))) ?? "[]";
}
