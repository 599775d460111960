// The JSON form of numbers and records, as `calc/src/value/wire.rs` describes it.

/** @param {number | bigint} number */
export function numberToWire(number) {
  if (Math.abs(Number(number)) <= Number.MAX_SAFE_INTEGER) return Number(number);
  return typeof number === "bigint" ? { $int: String(number) } : { $number: String(number) };
}

/** @param {[string, unknown][]} fields */
export function recordToWire(fields) {
  return fields.some(([key]) => /^[\d$]/.test(key)) ? { $record: fields } : Object.fromEntries(fields);
}

/**
 * @param {any} record
 * @returns {[string, any][]}
 */
export function fieldsOf(record) {
  return record.$record ?? Object.entries(record);
}
