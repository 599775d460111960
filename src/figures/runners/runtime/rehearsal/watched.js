// What the kept code can see: its variables, the exports and globals that it names, and all that those lead to.
//
// Some objects hide what they hold: closures, private fields, bound functions, proxies, weak maps and iterators.
// `guard/hidden.rs` makes the first two report it, and this file does so for the rest.

import { isObject, State } from "./state.js";

const HIDING = { bind: Function.prototype.bind, Proxy, WeakMap, WeakSet };
/** The language itself calls these, so code can depend on them without naming them. */
const IMPLIED = ["valueOf", "toString", "toJSON", "join", "next", "constructor", Symbol.iterator, Symbol.toPrimitive];

export class Watched {
  /** @type {(() => unknown)[]} */
  variables = [];
  /** Each adds to a state. @type {((state: State) => void)[]} */
  parts = [];
  /** @type {WeakSet<object>} */
  closed = new HIDING.WeakSet();
  /** @type {Map<object, number>} */
  progress = new Map();

  /**
   * @param {any[]} builtIns
   * @param {Set<string | symbol>} words Every word in the kept code.
   * @param {(value: unknown) => boolean} isStandIn
   */
  constructor(builtIns, words, isStandIn) {
    this.isStandIn = isStandIn;
    for (const word of IMPLIED) words.add(word);
    for (const object of builtIns.flatMap((it) => [it, it.prototype]).filter(isObject)) {
      this.closed.add(object);
      // `for (key in list)` finds what was added to these, whatever its name.
      const isInherited = words.has("in") && (object === Object.prototype || object === Array.prototype);
      this.parts.push((state) => state.addProperties(object, Reflect.ownKeys(object).filter((key) => isInherited || words.has(key))));
    }
  }

  /**
   * Replaces the built-ins that hide things with ones that tell.
   * @param {(...variables: (() => unknown)[]) => void} capture
   */
  uncover(capture) {
    /** @type {(this: Function, ...given: [unknown, ...unknown[]]) => Function} */
    function bind(...given) {
      capture(() => this, ...given.map((it) => () => it));
      return HIDING.bind.apply(this, given);
    }
    Object.defineProperty(Function.prototype, "bind", { value: bind });
    const construct = (/** @type {unknown} */ _, /** @type {any[]} */ [target, handler]) => {
      capture(() => target, () => handler);
      const proxy = new HIDING.Proxy(target, handler);
      this.closed.add(proxy);
      return proxy;
    };
    return { Proxy: new HIDING.Proxy(HIDING.Proxy, { construct }), WeakMap: class extends Map {}, WeakSet: class extends Set {} };
  }

  /**
   * How often an iterator has been moved on since we first met it.
   * @param {any} iterator
   */
  progressOf(iterator) {
    if (!this.progress.has(iterator) && !Object.hasOwn(iterator, "next") && !Object.hasOwn(iterator, "constructor")) {
      const { progress } = this;
      progress.set(iterator, 0);
      for (const name of ["next", "return"]) {
        const move = iterator[name];
        /** @type {(this: object, value: unknown) => unknown} */
        const value = function (value) {
          if (this === iterator) progress.set(iterator, (progress.get(iterator) ?? 0) + 1);
          return move.call(this, value);
        };
        if (move) Reflect.defineProperty(iterator, name, { value, writable: true, configurable: true });
      }
    }
    return this.progress.get(iterator);
  }

  now() {
    const state = new State((object) => this.closed.has(object) || this.isStandIn(object), (iterator) => this.progressOf(iterator));
    this.variables.forEach((read) => state.addVariable(read));
    this.parts.forEach((add) => add(state));
    return state.complete();
  }
}
