// Calls an export of a wasm module. The builder has given the module a counter of steps, which traps at zero.

import { LIMITS } from "./limits.js";
import { fromWire, Stop, toWire } from "./values.js";

/**
 * @typedef {object} WasmFunction
 * @property {string} bytes The module, as base64.
 * @property {string} name
 * @property {string[]} parameters `i32`, `i64`, `f32` or `f64`.
 * @property {string[]} results
 * @property {boolean} isUnsigned
 * @property {boolean} answersInText It leaves its result as JSON, or its panic's message, in its memory.
 * @property {WebAssembly.Module} [compiled]
 */

/** @typedef {{ results: [string, string][], text: string, stepsLeft: number, trap?: string }} WasmRun A result is a type and its digits. */

/**
 * @param {WasmFunction} definition
 * @param {unknown[]} given
 */
export function call(definition, given) {
  const meter = { steps: 0 };
  try {
    const value = toWire(callWasm(definition, given.map(fromWire).map(Number), meter));
    return { ...meter, value };
  } catch (stop) {
    return { ...meter, stop: /** @type {Stop} */ (stop) };
  }
}

/**
 * @param {WasmFunction} definition
 * @param {number[]} numbers
 * @param {{ steps: number }} meter
 */
function callWasm(definition, numbers, meter) {
  definition.parameters.forEach((type, place) => {
    const [value, half] = [numbers[place], type === "i32" ? 2 ** 31 : 2 ** 53];
    const most = type === "i32" && definition.isUnsigned ? 2 * half : half;
    if (type[0] === "i" && !(Number.isInteger(value) && value >= (definition.isUnsigned ? 0 : -half) && value < most)) {
      throw new Stop("thrown", `argument ${place + 1} must be a whole number that fits ${definition.isUnsigned ? "u" : "i"}${type.slice(1)}, not ${value}`);
    }
  });
  /** @type {WasmRun} */
  const run = runInBrowser(definition, numbers);
  meter.steps = 2 * (LIMITS.wasmSteps - run.stepsLeft);
  if (run.trap && run.stepsLeft === 0) throw new Stop("endless", "");
  if (run.trap) throw new Stop("thrown", run.text || run.trap);
  if (definition.answersInText) return JSON.parse(run.text, (_, value) => (value === null ? NaN : value));
  const results = run.results.map(([type, digits]) => {
    if (type[0] === "f") return Number(digits);
    return definition.isUnsigned ? BigInt.asUintN(Number(type.slice(1)), BigInt(digits)) : BigInt(digits);
  });
  return results.length > 1 ? results : results[0];
}

/**
 * What `Module::run` does in the builder.
 * @param {WasmFunction} definition
 * @param {number[]} numbers
 * @returns {WasmRun}
 */
function runInBrowser(definition, numbers) {
  definition.compiled ??= new WebAssembly.Module(Uint8Array.from(atob(definition.bytes), (byte) => byte.charCodeAt(0)));
  // A new instance, so that each call starts from the module's first state.
  const exports = /** @type {any} */ (new WebAssembly.Instance(definition.compiled).exports);
  /** @type {WasmRun} */
  const run = { results: [], text: "", stepsLeft: 0 };
  try {
    exports._initialize?.();
    const given = numbers.map((value, place) => (definition.parameters[place] === "i64" ? BigInt(value) : value));
    run.results = [exports[definition.name](...given) ?? []].flat().map((value, place) => [definition.results[place], String(value)]);
  } catch (error) {
    run.trap = /** @type {Error} */ (error).message;
  }
  run.stepsLeft = exports.kaisetsu_steps.value;
  if (definition.answersInText && run.stepsLeft > 0) {
    run.text = new TextDecoder().decode(new Uint8Array(exports.memory.buffer, exports.kaisetsu_text(), exports.kaisetsu_length()));
  }
  return run;
}
