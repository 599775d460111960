// Takes a value of the author's code, and returns it as JSON in the format of `calc/src/trace`. It runs no method
// of the value, and no getter of a field.

/** What one snapshot keeps: items of a collection, characters of a text, values in all, and levels. */
const [MOST_ITEMS, MOST_CHARACTERS, MOST_VALUES, DEEPEST] = [1000, 2000, 5000, 24];

const quote = JSON.stringify;
const { findIndex, join } = Array.prototype;
const isNoPlainNumber = (/** @type {any} */ it) => typeof it !== "number" || it - it !== 0 || (it === 0 && 1 / it < 0);
const word = (/** @type {string} */ text) => `{"$":${quote(text)}}`;
/** @type {(owner: object, key: PropertyKey) => unknown} */
const own = (owner, key) => Object.getOwnPropertyDescriptor(owner, key)?.value;

/** @param {unknown} value */
export function snapshot(value) {
  return write(value, { around: [], left: MOST_VALUES });
}

/**
 * @param {any} value
 * @param {{ around: object[], left: number }} walk
 * @returns {string}
 */
function write(value, walk) {
  walk.left -= 1;
  // Only NaN and the infinities do not cancel out.
  if (typeof value === "number") return value - value !== 0 ? word(`${value}`) : value === 0 && 1 / value < 0 ? "-0" : `${value}`;
  if (typeof value === "string") return quote(value.length > MOST_CHARACTERS ? `${value.slice(0, MOST_CHARACTERS)}…` : value);
  if (typeof value === "function") return word("ƒ");
  if (value === undefined || typeof value === "symbol") return word(String(value));
  if (value === null || typeof value !== "object") return String(value);
  if (walk.around.includes(value)) return word("↻");
  if (walk.around.length >= DEEPEST || value === globalThis) return word("…");
  // Lists of numbers are most of what is read after each line, and the engine writes them far quicker itself.
  if (Array.isArray(value) && value.length <= Math.min(MOST_ITEMS, walk.left) && findIndex.call(value, isNoPlainNumber) < 0) {
    walk.left -= value.length;
    return `[${join.call(value)}]`;
  }
  if (value instanceof RegExp) return word(RegExp.prototype.toString.call(value));
  const prototype = Object.getPrototypeOf(value);
  const maker = prototype && own(prototype, "constructor");
  const name = typeof maker === "function" && maker !== Object ? `${own(maker, "name")}` : "";
  if (value instanceof Error) return word(`${name}: ${own(value, "message") ?? ""}`);

  const field = (/** @type {PropertyKey} */ key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return property?.get ? word("…") : write(property?.value, walk);
  };
  /** @type {<T>(title: string, form: string, all: Iterable<T>, count: number, each: (item: T) => string) => string} */
  const group = (title, form, all, count, each) => {
    const items = [];
    walk.around.push(value);
    for (const item of all) {
      if (items.length >= MOST_ITEMS || walk.left <= 0) break;
      items.push(each(item));
    }
    walk.around.pop();
    const content = form === "fields" ? `{${items}}` : `[${items}]`;
    if (!title && form !== "pairs" && items.length === count) return content;
    return `{"$":${quote(title)},"${form}":${content},"more":${count - items.length}}`;
  };

  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value)) {
    return group("", "items", Array.prototype.keys.call(value), Number(value.length), (index) => write(/** @type {any} */ (value)[index], walk));
  }
  if (value instanceof Set) return group("Set", "items", Set.prototype.values.call(value), value.size, (it) => write(it, walk));
  if (value instanceof Map) {
    return group("Map", "pairs", Map.prototype.entries.call(value), value.size, ([key, it]) => `[${write(key, walk)},${write(it, walk)}]`);
  }
  const keys = Object.keys(value);
  // A first key `$` would read as a tag.
  if (keys[0] === "$") return group(name, "pairs", keys, keys.length, (key) => `[${quote(key)},${field(key)}]`);
  return group(name, "fields", keys, keys.length, (key) => `${quote(key)}:${field(key)}`);
}
