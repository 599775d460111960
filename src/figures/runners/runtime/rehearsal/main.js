// Runs every top-level statement of a program, and tells which of those that a figure leaves out change something
// that it needs. `rehearsal.rs` says why. Only the builder runs this.

import { LIMITS } from "../limits.js";
import { withLoader } from "../loader.js";
import { standInsOf } from "./stand-ins.js";
import { Watched } from "./watched.js";

/** @import { Loader } from "../loader.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Plan
 * @property {number[]} units The statements that are kept.
 * @property {{ variables: string[], globals: string[], isImported: boolean, spareExports: string[] }[]} files What is needed of each.
 * @property {string[]} words Every word in the kept code.
 * @property {string[]} builtIns
 * @property {string[]} deferring Functions that keep a callback for later.
 */

/** A statement that is left out may be a program's whole work. It is cut off after this many steps. */
const MOST_SPARE_STEPS = 100_000;
/** Values that are listed in all. After that, statements run unwatched. */
const MOST_LISTED = 1_000_000;
/** How many variables of closures are watched. */
const MOST_CAPTURED = 10_000;

/**
 * Gives a `Report` of `rehearsal.rs`, as JSON.
 * @param {Loader[]} modules
 * @param {Plan} plan
 * @param {boolean} isContrary In the statements that are left out, each `if` takes its other branch.
 * @param {boolean} oneByOne Otherwise a change is laid on all the statements that ran since the last kept one.
 */
function rehearse(modules, plan, isContrary, oneByOne) {
  const [kept, standIns] = [new Set(plan.units), standInsOf(plan.deferring)];
  const changers = new Set();
  /** The left-out statements that have run since the state was `before`. @type {number[]} */
  let suspects = [];
  /** @type {State | undefined} */
  let before;
  /** @type {number | undefined} */
  let current;
  let [steps, lastStep, captured, listed, globalChanges] = [0, 0, 0, 0, 0];
  /** The first file's variables. A page has them on its global object too. @type {Map<string, () => unknown>} */
  let pageVariables = new Map();

  const isSpare = (/** @type {number | undefined} */ unit) => unit !== undefined && !kept.has(unit);

  /** @param {number | undefined} next */
  function unit(next) {
    if (before && (oneByOne || !isSpare(next))) {
      if (!watched.now().equals(before)) suspects.forEach((it) => changers.add(it));
      listed += before.list.length;
      [suspects, before] = [[], undefined];
    }
    if (isSpare(next) && listed < MOST_LISTED) {
      before ??= watched.now();
      suspects.push(Number(next));
    }
    lastStep = isSpare(next) ? Math.min(steps + MOST_SPARE_STEPS, LIMITS.steps) : 2 * LIMITS.steps;
    const previous = current;
    current = next;
    return previous;
  }

  function step() {
    if (++steps > lastStep) throw new RangeError("too many steps");
  }

  /** @param {(() => unknown)[]} readers */
  function capture(...readers) {
    if (!isSpare(current) && ++captured <= MOST_CAPTURED) watched.variables.push(...readers);
  }

  /** @type {Record<string | symbol, unknown>} */
  const assigned = Object.create(null);
  /** @type {(name: string | symbol) => unknown} */
  function readGlobal(name) {
    if (name in assigned || typeof name !== "string") return assigned[name];
    if (/^(globalThis|window|self|global)$/.test(name)) return globalObject;
    return pageVariables.has(name) ? pageVariables.get(name)?.() : plan.builtIns.includes(name) ? tools.builtIn(name) : standIns.named(name);
  }
  /** @type {(name: any, value: unknown) => true} */
  function setGlobal(name, value) {
    const isNeeded = plan.files[0].variables.includes(name) || plan.files.some((file) => file.globals.includes(name));
    if (isNeeded && value !== readGlobal(name)) globalChanges += 1;
    assigned[name] = value;
    return true;
  }
  const globalObject = new Proxy({}, {
    get: (_, name) => readGlobal(name),
    set: (_, name, value) => setGlobal(name, value),
    defineProperty: (_, name, { value }) => setGlobal(name, value),
    has: () => true,
  });

  const tools = withLoader(modules, Object.assign({ at: step }, {
    unit,
    capture,
    entry() {},
    decide: (/** @type {unknown} */ answer) => (isContrary && isSpare(current) ? !answer : answer),
    /** @param {unknown} path */
    unread(path) {
      // A file of the author's that we have not read may change anything.
      if (/^[./]/.test(String(path))) globalChanges += 1;
      return standIns.named(String(path));
    },
    absent: (/** @type {string} */ reason) => standIns.named(reason),
    /** @type {(at: number, name: string) => object} */
    missing: (_, name) => ({
      get value() {
        return readGlobal(name);
      },
      set value(value) {
        setGlobal(name, value);
      },
    }),
    /** @type {(at: number, error: unknown) => unknown} */
    thrown: (_, error) => error,
    self: (/** @type {unknown} */ it) => (it === globalThis ? globalObject : it),
    global: () => globalObject,
    size: (/** @type {unknown} */ value) => value,
    /** @type {(file: number, readers: [string, () => unknown][], module: { exports: any }) => void} */
    variables(file, readers, module) {
      const { variables, isImported, spareExports } = plan.files[file];
      if (file === 0) pageVariables = new Map(readers);
      for (const [name, read] of readers) if (variables.includes(name)) watched.variables.push(read);
      if (isImported) watched.variables.push(() => module.exports);
      watched.parts.push((state) => state.ignore(module.exports, spareExports));
    },
  }));

  const builtIns = [Math, Function, ...plan.builtIns.filter((name) => name !== "console").map(tools.builtIn)];
  /** @type {Watched} */
  const watched = new Watched(builtIns, new Set(plan.words), (value) => value === globalObject || standIns.has(value));
  watched.variables.push(() => globalChanges);
  Object.assign(globalThis, watched.uncover(capture));

  try {
    tools.require(0);
  } catch {
    // What has been found up to here still holds.
    unit(undefined);
  }
  return JSON.stringify({ changers: [...changers], usedStandIns: standIns.isUsed() });
}

Object.assign(globalThis, { kaisetsuRehearse: rehearse });
