// Loads the modules of a program, each at most once, as Node would.

/** @typedef {(tools: object, module: object, exports: object, require: object, console: object) => Function} Loader */
/**
 * @typedef {object} World
 * @property {{ console: object }} global
 * @property {(unit: number | undefined) => number | undefined} unit Notes which top-level statement runs. Gives the one before.
 * @property {(path: unknown) => unknown} unread Answers a `require` whose file the builder could not tell.
 */

/**
 * Makes an object the namespace of a module, or adds to it. Its keys are in order, and it has no prototype.
 * @param {any} namespace
 * @param {[string, () => unknown][]} getters
 */
function fill(namespace, getters) {
  const known = Object.keys(namespace).map((name) => /** @type {const} */ ([name, Object.getOwnPropertyDescriptor(namespace, name)?.get]));
  const all = new Map([...getters, ...known]);
  for (const name of [...all.keys()].sort()) {
    delete namespace[name];
    Object.defineProperty(namespace, name, { get: all.get(name), enumerable: true, configurable: true });
  }
  return Object.defineProperty(Object.setPrototypeOf(namespace, null), Symbol.toStringTag, { value: "Module" });
}

/** @type {(from: any) => [string, () => unknown][]} */
const namedIn = (from) => Object.keys(from ?? {}).filter((name) => name !== "default").map((name) => [name, () => from[name]]);

/**
 * Adds to `world` the ways from one module to another. The result is the `$k` that a program's code calls.
 * @template {World} T
 * @param {Loader[]} loaders
 * @param {T} world
 */
export function withLoader(loaders, world) {
  /** @type {{ exports: any }[]} */
  const modules = loaders.map(() => ({ exports: {} }));
  const [started, unfinished] = [new Set(), new Set()];
  /** In a circle of `export *`, a file can gain exports after they were passed on. @type {[object, object][]} */
  const circular = [];

  const require = (/** @type {number} */ index) => {
    const module = modules[index];
    if (!started.has(index)) {
      const [outer, { exports }] = [world.unit(undefined), module];
      started.add(index);
      unfinished.add(exports);
      loaders[index](world, module, exports, world.unread, world.global.console).call(index === 0 ? world.global : exports);
      unfinished.delete(exports);
      for (const [namespace, from] of circular) fill(namespace, namedIn(from));
      world.unit(outer);
    }
    return module.exports;
  };

  return Object.assign(world, {
    require,
    namespace: (/** @type {number} */ index) => modules[index].exports,
    /** @type {(namespace: object, getters: Record<string, () => unknown>) => void} */
    export(namespace, getters) {
      Object.defineProperty(fill(namespace, Object.entries(getters)), "__esModule", { value: true });
    },
    /** @type {(namespace: object, from: object) => void} */
    exportAll(namespace, from) {
      if (unfinished.has(from) || circular.length > 0) circular.push([namespace, from]);
      fill(namespace, namedIn(from));
    },
    /** The namespace of a CommonJS file. Its values are those that it has once it has loaded. */
    import(/** @type {number} */ index, /** @type {boolean} */ isCompiled) {
      const exports = require(index);
      if (isCompiled && exports?.__esModule) return exports;
      /** @type {[string, () => unknown][]} */
      const getters = namedIn(exports).map(([name, get]) => {
        const property = Object.getOwnPropertyDescriptor(exports, name);
        return [name, isCompiled || property?.get ? get : () => property?.value];
      });
      return fill({}, [...getters, ["default", () => exports]]);
    },
  });
}
