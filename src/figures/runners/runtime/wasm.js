// Calls an export of a wasm module, as `wasm/runner.rs` does in the builder. The builder has given the module a
// counter of steps, which traps at zero.

import { LIMITS } from "./limits.js";
import { fromWire, toWire } from "./values.js";

/**
 * @typedef {object} WasmFunction
 * @property {string} bytes The module, as base64.
 * @property {string} name
 * @property {string[]} parameters `i32`, `i64`, `f32` or `f64`.
 * @property {"signed" | "unsigned" | "numbersToJson" | { values: number }} passing See `Passing` in `wasm/module.rs`.
 * @property {string[]} results
 * @property {WebAssembly.Module} [compiled]
 */

/**
 * @param {WasmFunction} definition
 * @param {any[]} given
 */
export function call(definition, given) {
  const { results, text, steps, trap } = run(definition, given, -1, LIMITS.wasmSteps);
  const work = { steps: 2 * steps };
  if (trap && steps === LIMITS.wasmSteps) return { ...work, stop: { kind: "endless", message: "" } };
  if (trap) return { ...work, stop: { kind: "thrown", message: text || trap } };
  if (text) return { ...work, value: JSON.parse(text) };
  const numbers = results.map((result, index) => {
    const type = definition.results[index];
    return definition.passing === "unsigned" && type[0] === "i" ? BigInt.asUintN(Number(type.slice(1)), BigInt(result)) : result;
  });
  return { ...work, value: toWire(numbers.length > 1 ? numbers : numbers[0]) };
}

/**
 * @param {WasmFunction} definition
 * @param {any[]} given
 * @param {number} part
 */
export function trace(definition, given, part) {
  const { text } = run(definition, given, part, LIMITS.tracedWasmSteps);
  // The glue closes the list, unless the call was stopped.
  return text.endsWith("\n]") ? text : text.startsWith("[") ? `${text}["cut"]]` : "[]";
}

/**
 * @param {WasmFunction} definition
 * @param {any[]} given
 * @param {number} traced The number of the file to trace, or -1.
 * @param {number} mostSteps
 */
function run(definition, given, traced, mostSteps) {
  const { name, passing } = definition;
  definition.compiled ??= new WebAssembly.Module(Uint8Array.from(atob(definition.bytes), (byte) => byte.charCodeAt(0)));
  // A new instance, so that each call starts from the module's first state.
  const exports = /** @type {any} */ (new WebAssembly.Instance(definition.compiled).exports);
  /** @type {{ results: (number | bigint)[], text: string, steps: number, trap?: string }} */
  const outcome = { results: [], text: "", steps: 0 };
  exports.kaisetsu_steps.value = mostSteps;
  try {
    exports._initialize?.();
    if (typeof passing === "object") {
      const bytes = given.flatMap(encoded);
      const start = exports.kaisetsu_room(bytes.length);
      new Uint8Array(exports.memory.buffer).set(bytes, start);
      exports[name](start, bytes.length, traced);
    } else {
      outcome.results = [exports[name](...given.map((wire, index) => numberFor(definition, wire, index))) ?? []].flat();
    }
  } catch (error) {
    outcome.trap = /** @type {Error} */ (error).message;
  }
  outcome.steps = mostSteps - exports.kaisetsu_steps.value;
  exports.kaisetsu_steps.value = mostSteps;
  if (passing !== "signed" && passing !== "unsigned") {
    outcome.text = new TextDecoder().decode(new Uint8Array(exports.memory.buffer, exports.kaisetsu_text(), exports.kaisetsu_length()));
  }
  return outcome;
}

/**
 * @param {WasmFunction} definition
 * @param {any} wire
 * @param {number} index
 */
function numberFor({ parameters, passing }, wire, index) {
  const [type, value, isUnsigned] = [parameters[index], /** @type {any} */ (fromWire(wire)), passing === "unsigned"];
  const isNumber = ["number", "bigint", "boolean"].includes(typeof value);
  if (type[0] === "f" && isNumber) return Number(value);
  const whole = isNumber && Number.isInteger(Number(value)) ? BigInt(value) : undefined;
  if (whole !== undefined && whole === BigInt[isUnsigned ? "asUintN" : "asIntN"](Number(type.slice(1)), whole)) {
    return type === "i64" ? whole : Number(whole);
  }
  const wanted = type[0] === "f" ? "a number" : `a whole number that fits ${isUnsigned ? "u" : "i"}${type.slice(1)}`;
  throw new Error(`argument ${index + 1} must be ${wanted}, not ${value}`);
}

/**
 * The bytes that `wasm/arguments.rs` describes.
 * @param {any} wire
 * @returns {number[]}
 */
function encoded(wire) {
  /** @type {(kind: number, head: { buffer: ArrayBufferLike }, rest?: Iterable<number>) => number[]} */
  const bytes = (kind, head, rest = []) => [kind, ...new Uint8Array(head.buffer), ...rest];
  if (wire === null) return [0];
  if (typeof wire === "string") {
    const text = new TextEncoder().encode(wire);
    return bytes(3, Uint32Array.of(text.length), text);
  }
  if (Array.isArray(wire)) return bytes(4, Uint32Array.of(wire.length), wire.flatMap(encoded));
  if (typeof wire !== "object" || "$number" in wire) return bytes(1, Float64Array.of(Number(wire.$number ?? wire)));
  if ("$int" in wire) return bytes(2, BigInt64Array.of(BigInt(wire.$int), BigInt(wire.$int) >> 64n));
  const fields = wire.$record ?? Object.entries(wire);
  return bytes(5, Uint32Array.of(fields.length), fields.flat().flatMap(encoded));
}
