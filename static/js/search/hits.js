// A query's words in; the sections that hold them all out, the best first and a handful at a time.

import { definitionOf } from "./definitions.js";
import { fold } from "./fold.js";

/** @import { IndexFiles, Page, Section } from "./index-files.js" */

/** @typedef {{ page: Page, section: Section, score: number }} Hit */

const PAGES_AT_ONCE = 12;
/** A page can have a word's grams without the word. After this many tries the reader decides whether to go on. */
const MOST_ROUNDS = 4;
const FEWEST_HITS = 8;
const MOST_HITS = 30;

export class Hits {
  #files;
  #unread;
  /** @type {Hit[]} */
  #waiting = [];

  /**
   * @param {IndexFiles} files
   * @param {string[]} words
   * @param {number[]} candidates
   */
  constructor(files, words, candidates) {
    this.#files = files;
    this.#unread = candidates;
    this.words = words;
  }

  get mayHaveMore() {
    return this.#waiting.length + this.#unread.length > 0;
  }

  /** Whether a first handful would have nothing. */
  async isEmpty() {
    await this.#read();
    return this.#waiting.length === 0;
  }

  async take() {
    await this.#read();
    return this.#waiting.sort((a, b) => b.score - a.score).splice(0, MOST_HITS);
  }

  async #read() {
    for (let round = 0; round < MOST_ROUNDS && (round === 0 || this.#waiting.length < FEWEST_HITS); round++) {
      const pages = await Promise.all(
        this.#unread.splice(0, PAGES_AT_ONCE).map((page) => this.#files.page(page)),
      );
      this.#waiting = this.#waiting.concat(pages.flatMap((page) => hitsIn(page, this.words)));
    }
  }
}

/**
 * A word in the page's title counts for any section, as long as that has another of the words itself.
 * @param {Page} page
 * @param {string[]} words
 * @returns {Hit[]}
 */
function hitsIn(page, words) {
  const title = fold(page.title);
  return page.sections.flatMap((section, index) => {
    const [heading, prose, code] = [section.heading, section.prose, section.code].map(fold);
    const ownTitle = index === 0 ? title : "";
    /** @param {string} word */
    const worth = (word) =>
      worthAsDefinition(section, word) +
      24 * worthAsName(ownTitle, word) +
      12 * worthAsName(heading, word) +
      2 * worthAsText(prose, word) +
      worthAsText(code, word);

    const worths = words.map(worth);
    if (!worths.some(Boolean) || words.some((word, at) => !worths[at] && !title.includes(word))) return [];
    const phraseWorth = words.length > 1 ? 2 * worth(words.join(" ")) : 0;
    return [{ page, section, score: worths.reduce((sum, each) => sum + each, phraseWorth) }];
  });
}

/**
 * A function or type outranks any title. A local variable only outranks the lines that use it.
 * @param {Section} section
 * @param {string} word
 */
function worthAsDefinition(section, word) {
  const definition = definitionOf(section, word);
  return definition ? (definition.local ? 6 : 200) : 0;
}

/**
 * More, the more of the name the word fills.
 * @param {string} name
 * @param {string} word
 */
function worthAsName(name, word) {
  return name.includes(word) ? worthAsText(name, word) + word.length / name.length : 0;
}

/**
 * Grows ever more slowly with repeats. A whole word counts most, then the start of one.
 * @param {string} text
 * @param {string} word
 */
function worthAsText(text, word) {
  // Japanese has no spaces, so only letters with case can continue a word.
  const isBoundary = (character = "") => !/[\p{Ll}\d]/u.test(character);
  let count = 0;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    const [starts, ends] = [isBoundary(text[at - 1]), isBoundary(text[at + word.length])];
    count += starts ? (ends ? 1 : 0.6) : 0.25;
  }
  return Math.log2(1 + count);
}
