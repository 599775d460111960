// Reads the search index that src/pages/search/ writes, and loads each of its files only once. There are three kinds: the
// entry, which names the others; shards, which say which pages have a gram (see grams.js); and each page's text.

import { gramsOf } from "./grams.js";

/**
 * @typedef {{ pages: string[], shards: string[] }} Entry
 * @typedef {{ name: string, line: number, local?: boolean }} Definition `line` counts in `code`, from 0.
 * @typedef {{ id: string, heading: string, prose: string, code: string, definitions?: Definition[] }} Section
 * @typedef {{ url: string, title: string, sections: Section[] }} Page
 */

/**
 * The index gives a gram a level in each page, and this is the score for each. Levels 0 to 5 mean ever more often in
 * the body, 6 is in a heading, and 7 is in the title.
 */
const LEVEL_WORTH = [1, 2, 3, 4, 5, 6, 12, 24];

export class IndexFiles {
  /** @type {Map<string, Promise<any>>} */
  #loaded = new Map();
  #entryUrl;

  /** @param {string} entryUrl */
  constructor(entryUrl) {
    // The entry alone has no hash in its name, and a cached one may name files that are gone.
    this.#entryUrl = new URL(`${entryUrl}?${Date.now()}`, document.baseURI).href;
  }

  /** @returns {Promise<Entry>} */
  entry() {
    return this.#load(this.#entryUrl);
  }

  /**
   * The numbers of the pages that have the grams of all the words, the most promising first.
   * @param {string[]} words
   */
  async candidates(words) {
    const levels = await Promise.all(words.map((word) => this.#wordLevels(word)));
    const worths = levels.map(
      (pages) => new Map([...pages].map(([page, level]) => [page, LEVEL_WORTH[level]])),
    );
    return [...intersect(worths, (a, b) => a + b)].sort((a, b) => b[1] - a[1]).map(([page]) => page);
  }

  /**
   * @param {number} number
   * @returns {Promise<Page>}
   */
  async page(number) {
    const page = await this.#load(`${(await this.entry()).pages[number]}.js`);
    return { ...page, url: new URL(`../${page.url}`, this.#entryUrl).href };
  }

  /** @param {string} word */
  async #wordLevels(word) {
    const { shards } = await this.entry();
    const lists = gramsOf(word).map(async (gram) => {
      const name = shards[Math.floor((gram / 2 ** 32) * shards.length)];
      return levelsInShard(await this.#load(`${name}.js`), gram);
    });
    return intersect(await Promise.all(lists), Math.min);
  }

  /** @param {string} url */
  #load(url) {
    const data = this.#loaded.get(url) ?? loadData(new URL(url, this.#entryUrl).href);
    this.#loaded.set(url, data);
    return data;
  }
}

/**
 * @param {string} url
 * @returns {Promise<any>}
 */
function loadData(url) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url, data: undefined });
    script.onload = script.onerror = () => {
      script.remove();
      if (script.data === undefined) reject(new Error(`Cannot load ${url}`));
      else resolve(script.data);
    };
    document.head.append(script);
  });
}

/**
 * A gram's level in each page that has it. src/pages/search/postings.rs describes the format.
 * @param {string} shard
 * @param {number} wanted
 */
function levelsInShard(shard, wanted) {
  const [digitZero, lastDigitZero] = ["(".charCodeAt(0), "]".charCodeAt(0)];
  let at = 0;
  function next() {
    let [number, scale] = [0, 1];
    for (; shard.charCodeAt(at) < lastDigitZero; scale *= 32)
      number += (shard.charCodeAt(at++) - digitZero) * scale;
    return number + (shard.charCodeAt(at++) - lastDigitZero) * scale;
  }

  /** @type {Map<number, number>} */
  const levels = new Map();
  next();
  for (let gram = 0; at < shard.length && gram <= wanted;) {
    gram += next();
    for (let count = next(), page = -1; count > 0; count--) {
      const posting = next();
      page += 1 + Math.floor(posting / 8);
      if (gram === wanted) levels.set(page, posting % 8);
    }
  }
  return levels;
}

/**
 * The keys that all the maps have, with their values combined.
 * @param {Map<number, number>[]} maps
 * @param {(a: number, b: number) => number} combine
 */
function intersect([first, ...others], combine) {
  for (const other of others) {
    for (const [key, value] of first) {
      const otherValue = other.get(key);
      if (otherValue === undefined) first.delete(key);
      else first.set(key, combine(value, otherValue));
    }
  }
  return first;
}
