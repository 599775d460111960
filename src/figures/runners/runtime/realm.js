// Makes the language's own objects give the same answers in the build and in every browser. It changes them once, in
// the engine or the worker that runs nothing but figures.

import { LIMITS } from "./limits.js";

/** Stops the call that is running, if there is one. @type {((reason: string) => never) | undefined} */
let refuse;
let randomState = 0;
/** The built-in objects, with their properties as a call must find them. @type {[object, any][] | undefined} */
let originals;

/** @type {(owner: any, name: string, value: unknown) => void} */
const replace = (owner, name, value) => void Object.defineProperty(owner, name, { value, writable: true, configurable: true });

/** @type {(owner: any, name: string, reason: string, applies?: (...given: any[]) => boolean) => void} */
function forbid(owner, name, reason, applies = () => true) {
  const [original, label] = [owner[name], owner === Date ? "Date" : name];
  replace(owner, name, /** @this {unknown} */ function (/** @type {unknown[]} */ ...given) {
    if (applies(...given)) refuse?.(`\`${label}\` is not available here, since ${reason}`);
    return original.apply(this, given);
  });
}

function random() {
  const scramble = (/** @type {number} */ bits) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  const bits = scramble(scramble((randomState = (randomState + 0x9e3779b9) | 0)));
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Engines compare in different orders, which shows if `compare` is random or has effects. A short list is sorted in
 * the order in which Node does it.
 * @type {(list: any[], compare: (a: any, b: any) => number) => any[]}
 */
function sorted(list, compare) {
  if (list.length >= 64) {
    const [left, right] = [list.slice(0, list.length >> 1), list.slice(list.length >> 1)].map((half) => sorted(half, compare));
    let [l, r] = [0, 0];
    return list.map(() => (l === left.length || (r < right.length && compare(right[r], left[l]) < 0) ? right[r++] : left[l++]));
  }
  if (list.length < 2) return list;
  const isFalling = compare(list[1], list[0]) < 0;
  let run = 2;
  while (run < list.length && compare(list[run], list[run - 1]) < 0 === isFalling) run++;
  const result = isFalling ? list.slice(0, run).reverse() : list.slice(0, run);
  for (; run < list.length; run++) {
    let [low, high] = [0, run];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(list[run], result[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    result.splice(low, 0, list[run]);
  }
  return result;
}

/** @param {any} prototype */
function fixSort(prototype) {
  const { sort, toSorted } = prototype;
  replace(prototype, "sort", /** @this {any} */ function (/** @type {any} */ compare) {
    if (typeof compare !== "function") return sort.call(this, compare);
    /** @type {unknown[]} */
    const items = [];
    Array.prototype.forEach.call(this, (item) => items.push(item));
    const result = sorted(items.filter((item) => item !== undefined), compare);
    for (let index = 0; index < this.length; index++) {
      if (index < items.length) this[index] = result[index];
      else delete this[index];
    }
    return this;
  });
  replace(prototype, "toSorted", /** @this {any} */ function (/** @type {any} */ compare) {
    if (typeof compare !== "function") return toSorted.call(this, compare);
    return (ArrayBuffer.isView(this) ? prototype.slice.call(this) : Array.from(this)).sort(compare);
  });
}

function fixDate() {
  const [clock, zone] = ["it reads the clock", "it depends on the reader's time zone"];
  const isLocal = (/** @type {unknown} */ text) => !/^([+-]\d\d)?\d{4}(-\d\d){0,2}(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$|^\w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT$/.test(String(text));
  forbid(Date, "now", clock);
  forbid(Date, "parse", zone, isLocal);
  for (const name of Object.getOwnPropertyNames(Date.prototype)) {
    if (/^[gs]et(?!UTC|Time$)|^to(Locale)?(Date|Time)?String$/.test(name)) forbid(Date.prototype, name, zone);
  }
  replace(globalThis, "Date", new Proxy(Date, {
    apply: () => refuse?.(`\`Date\` is not available here, since ${clock}`),
    construct(target, given, newTarget) {
      if (given.length === 0) refuse?.(`\`Date\` is not available here, since ${clock}`);
      if (given.length > 1 || (typeof given[0] === "string" && isLocal(given[0]))) refuse?.(`\`Date\` is not available here, since ${zone}`);
      return Reflect.construct(target, given, newTarget);
    },
  }));
  replace(Date.prototype, "constructor", Date);
}

function fix() {
  const typedArrays = Object.getPrototypeOf(Int8Array.prototype);
  replace(Math, "random", random);
  [Array.prototype, typedArrays].forEach(fixSort);
  fixDate();
  const language = "it depends on the reader's language";
  for (const owner of [Number.prototype, BigInt.prototype, Array.prototype, typedArrays]) forbid(owner, "toLocaleString", language);
  forbid(String.prototype, "localeCompare", language);
  // Only a few languages have their own rules for case, and the reader's is taken to be none of them.
  for (const [name, plain] of /** @type {const} */ ([["toLocaleLowerCase", "toLowerCase"], ["toLocaleUpperCase", "toUpperCase"]])) {
    replace(String.prototype, name, /** @this {string} */ function () {
      return String(this)[plain]();
    });
    forbid(String.prototype, name, "that language has its own rules for case", (locale) => /^(tr|az|lt|el|hy)\b/i.test(String(locale)));
  }
  forbid(Promise.prototype, "then", "its callback would run later");

  const named = LIMITS.builtIns.map((name) => Reflect.get(globalThis, name)).filter((it) => it === Object(it));
  const owners = [...named, Function, Object.getPrototypeOf(Int8Array)].flatMap((it) => [it, it.prototype ?? {}]);
  return owners.map((owner) => /** @type {[object, any]} */ ([owner, Object.getOwnPropertyDescriptors(owner)]));
}

/**
 * Runs one call of the author's code.
 * @param {(reason: string) => never} stop
 * @param {boolean} mayPatch Whether the code may change a built-in object, which the next call must not see.
 * @param {() => void} call
 */
export function inRealm(stop, mayPatch, call) {
  const owners = (originals ??= fix());
  const globals = mayPatch ? LIMITS.builtIns.map((name) => Reflect.get(globalThis, name)) : [];
  const { ownKeys, deleteProperty, defineProperty, set } = Reflect;
  [refuse, randomState] = [stop, 0];
  try {
    call();
  } finally {
    refuse = undefined;
    globals.forEach((value, index) => set(globalThis, LIMITS.builtIns[index], value));
    for (const [owner, properties] of mayPatch ? owners : []) {
      const keys = ownKeys(properties);
      for (const key of keys) defineProperty(owner, key, properties[key]);
      for (const key of ownKeys(owner)) if (!keys.includes(key)) deleteProperty(owner, key);
    }
  }
}
