// Makes one call of the author's JavaScript: loads its files afresh, counts its steps, and stops it where it asks for
// something that a figure does not have.

import { LIMITS } from "./limits.js";
import { withLoader } from "./loader.js";
import { IDLE } from "./trace.js";
import { Stop, textOf } from "./values.js";

/** @import { Loader } from "./loader.js" */

/** @typedef {{ modules: Loader[] }} ScriptFunction */
/** @typedef {{ result?: unknown, stop?: Stop, steps: number }} Outcome */

/** What libraries look for on the global object, and do without. */
const OPTIONAL = /^(Buffer|Promise|document|__.*)$/;

/**
 * @param {ScriptFunction} definition
 * @param {unknown[]} numbers
 * @param {Outcome} outcome
 * @param {number} mostSteps
 * @param {(file: number) => object} [top] Gives the frame in which a file's traced lines start.
 */
export function callScript({ modules }, numbers, outcome, mostSteps, top = () => IDLE) {
  let [steps, position] = [0, 0];
  /** @type {number | undefined} */
  let loading;
  /** @type {unknown} */
  let entry;
  /** Built-in objects that the code may change, with what they held before. @type {[object, PropertyDescriptorMap][]} */
  let borrowed = [];

  const stop = (/** @type {Stop} */ reason) => (outcome.stop ??= Object.assign(reason, { position, loading }));
  const step = (/** @type {number} */ at) => {
    position = at;
    if (++steps > mostSteps) throw stop(new Stop("endless", ""));
  };
  /** @type {(at: number, name: string) => never} */
  const missing = (at, name) => {
    position = at;
    throw stop(new Stop("missing", `\`${name}\` is not available`));
  };
  /** @type {(reason: string, get?: (target: unknown, name: any) => unknown) => any} */
  const absent = (reason, get) => {
    const fail = () => {
      throw stop(new Stop("missing", reason));
    };
    const changes = { set: fail, defineProperty: fail, deleteProperty: fail };
    return new Proxy(function () {}, { get: get ?? fail, has: fail, ownKeys: fail, apply: fail, construct: fail, ...changes });
  };

  const tools = withLoader(modules, {
    at: step,
    top,
    missing,
    absent,
    unread: () => absent("`require` needs a path in quotes")(),
    entry: (/** @type {unknown} */ value) => (entry = value),
    unit(/** @type {number | undefined} */ at) {
      const before = loading;
      loading = at;
      return before;
    },
    /** @type {(at: number, error: unknown) => unknown} */
    thrown: (at, error) => ((position = at), error),
    self: (/** @type {unknown} */ it) => (it === globalThis ? absent("the global object is not available") : it),
    /** A global object from which only the language's own objects can be read. @type {(names: string) => object} */
    global: (names) => absent("the global object can only be read", /** @returns {unknown} */ (_, name) => {
      if (names.split(" ").includes(name)) return tools.builtIn(name);
      return OPTIONAL.test(String(name)) ? undefined : missing(position, String(name));
    }),
    borrow(/** @type {string[]} */ names) {
      const owners = names.map((name) => Reflect.get(globalThis, name)).flatMap((it) => [it, it.prototype ?? {}]);
      borrowed = owners.map((owner) => [owner, Object.getOwnPropertyDescriptors(owner)]);
    },
    size(/** @type {any} */ value) {
      const length = typeof value === "number" ? value : value && Object.getOwnPropertyDescriptor(value, "length")?.value;
      if (length > LIMITS.items) throw stop(new Stop("thrown", `an array of ${length} items is over the limit of ${LIMITS.items}`));
      return value;
    },
  });

  try {
    tools.require(0);
    if (typeof entry !== "function") throw new Stop("mismatch", `is not a function: \`run\` gives ${textOf(entry)}`);
    outcome.result = entry(...numbers);
  } catch (error) {
    stop(stopOf(error));
  }
  // Neither the next call nor the reader's page may see what the code did to them.
  for (const [owner, properties] of borrowed) {
    for (const key of Reflect.ownKeys(owner)) if (!Object.hasOwn(properties, key)) Reflect.deleteProperty(owner, key);
    for (const key of Reflect.ownKeys(properties)) Reflect.defineProperty(owner, key, properties[key]);
  }
  outcome.steps = steps;
}

/** @param {unknown} error */
export function stopOf(error) {
  if (error instanceof Stop) return error;
  // The engine has no memory left for an error that says so.
  if (error === null) return new Stop("thrown", "out of memory");
  return new Stop("thrown", error instanceof Error ? `${error.name}: ${error.message}` : textOf(error));
}
