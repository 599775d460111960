// The global object as a figure's code sees it: that of a web worker with no I/O. Each call has a new one.

import { LIMITS } from "./limits.js";

/** What every worker has, and a figure does not. Code may test for these, and stops where it uses one. */
const FUNCTIONS = `fetch postMessage addEventListener dispatchEvent eval
  Worker WebSocket XMLHttpRequest Blob File FileReader Headers Request Response Event EventTarget
  CustomEvent AbortController AbortSignal MessageChannel OffscreenCanvas ImageData Path2D ReadableStream WritableStream
  TransformStream CompressionStream FinalizationRegistry Float16Array FormData DOMMatrix DOMPoint DOMRect`.split(/\s+/);
const OBJECTS = ["Intl", "WebAssembly", "Atomics", "crypto", "performance", "navigator", "location", "indexedDB"];
const TIMERS = ["setTimeout", "setInterval", "requestAnimationFrame", "queueMicrotask"];
const CANCELS = ["clearTimeout", "clearInterval", "cancelAnimationFrame", "removeEventListener"];
/** What no page has. Of any other name, we cannot know whether the real page has it. */
const IN_NO_PAGE = /^(define|module|exports|require|process|global|Buffer|setImmediate|importScripts|Deno|Bun|[_$].*)$/;

/** It prints nothing, but `%s` still turns its value into text. @type {(format: unknown, ...values: unknown[]) => void} */
function log(format, ...values) {
  if (typeof format === "string") format.match(/%[sdifoOc]/g)?.forEach((code, index) => code === "%s" && String(values[index]));
}

/**
 * @param {{ isPage: boolean, assigned: string[] }} program `assigned` has the globals that its code makes.
 * @param {(name: string) => never} missing
 * @param {(reason: string, target?: object) => any} absent Gives a value that stops the call when it is used.
 * @param {() => boolean} isLoading
 */
export function makeGlobals({ isPage, assigned }, missing, absent, isLoading) {
  /** The properties of the global object, and a page's `let`, `const` and classes, which are none. @type {any[]} */
  const [properties, lexicals] = [Object.create(null), Object.create(null)];
  /** What `run` puts in place of code that only draws or alerts. Any call or key of it gives itself. @type {any} */
  const ignored = new Proxy(function () {}, {
    get: (_, key) => (key === Symbol.toPrimitive ? absent("`$ignored` gives no value, so `run` must set one in its place") : ignored),
    set: () => true,
    apply: () => ignored,
    construct: () => ignored,
  });
  const silent = new Proxy(Object.create(null), { get: (own, key) => own[key] ?? log });
  /** @type {Record<string, () => unknown>} */
  const special = Object.assign(Object.create(null), {
    self: () => global,
    globalThis: () => global,
    console: () => silent,
    $ignored: () => ignored,
    // The global object inherits it, so `toString.call(value)` works.
    toString: () => Object.prototype.toString,
    Function: () => guardedFunction,
  }, isPage && { window: () => global });
  // Libraries find the global object with `Function("return this")()`.
  const compile = (/** @type {unknown} */ _, /** @type {unknown[]} */ given) => (/^return this;?$/.test(String(given)) ? () => global : missing("Function"));
  const guardedFunction = new Proxy(Function, { apply: (_, it, given) => compile(it, given), construct: compile });

  const isBuiltIn = (/** @type {any} */ name) => LIMITS.builtIns.includes(name);
  /** @type {(name: any, otherwise: (name: string) => unknown) => unknown} */
  function read(name, otherwise) {
    if (name in properties || typeof name === "symbol") return properties[name];
    if (name in special) return special[name]();
    if (isBuiltIn(name)) return Reflect.get(globalThis, name);
    if (CANCELS.includes(name)) return () => {};
    // The builder has cut out each timer whose changes it could tell. One that the call itself sets is too late to matter.
    if (TIMERS.includes(name)) return () => (isLoading() ? missing(name) : 1);
    if (!FUNCTIONS.includes(name) && !OBJECTS.includes(name)) return otherwise(name);
    return (properties[name] = absent(`\`${name}\` is not available`, OBJECTS.includes(name) ? {} : undefined));
  }
  const write = (/** @type {any} */ name, /** @type {unknown} */ value) => Reflect.set(isBuiltIn(name) && !(name in properties) ? globalThis : properties, name, value);
  const inPage = (/** @type {string} */ name) => (IN_NO_PAGE.test(name) || assigned.includes(name) ? undefined : missing(name));
  const unknown = isPage ? inPage : () => undefined;

  /** @type {(otherwise: (name: string) => unknown) => any} */
  const view = (otherwise) => new Proxy(properties, {
    get: (_, name) => read(name, otherwise),
    has: (_, name) => name in properties || read(name, otherwise) !== undefined,
    set: (_, name, value) => write(name, value),
  });
  const global = view(unknown);
  // A worker has no `window` and no `global`. Code that uses one without asking means the global object.
  const aliases = { window: view(inPage), global };

  /** A global that is written by its bare name is a property of this. */
  const names = new Proxy({}, {
    get: (_, name) => (name in lexicals ? lexicals[name] : read(name, (it) => (Object.hasOwn(aliases, it) ? Reflect.get(aliases, it) : missing(it)))),
    set: (_, name, value) => (name in lexicals ? Reflect.set(lexicals, name, value) : write(name, value)),
  });

  return {
    global,
    names,
    /** Strict code may set only a global that is there, as a listener such as `onresize` always is. */
    strictNames: new Proxy(names, {
      set(_, name, value) {
        if (!(name in lexicals) && !String(name).startsWith("on")) read(name, missing);
        return Reflect.set(names, name, value);
      },
    }),
    typeOf: (/** @type {string} */ name) => typeof (name in lexicals ? lexicals[name] : read(name, unknown)),
    /** @type {(name: string, get: () => unknown, set: (value: unknown) => void, isProperty: boolean) => void} */
    expose: (name, get, set, isProperty) => void Object.defineProperty(isProperty ? properties : lexicals, name, { get, set, enumerable: true }),
  };
}
