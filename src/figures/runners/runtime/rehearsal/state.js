// Takes some values, and lists everything that they lead to. Two equal lists mean that none of it has changed.
//
// No getter or method of the author's is run.

/** A large table would make each comparison slow. So the list ends at about this length, with the outermost values in it. */
const LONGEST_LIST = 40_000;
/** Of a longer array, only this many items are listed. */
const MOST_ITEMS = 2_000;

const ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

/** @param {unknown} value */
export const isObject = (value) => Object(value) === value;

/** @param {object} object */
function keysOf(object) {
  if (!Array.isArray(object) || object.length <= MOST_ITEMS) return Reflect.ownKeys(object);
  return ["length", ...Array.from({ length: MOST_ITEMS }, (_, index) => String(index))];
}

export class State {
  /** @type {unknown[]} */
  list = [];
  /** @type {Set<any>} */
  objects = new Set();
  /** @type {Map<unknown, (string | symbol)[]>} */
  #ignored = new Map();

  /**
   * @param {(object: object) => boolean} isClosed Whether an object counts by its identity alone.
   * @param {(iterator: any) => unknown} progressOf An iterator does not show how far it has got.
   */
  constructor(isClosed, progressOf) {
    this.isClosed = isClosed;
    this.progressOf = progressOf;
  }

  /** @param {any} value */
  add(value) {
    this.list.push(value);
    if (isObject(value) && !this.isClosed(value)) this.objects.add(value);
  }

  /**
   * Leaves out some properties of an object, such as the exports that nothing needs.
   * @param {unknown} object
   * @param {string[]} keys
   */
  ignore(object, keys) {
    this.#ignored.set(object, keys);
  }

  /** @param {() => unknown} read It throws for a variable that has not been declared yet. */
  addVariable(read) {
    try {
      this.add(read());
    } catch {
      this.list.push(State);
    }
  }

  /**
   * @param {object} object
   * @param {(string | symbol)[]} keys
   */
  addProperties(object, keys) {
    for (const key of keys) {
      const property = Object.getOwnPropertyDescriptor(object, key);
      if (!property || this.#ignored.get(object)?.includes(key)) continue;
      this.list.push(key, property.writable, property.enumerable);
      this.add(property.get ?? property.value);
      if (property.set) this.add(property.set);
    }
  }

  /** Adds what is inside each object. The loop also reaches the objects that it finds on the way. */
  complete() {
    for (const object of this.objects) {
      if (this.list.length > LONGEST_LIST) break;
      if (Object.prototype.isPrototypeOf.call(ITERATOR, object)) this.list.push(this.progressOf(object));
      this.add(Object.getPrototypeOf(object));
      this.list.push(Object.isExtensible(object));
      if (ArrayBuffer.isView(object)) this.add(object.buffer);
      else if (object instanceof ArrayBuffer) this.list.push(new Uint8Array(object).subarray(0, LONGEST_LIST).join());
      else this.addProperties(object, keysOf(object));
      for (const kind of [Map, Set]) this.addEntries(object, kind);
    }
    return this;
  }

  /**
   * @param {object} object
   * @param {any} kind
   */
  addEntries(object, kind) {
    if (!(object instanceof kind) || Object.hasOwn(object, "constructor")) return;
    kind.prototype.forEach.call(object, (/** @type {unknown} */ value, /** @type {unknown} */ key) => {
      this.add(key);
      this.add(value);
    });
  }

  /** @param {State} other */
  equals({ list }) {
    return list.length === this.list.length && list.every((value, index) => Object.is(value, this.list[index]));
  }
}
