// `structuredClone`, for the build. A browser has its own.

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/** @param {unknown} value */
export function structuredClone(value) {
  return clone(value, new Map());
}

/** @type {(value: any, copies: Map<object, unknown>) => any} */
function clone(value, copies) {
  const isOpaque = [WeakMap, WeakSet, WeakRef, Promise].some((kind) => value instanceof kind);
  if (typeof value === "function" || typeof value === "symbol" || isOpaque) {
    throw new DOMException("this value could not be cloned", "DataCloneError");
  }
  if (value !== Object(value)) return value;
  if (copies.has(value)) return copies.get(value);
  const whole = withoutParts(value, copies);
  const copy = whole ?? (value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? new Array(value.length) : {});
  copies.set(value, copy);
  if (value instanceof Map) value.forEach((item, key) => copy.set(clone(key, copies), clone(item, copies)));
  else if (value instanceof Set) value.forEach((item) => copy.add(clone(item, copies)));
  else if (!whole) {
    for (const key of Object.keys(value)) {
      Object.defineProperty(copy, key, { value: clone(value[key], copies), writable: true, enumerable: true, configurable: true });
    }
  }
  return copy;
}

/** A copy of an object that holds no other values. @type {(value: any, copies: Map<object, unknown>) => any} */
function withoutParts(value, copies) {
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Error) return new (ERRORS.find((kind) => kind.name === value.name) ?? Error)(value.message);
  if (value instanceof DataView) return new DataView(clone(value.buffer, copies), value.byteOffset, value.byteLength);
  if (ArrayBuffer.isView(value)) {
    const kind = Reflect.get(globalThis, Reflect.get(value, Symbol.toStringTag));
    return new kind(clone(value.buffer, copies), value.byteOffset, Reflect.get(value, "length"));
  }
  return [Number, String, Boolean, BigInt].some((kind) => value instanceof kind) ? Object(value.valueOf()) : undefined;
}
