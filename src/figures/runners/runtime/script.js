// Makes one call of the author's JavaScript: loads its files afresh, counts its steps, and stops it where it asks for
// something that a figure does not have.

import { makeGlobals } from "./global.js";
import { LIMITS } from "./limits.js";
import { withLoader } from "./loader.js";
import { inRealm } from "./realm.js";
import { Stop, textOf } from "./values.js";

/** @import { Loader } from "./loader.js" */

/** What `slice.rs` writes. @typedef {{ modules: Loader[], isPage: boolean, assigned: string[], mayPatch: boolean, withheld: string[][] }} ScriptFunction */
/** @typedef {{ result?: unknown, stop?: Stop, steps: number }} Outcome */

/**
 * @param {ScriptFunction} definition
 * @param {(entry: () => Function) => unknown} use Is called once the files have loaded, with a way to the function.
 * @param {(file: number) => unknown} top Gives the frame in which a file's traced lines start.
 * @returns {Outcome}
 */
export function callScript(definition, use, top) {
  /** @type {Outcome} */
  const outcome = { steps: 0 };
  const most = LIMITS.steps;
  let [steps, position] = [0, 0];
  /** The top-level statement that runs. @type {number | undefined} */
  let loading;
  /** @type {() => unknown} */
  let entry;

  const stop = (/** @type {Stop} */ reason) => (outcome.stop ??= Object.assign(reason, { position, loading }));
  /** @type {(reason: string) => never} */
  const refuse = (reason) => {
    throw stop(new Stop("missing", reason));
  };
  /** @type {(name: string, at?: number) => never} */
  const missing = (name, at = position) => {
    position = at;
    return refuse(`\`${name}\` is not available`);
  };
  /** @type {(reason: string, target?: object) => any} */
  const absent = (reason, target = function () {}) => new Proxy(target, new Proxy({}, { get: () => () => refuse(reason) }));
  const { global, names, strictNames, typeOf, expose } = makeGlobals(definition, missing, absent, () => loading !== undefined);

  /** @type {Record<string, { value: unknown }>} */
  const presets = Object.create(null);

  const tools = withLoader(definition.modules, {
    top,
    missing,
    absent,
    global,
    typeOf,
    expose,
    at(/** @type {number} */ at) {
      position = at;
      if (++steps > most) throw stop(new Stop("endless", ""));
    },
    unit(/** @type {number | undefined} */ unit) {
      const before = loading;
      loading = unit;
      return before;
    },
    free: (/** @type {number} */ at, isStrict = false) => ((position = at), isStrict ? strictNames : names),
    /** Holds a variable whose declaration cannot run, and that `run` sets. */
    preset: (/** @type {string} */ name) => (presets[name] ??= Object.create({
      get value() {
        return missing(name);
      },
      set value(value) {
        Object.defineProperty(this, "value", { value, writable: true });
      },
    })),
    /** Stands for a timer or a listener, whose callback never runs. */
    later: () => 1,
    unread: () => refuse("`require` needs a path in quotes"),
    entry: (/** @type {() => unknown} */ value) => (entry = value),
    /** @type {(at: number, error: unknown) => unknown} */
    thrown: (at, error) => ((position = at), error),
    self: (/** @type {unknown} */ it) => (it === globalThis ? global : it),
    size(/** @type {any} */ value) {
      const length = typeof value === "number" ? value : value && Object.getOwnPropertyDescriptor(value, "length")?.value;
      if (length > LIMITS.items) throw stop(new Stop("thrown", `an array of ${length} items is over the limit of ${LIMITS.items}`));
      return value;
    },
  });

  const find = () => {
    const found = entry();
    if (typeof found !== "function") throw new Stop("mismatch", `is not a function: \`run\` gives ${textOf(found)}`);
    return found;
  };
  inRealm(refuse, definition.mayPatch, () => {
    try {
      for (const [name, key] of definition.withheld) {
        const { prototype } = Reflect.get(globalThis, name);
        const get = () => refuse(`\`${name}.prototype.${key}\` was left out, since no code that the function needs has \`.${key}\``);
        if (prototype && !(key in prototype)) Object.defineProperty(prototype, key, { get, configurable: true });
      }
      tools.require(0);
      outcome.result = use(find);
    } catch (error) {
      stop(stopOf(error));
    }
  });
  return Object.assign(outcome, { steps });
}

/** @param {unknown} error */
function stopOf(error) {
  if (error instanceof Stop) return error;
  // The engine has no memory left for an error that says so.
  if (error === null) return new Stop("thrown", "out of memory");
  return new Stop("thrown", error instanceof Error ? `${error.name}: ${error.message}` : textOf(error));
}
