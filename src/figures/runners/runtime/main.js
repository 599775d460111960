// Calls the author's functions for the calculators of a page. The builder runs this same script.
//
// The page's script fills `functions` and `sites`. Each call loads its files afresh, so none depends on another.

import { LIMITS } from "./limits.js";
import { callScript, stopOf } from "./script.js";
import { IDLE, Recording } from "./trace.js";
import { isArray, numberOf, partOf, Stop, textOf } from "./values.js";
import { callWasm } from "./wasm.js";

/** @import { Outcome, ScriptFunction } from "./script.js" */
/** @import { WasmFunction } from "./wasm.js" */

/** @typedef {{ function: number, arity: number, path: (string | null)[], columns: string[][] | null }} Site */

/** What a call counts as in a calculator's operations: a fixed part, and one for every few steps. */
const [WORK_PER_CALL, STEPS_PER_WORK] = [100, 4];
/** Results are remembered, since a plot repeats a call for each of its lines, and when another control moves. */
const MOST_REMEMBERED = 2000;

/** @type {Map<string, Outcome>} */
const remembered = new Map();
/** @type {Stop | undefined} */
let latestStop;

/**
 * @param {Site} site
 * @param {number[]} numbers
 */
function outcomeOf(site, numbers) {
  const [definition, given] = [runtime.functions[site.function], numbers.slice(0, site.arity)];
  const key = `${site.function} ${given}`;
  const known = remembered.get(key);
  if (known) return known;
  /** @type {Outcome} */
  const outcome = { steps: 0 };
  try {
    if ("modules" in definition) callScript(definition, given, outcome, LIMITS.steps);
    else outcome.result = callWasm(definition, site.function, given, outcome);
  } catch (error) {
    outcome.stop = stopOf(error);
  }
  // A call of many steps may have made a large result, so few of those are kept.
  if (remembered.size >= MOST_REMEMBERED || outcome.steps > LIMITS.steps / 100) remembered.clear();
  remembered.set(key, outcome);
  return outcome;
}

/**
 * @param {unknown} result
 * @param {Site} site
 * @param {number[]} indexes
 */
function numbersOf(result, { path, columns }, indexes) {
  const part = partOf(result, path, indexes);
  if (!columns) return [numberOf(part)];
  if (!isArray(part)) throw new Stop("mismatch", `gives ${textOf(part)}, which is not an array`);
  if (part.length > LIMITS.rows) throw new Stop("mismatch", `gives ${part.length} rows, and the limit is ${LIMITS.rows}`);
  return Array.from(part, (row, index) => [index, ...columns.map((column) => numberOf(partOf(row, column, [])))]).flat();
}

const runtime = {
  /** @type {(ScriptFunction | WasmFunction)[]} */
  functions: [],
  /** @type {Site[]} */
  sites: [],
  /** While this is set, each call is added to it. @type {[number, number[]][] | undefined} */
  calls: undefined,

  /**
   * Gives a status (0 done, 1 failed, 2 stopped for its steps), the work, and then the numbers.
   * @param {number} siteIndex
   * @param {Iterable<number>} given
   */
  call(siteIndex, given) {
    const [site, numbers] = [runtime.sites[siteIndex], [...given]];
    runtime.calls?.push([siteIndex, numbers]);
    const { result, stop, steps } = outcomeOf(site, numbers);
    const work = WORK_PER_CALL + Math.floor(steps / STEPS_PER_WORK);
    try {
      if (stop) throw stop;
      return [0, work].concat(numbersOf(result, site, numbers.slice(site.arity)));
    } catch (error) {
      latestStop = stopOf(error);
      return [latestStop.kind === "endless" ? 2 : 1, work];
    }
  },

  failure: () => latestStop?.message ?? "",
  failureAsJson: () => JSON.stringify(latestStop ?? {}),

  /**
   * @param {number} siteIndex
   * @param {number[]} numbers
   * @param {number | string} part
   */
  trace(siteIndex, numbers, part) {
    const [site, recording] = [runtime.sites[siteIndex], new Recording()];
    const definition = /** @type {ScriptFunction} */ (runtime.functions[site.function]);
    const top = (/** @type {number} */ file) => (file === Number(part) ? recording.top : IDLE);
    callScript(definition, numbers.slice(0, site.arity), { steps: 0 }, LIMITS.steps, top);
    return `${recording}`;
  },
};

Object.assign(globalThis, { kaisetsuCode: runtime });
