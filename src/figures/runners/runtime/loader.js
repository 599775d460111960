// Loads the files of a program, each at most once, as Node would. Figures and rehearsals both use it.

/** @typedef {(tools: object, module: object, exports: object, require: object, math: object, console: object) => Function} Loader */
/**
 * @typedef {object} World
 * @property {(at: number | undefined) => number | undefined} unit Notes which top-level statement runs. Gives the one before.
 * @property {(path: unknown) => unknown} unread Answers a `require` whose file the builder could not tell.
 */

const SILENT_CONSOLE = new Proxy({}, { get: () => () => {} });

/** `Math`, with random numbers that are the same in every call. */
function seededMath() {
  let state = 0;
  const scramble = (/** @type {number} */ bits) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  const random = () => {
    const bits = scramble(scramble((state = (state + 0x9e3779b9) | 0)));
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  return Object.assign(Object.create(Math), { random });
}

/** @type {(exports: object, name: string, get: () => unknown) => void} */
const share = (exports, name, get) => void Object.defineProperty(exports, name, { get, enumerable: name !== "__esModule" });

/** @type {(exports: object, from: Record<string, unknown>) => void} */
function shareEach(exports, from) {
  for (const name in from) if (name !== "default" && !Object.hasOwn(exports, name)) share(exports, name, () => from[name]);
}

/**
 * Adds to `world` the ways from one file to another. The result is the `$k` that a program's code calls.
 * @template {World} T
 * @param {Loader[]} modules
 * @param {T} world
 */
export function withLoader(modules, world) {
  /** @type {{ exports: any }[]} */
  const loaded = [];
  const unfinished = new Set();
  /** In a circle of `export *`, a file can gain exports after they were passed on. @type {[object, any][]} */
  const circular = [];
  /** @type {Record<string, any>} */
  const own = { Math: seededMath(), console: SILENT_CONSOLE };

  const require = (/** @type {number} */ file) => {
    if (!loaded[file]) {
      const [outer, exports] = [world.unit(undefined), {}];
      unfinished.add(exports);
      modules[file](world, (loaded[file] = { exports }), exports, world.unread, own.Math, own.console).call(exports);
      unfinished.delete(exports);
      for (const pair of circular) shareEach(...pair);
      world.unit(outer);
    }
    return loaded[file].exports;
  };

  return Object.assign(world, {
    require,
    share,
    assign: Object.assign,
    functionPrototype: Function.prototype,
    /** @type {(name: string) => any} */
    builtIn: (name) => (Object.hasOwn(own, name) ? own[name] : Reflect.get(globalThis, name)),
    import(/** @type {number} */ file) {
      const exports = require(file);
      return exports?.__esModule ? exports : Object.create(Object(exports), { default: { value: exports } });
    },
    /** @type {(exports: object, from: Record<string, unknown>) => void} */
    shareAll(exports, from) {
      if (unfinished.has(from) || circular.length > 0) circular.push([exports, from]);
      shareEach(exports, from);
    },
  });
}
