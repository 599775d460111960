// Takes a value of the author's code, and returns a short text for a reader. It runs none of the value's getters or methods.

const SHOWN_ITEMS = 4;
const SHOWN_CHARACTERS = 20;

/**
 * @param {any} value
 * @param {number} [depth] How many objects it is inside.
 * @returns {string}
 */
export function textOf(value, depth = 0) {
  if (typeof value === "number") {
    return String(Math.abs(value) >= 1e4 ? Math.round(value * 10) / 10 : Number(value.toPrecision(5)));
  }
  if (typeof value === "string") {
    return JSON.stringify(value.length > SHOWN_CHARACTERS ? `${[...value.slice(0, 40)].slice(0, SHOWN_CHARACTERS).join("")}…` : value);
  }
  if (typeof value === "function") return "ƒ";
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Map || value instanceof Set) return `${value instanceof Map ? "Map" : "Set"}(${value.size})`;
  const isList = isArray(value);
  if (depth > 1) return isList ? "[…]" : "{…}";
  const keys = isList ? Array.from({ length: Math.min(value.length, SHOWN_ITEMS + 1) }, (_, index) => index) : Object.keys(value);
  const items = keys.slice(0, SHOWN_ITEMS).map((key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return (isList ? "" : `${key}: `) + (property?.get ? "…" : textOf(property?.value, depth + 1));
  });
  if (keys.length > SHOWN_ITEMS) items.push("…");
  return isList ? `[${items.join(", ")}]` : `{${items.join(", ")}}`;
}

/**
 * @param {any} value
 * @returns {value is any[]}
 */
export function isArray(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Why a call has no number. It is thrown through the author's code, and still counts if that code catches it. */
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
    /** The top-level statement that was running, if the files were still loading. @type {number | undefined} */
    this.loading = undefined;
  }
}

/**
 * The part of a result that a formula asks for.
 * @param {any} result
 * @param {(string | null)[]} path `null` stands for the next of `indexes`.
 * @param {number[]} indexes
 */
export function partOf(result, path, indexes) {
  let next = 0;
  return path.reduce((whole, step) => {
    const key = step ?? indexes[next++];
    if (whole?.[key] !== undefined) return whole[key];
    throw new Stop("mismatch", `gives ${textOf(whole)}, which has no ${step === null ? `item ${key}` : `\`${key}\``}`);
  }, result);
}

/** @param {unknown} value */
export function numberOf(value) {
  const isExact = typeof value !== "bigint" || BigInt(Number(value)) === value;
  if (["number", "boolean", "bigint"].includes(typeof value) && isExact) return Number(value);
  throw new Stop("mismatch", `gives ${textOf(value)}, which is ${isExact ? "not a number" : "too large to keep all its digits"}`);
}
