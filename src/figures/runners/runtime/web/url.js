// `URL` and `URLSearchParams`, for the build. A browser has its own.

import { native } from "./native.js";

/** The parts of each URL. @type {WeakMap<object, Record<string, string>>} */
const parts = new WeakMap();
/** The URL that each `searchParams` belongs to. @type {WeakMap<object, URL>} */
const owners = new WeakMap();

/** @type {(url: URL, part: string, value: unknown) => void} */
const change = (url, part, value) => void parts.set(url, native("setInUrl", parts.get(url)?.href, part, `${value}`));

export class URLSearchParams {
  /** @type {string[][]} */
  #own;

  /** @param {any} [start] */
  constructor(start = "") {
    if (start !== Object(start)) this.#own = native("readQuery", `${start}`.replace(/^\?/, ""));
    else this.#own = Array.from(Symbol.iterator in start ? start : Object.entries(start), (pair) => Array.from(/** @type {any} */ (pair), String));
    if (this.#own.some((pair) => pair.length !== 2)) throw new TypeError("each parameter needs a name and a value");
  }

  /** @returns {string[][]} */
  get #pairs() {
    const owner = owners.get(this);
    return owner ? native("readQuery", parts.get(owner)?.search.slice(1)) : this.#own;
  }

  set #pairs(pairs) {
    const owner = owners.get(this);
    if (owner) change(owner, "search", native("writeQuery", "", pairs));
    else this.#own = pairs;
  }

  get size() {
    return this.#pairs.length;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  append(name, value) {
    this.#pairs = [...this.#pairs, [`${name}`, `${value}`]];
  }

  /** @type {(name: unknown, value?: unknown) => void} */
  delete(name, value) {
    this.#pairs = this.#pairs.filter((pair) => pair[0] !== `${name}` || (value !== undefined && pair[1] !== `${value}`));
  }

  /** @type {(name: unknown, value: unknown) => void} */
  set(name, value) {
    const first = this.#pairs.findIndex((pair) => pair[0] === `${name}`);
    const others = this.#pairs.filter((pair) => pair[0] !== `${name}`);
    this.#pairs = others.toSpliced(first < 0 ? others.length : first, 0, [`${name}`, `${value}`]);
  }

  /** @param {unknown} name */
  getAll(name) {
    return this.#pairs.filter((pair) => pair[0] === `${name}`).map((pair) => pair[1]);
  }

  /** @param {unknown} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @type {(name: unknown, value?: unknown) => boolean} */
  has(name, value) {
    return this.getAll(name).some((own) => value === undefined || own === `${value}`);
  }

  sort() {
    this.#pairs = this.#pairs.toSorted(([a], [b]) => Number(a > b) - Number(a < b));
  }

  /** @type {(visit: Function, self?: unknown) => void} */
  forEach(visit, self) {
    for (const [name, value] of this.#pairs) visit.call(self, value, name, this);
  }

  entries() {
    return this.#pairs.map((pair) => [...pair]).values();
  }

  keys() {
    return this.#pairs.map((pair) => pair[0]).values();
  }

  values() {
    return this.#pairs.map((pair) => pair[1]).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return native("writeQuery", "", this.#pairs);
  }
}

/** @type {(text: unknown, base: unknown) => Record<string, string> | null} */
const read = (text, base) => native("readUrl", text, base === undefined ? null : `${base}`);

export class URL {
  #query = new URLSearchParams();

  /** @param {unknown} text @param {unknown} [base] */
  constructor(text, base) {
    const found = read(text, base);
    if (!found) throw new TypeError("Invalid URL");
    parts.set(this, found);
    owners.set(this.#query, this);
  }

  /** @type {(text: unknown, base?: unknown) => boolean} */
  static canParse(text, base) {
    return read(text, base) !== null;
  }

  /** @type {(text: unknown, base?: unknown) => URL | null} */
  static parse(text, base) {
    return read(text, base) && new URL(text, base);
  }

  get searchParams() {
    return this.#query;
  }

  toString() {
    return parts.get(this)?.href;
  }

  toJSON() {
    return this.toString();
  }
}

for (const part of "href origin protocol username password host hostname port pathname search hash".split(" ")) {
  Object.defineProperty(URL.prototype, part, {
    configurable: true,
    enumerable: true,
    get() {
      return parts.get(this)?.[part];
    },
    set(value) {
      change(this, part, part === "href" ? new URL(value) : value);
    },
  });
}
