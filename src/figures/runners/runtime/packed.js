// Turns values into the bytes that the calculators' wasm reads, and back. A JSON parser would make that wasm much larger.
//
// The format is postcard's for `Value` in `calc/src/value/kinds.rs`: the number of the variant, and then what it holds.

import { fieldsOf, numberToWire, recordToWire } from "./wire.js";

/** @import { Wire } from "./values.js" */

const [NOTHING, BOOLEAN, NUMBER, INTEGER, TEXT, LIST, RECORD] = [0, 1, 2, 3, 4, 5, 6];
const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);

/**
 * The reply to a call: two counts and a value.
 * @param {number} status
 * @param {number} work
 * @param {Wire} result
 */
export function pack(status, work, result) {
  /** @type {number[]} */
  const bytes = [];
  const count = (/** @type {number | bigint} */ whole) => {
    let rest = BigInt(whole);
    for (; rest > 127; rest >>= 7n) bytes.push(Number(rest & 127n) + 128);
    bytes.push(Number(rest));
  };
  const text = (/** @type {string} */ string) => {
    const encoded = new TextEncoder().encode(string);
    count(encoded.length);
    for (const byte of encoded) bytes.push(byte);
  };
  const value = (/** @type {Wire} */ wire) => {
    if (wire === null) bytes.push(NOTHING);
    else if (typeof wire === "boolean") bytes.push(BOOLEAN, Number(wire));
    else if (typeof wire === "string") {
      bytes.push(TEXT);
      text(wire);
    } else if (wire.$int) {
      const whole = BigInt(wire.$int);
      bytes.push(INTEGER);
      count(whole < 0 ? ~(whole * 2n) : whole * 2n);
    } else if (typeof wire === "number" || wire.$number) {
      float[0] = Number(wire.$number ?? wire);
      bytes.push(NUMBER, ...floatBytes);
    } else {
      const isList = Array.isArray(wire);
      const items = isList ? wire : fieldsOf(wire);
      bytes.push(isList ? LIST : RECORD);
      count(items.length);
      for (const item of items) {
        if (!isList) text(item[0]);
        value(isList ? item : item[1]);
      }
    }
  };
  count(status);
  count(work);
  value(result);
  return Uint8Array.from(bytes);
}

/**
 * The arguments of a call.
 * @param {Uint8Array} bytes
 * @returns {Wire[]}
 */
export function unpack(bytes) {
  let at = 0;
  /** @returns {bigint} */
  const count = () => (bytes[at] > 127 ? BigInt(bytes[at++] - 128) + (count() << 7n) : BigInt(bytes[at++]));
  const take = (/** @type {number} */ length) => bytes.subarray(at, (at += length));
  const text = () => new TextDecoder("utf-8", { ignoreBOM: true }).decode(take(Number(count())));
  const many = (/** @type {() => any} */ read) => Array.from({ length: Number(count()) }, read);
  /** @returns {Wire} */
  const value = () => {
    const variant = bytes[at++];
    if (variant === BOOLEAN) return bytes[at++] > 0;
    if (variant === TEXT) return text();
    if (variant === LIST) return many(value);
    if (variant === RECORD) return recordToWire(many(() => [text(), value()]));
    if (variant === INTEGER) {
      const folded = count();
      return { $int: String(folded % 2n ? ~(folded / 2n) : folded / 2n) };
    }
    if (variant === NOTHING) return null;
    floatBytes.set(take(8));
    return numberToWire(float[0]);
  };
  return many(value);
}
