// Turns values of the author's JavaScript into the JSON form that a figure takes, and back.

import { LIMITS } from "./limits.js";
import { fieldsOf, numberToWire, recordToWire } from "./wire.js";

/** @typedef {any} Wire A value as JSON. See `calc/src/value/wire.rs`. */
/** @typedef {(string | null)[][]} Reads The way to each part of a result that is read. `null` is any item. */

/** The builder's reader of JSON stops not far beyond this. */
const MOST_DEPTH = 100;

/**
 * A short text for a message.
 * @param {unknown} value
 */
export function textOf(value) {
  return (typeof value === "function" ? "a function" : JSON.stringify(toWire(value))).slice(0, 200);
}

/** Why a call has no value. It is thrown through the author's code, and still counts if that code catches it. */
export class Stop {
  /**
   * @param {"thrown" | "missing" | "endless" | "mismatch"} kind
   * @param {string} message
   */
  constructor(kind, message) {
    this.kind = kind;
    this.message = message;
    /** The statement that was running. @type {number | undefined} */
    this.position = undefined;
    /** The index of the top-level statement that was running, if the files were still loading. @type {number | undefined} */
    this.loading = undefined;
  }
}

/**
 * @param {Wire} wire
 * @returns {unknown}
 */
export function fromWire(wire) {
  if (typeof wire !== "object" || wire === null) return wire;
  if (Array.isArray(wire)) return wire.map(fromWire);
  if (wire.$int) return BigInt(wire.$int);
  if (wire.$number) return Number(wire.$number);
  return Object.fromEntries(fieldsOf(wire).map(([key, value]) => [key, fromWire(value)]));
}

/**
 * A map becomes a record, and a set, a typed array or an iterator a list. Of an object, only the parts in `reads` are
 * taken, and those may be getters of its class.
 * @param {unknown} result
 * @param {Reads} [reads] With none, the whole result.
 * @returns {Wire}
 */
export function toWire(result, reads = []) {
  let count = 0;
  /** The objects around the one at hand. @type {unknown[]} */
  const outer = [];
  const refuse = (/** @type {string} */ what) => {
    throw new Stop("mismatch", `gives ${what}`);
  };
  // Half of a pair of surrogates is no text.
  const whole = (/** @type {string} */ text) => text.replace(/\p{Cs}/gu, "\ufffd");

  /** @type {(value: any, paths: Reads) => Wire} */
  const convert = (value, paths) => {
    if (++count > LIMITS.inResult) refuse(`over ${LIMITS.inResult} items`);
    if (typeof value === "bigint" && BigInt.asIntN(127, value) !== value) refuse("an integer that is too large to keep all its digits");
    if (typeof value === "number" || typeof value === "bigint") return numberToWire(value);
    if (typeof value === "boolean" || value === undefined || value === null) return value ?? null;
    if (typeof value === "string" || typeof value === "symbol" || value instanceof RegExp) return whole(String(value));
    if (typeof value === "function") return outer.length ? "ƒ" : refuse("a function");
    if (typeof value.then === "function") refuse("a promise, and a figure cannot wait");
    const isWhole = paths.length === 0 || paths.some((path) => path.length === 0);
    if (isWhole && outer.includes(value)) return "↻";
    if (outer.push(value) > MOST_DEPTH) refuse(`a value that is nested over ${MOST_DEPTH} deep`);
    const wire = partsOf(value, paths.filter((path) => path.length > 0), isWhole);
    outer.pop();
    return wire;
  };

  /** @type {(value: any, paths: Reads, isWhole: boolean) => Wire} */
  const partsOf = (value, paths, isWhole) => {
    const keys = paths.flatMap(([key]) => (key !== null && key in value && !(value instanceof Map && value.has(key)) ? key : []));
    const isPicked = !isWhole && keys.length === paths.length;
    const below = (/** @type {string} */ key) => paths.flatMap(([first, ...rest]) => (first === key ? [rest] : []));
    if (value instanceof ArrayBuffer) value = new Uint8Array(value);
    if (!isPicked && Symbol.iterator in value && !(value instanceof Map)) {
      const inner = paths.flatMap(([first, ...rest]) => (first === null ? [rest] : first === "length" ? [] : [[]]));
      return Array.from(value, (item) => convert(item, isWhole ? [[], ...inner] : inner));
    }
    const own = isPicked ? [] : value instanceof Map ? [...value] : Object.entries(value);
    const keyOf = (/** @type {unknown} */ key) => whole(key instanceof Object ? JSON.stringify(convert(key, [])) : String(key));
    /** @type {[string, unknown][]} */
    const fields = own.flatMap(([key, field]) => (typeof field === "function" ? [] : [[keyOf(key), field]]));
    for (const key of new Set(keys)) if (fields.every(([known]) => known !== key)) fields.push([key, value[key]]);
    return recordToWire(fields.map(([key, field]) => [key, convert(field, isPicked ? below(key) : [[], ...below(key)])]));
  };
  return convert(result, reads);
}
