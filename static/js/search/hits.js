// Finds and ranks the sections that hold all the words of a query. The index only says which pages may hold them, so
// this downloads those pages' text, a few at a time, and looks. Each section found is a hit.

import { definitionOf } from "./definitions.js";
import { fold } from "./fold.js";

/** @import { IndexFiles, Page, Section } from "./index-files.js" */

/** @typedef {{ page: Page, section: Section, score: number }} Hit */

const PAGES_AT_ONCE = 12;
/**
 * How many batches of pages to download before the reader must ask for more. A batch may bring no hits, since a page
 * can have all the grams of a word (see grams.js) without the word.
 */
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

  /** Whether the first batches of pages hold no hit. */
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
 * The sections of a page that hold every word. A word may stand in the page's title instead, as long as the section
 * itself has at least one: `loop jitter` finds a section about jitter in the chapter "The game loop".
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
 * The score for defining the word. A function or type outranks any title; a local variable, only lines that use it.
 * @param {Section} section
 * @param {string} word
 */
function worthAsDefinition(section, word) {
  const definition = definitionOf(section, word);
  return definition ? (definition.local ? 6 : 200) : 0;
}

/**
 * The score for a word in a title or heading. `loop` scores more in "The loop" than in a longer heading.
 * @param {string} name
 * @param {string} word
 */
function worthAsName(name, word) {
  return name.includes(word) ? worthAsText(name, word) + word.length / name.length : 0;
}

/**
 * The score for a word in prose or code. `frame` counts most as a whole word, less in `frames`, and least in
 * `keyframe`. Each repeat adds less than the one before.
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
