// Stand-ins for what a figure does not have: the page, Node, and packages.
//
// A stand-in can be called, read, counted with and looped over, and each answer is another stand-in. That lets a
// statement such as `canvas.getContext("2d").scale(2, 2)` run to its end, so that we see what else it does.

// The rehearsal replaces these two for the author's code.
const { Proxy, WeakMap } = globalThis;

/** What a stand-in counts as in arithmetic. It is neither 0 nor 1, so that adding it or multiplying by it shows. */
const NUMBER = 3;

/** @param {string[]} deferring Functions that keep a callback for later. */
export function standInsOf(deferring) {
  /** The text that each stand-in was made with, as in `new Event("input")`. @type {WeakMap<object, unknown>} */
  const made = new WeakMap();
  /** @type {[unknown, Function][]} */
  const listeners = [];
  /** @type {Map<string, unknown>} */
  const named = new Map();

  /** @param {Function} callback */
  function callBack(callback) {
    const given = standIn("");
    if (!made.has(callback)) callback.call(given, given, given, given);
  }

  /**
   * @param {string} name
   * @param {any[]} given
   */
  function call(name, given) {
    const callbacks = given.filter((it) => typeof it === "function" && !made.has(it));
    if (deferring.includes(name) || name.endsWith("Observer")) {
      for (const callback of callbacks) listeners.push([given[0], callback]);
      return standIn("");
    }
    // `analyser.getByteFrequencyData(bytes)` fills the array that it is given.
    for (const array of given.filter(ArrayBuffer.isView)) {
      if (/^(get|read|copyFrom)/.test(name)) new Uint8Array(array.buffer)[0] += 1;
    }
    // A class is handed over to be made later, and cannot be called.
    callbacks.filter((it) => !Function.prototype.toString.call(it).startsWith("class")).forEach(callBack);
    // `button.click()` and `bus.emit("tick")` run their listeners at once.
    const event = /^(emit|trigger|fire|dispatch)/.test(name) ? (made.get(given[0]) ?? given[0]) : name;
    listeners.filter(([type]) => type === event).forEach(([, listener]) => callBack(listener));
    return standIn("", given[0]);
  }

  /**
   * @param {string} name The global or property that it stands for.
   * @param {unknown} [madeWith]
   * @returns {any}
   */
  function standIn(name, madeWith) {
    /** @type {Map<string | symbol, unknown>} */
    const properties = new Map();
    properties.set(Symbol.toPrimitive, (/** @type {string} */ hint) => (hint === "string" ? String(NUMBER) : NUMBER));
    properties.set(Symbol.iterator, () => [proxy, proxy, proxy].values());
    // A bound function can be called and constructed, and has no property that a proxy must report.
    /** @type {any} */
    const proxy = new Proxy(function () {}.bind(null), {
      get(_, key) {
        if (!properties.has(key)) properties.set(key, standIn(String(key)));
        return properties.get(key);
      },
      set(_, key, value, receiver) {
        if (receiver !== proxy) return Reflect.defineProperty(receiver, key, { value, writable: true, enumerable: true, configurable: true });
        if (String(key).startsWith("on") && typeof value === "function") listeners.push([String(key).slice(2), value]);
        properties.set(key, value);
        return true;
      },
      has: () => true,
      defineProperty: () => true,
      ownKeys: () => ["unknown"],
      getOwnPropertyDescriptor: () => ({ value: proxy, writable: true, enumerable: true, configurable: true }),
      apply: (_, __, given) => call(name, given),
      construct: (_, given, kind) => (kind === proxy ? call(name, given) : Object.create(kind.prototype)),
    });
    made.set(proxy, typeof madeWith === "string" ? madeWith : undefined);
    return proxy;
  }

  return {
    isUsed: () => named.size > 0,
    /** @type {(value: any) => boolean} */
    has: (value) => made.has(value),
    /** @param {string} name A global, or a package. */
    named(name) {
      if (!named.has(name)) named.set(name, standIn(name));
      return named.get(name);
    },
  };
}
