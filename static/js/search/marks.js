// Puts a `<mark>` around each of the query's words, in the section that a search result led to. The match that the
// result showed also gets the class `sought`, and ../seeking.js scrolls to it.

import { fold } from "./fold.js";
import { element, matchedCharacters } from "./result.js";

/** The elements within which a match is looked for. Each has about as much text as one line of the index. */
const PASSAGES = "[data-line], p, li, dt, dd, th, td, pre, summary, figcaption, h1, h2, h3, h4, h5, h6, div, main";
/** A `<mark>` would break these, or search does not look in them. */
const UNMARKED = "svg, math, script, style, textarea, select, button, rt, .calculator, .stepper, .note-lines, .boring, .folded details";

/**
 * The text nodes of a section, by the paragraph or line that they belong to.
 * @param {Range} section
 */
function passagesIn(section) {
  /** @type {Map<Element | null, Text[]>} */
  const passages = new Map();
  const walker = document.createTreeWalker(section.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!(node instanceof Text) || !parent || !section.intersectsNode(node) || parent.closest(UNMARKED)) continue;
    const passage = parent.closest(PASSAGES);
    if (!passages.get(passage)?.push(node)) passages.set(passage, [node]);
  }
  return [...passages.values()].map((nodes) => ({ nodes, text: nodes.map((node) => node.data).join("") }));
}

/**
 * Returns the marks, each with where it starts in the passage. A match may span nodes, as in coloured code.
 * @param {{ nodes: Text[], text: string }} passage
 * @param {string[]} words
 */
function markPassage({ nodes, text }, words) {
  const { characters, isMatched } = matchedCharacters(text, words);
  const byOffset = characters.flatMap((character, index) => Array(character.length).fill(isMatched[index]));
  const marks = [];
  let offset = 0;
  for (const node of nodes) {
    const [pieces, limit] = [new DocumentFragment(), offset + node.length];
    for (let start = offset, end = offset; start < limit; start = end) {
      while (end < limit && byOffset[end] === byOffset[start]) end++;
      const mark = byOffset[start] && element("mark", "found", [text.slice(start, end)]);
      if (mark) marks.push({ mark, start });
      pieces.append(mark || text.slice(start, end));
    }
    if (pieces.childElementCount > 0) node.replaceWith(pieces);
    offset = limit;
  }
  return marks;
}

/**
 * @param {Range} section
 * @param {{ words?: string[], line?: string }} sought `line` is the line of the index that the result showed.
 */
export function markMatches(section, { words = [], line = "" }) {
  const squeezed = (/** @type {string} */ text) => fold(text).replace(/\s/g, "");
  let best = { worth: 0, marks: /** @type {HTMLElement[]} */ ([]) };
  for (const passage of words.length > 0 ? passagesIn(section) : []) {
    const text = squeezed(passage.text);
    const count = words.filter((word) => text.includes(word)).length;
    if (count === 0) continue;
    const worth = line && text.includes(squeezed(line)) ? Infinity : count;
    // A block of code is one passage of many lines.
    const from = Math.max(passage.text.indexOf(line), 0);
    const marks = markPassage(passage, words).filter(({ start }) => start >= from);
    if (worth > best.worth && marks.length > 0) best = { worth, marks: marks.map(({ mark }) => mark) };
  }
  // A tab's own label is hidden once a button stands for it, so the whole tab is what was sought.
  const [first] = best.marks;
  (first?.closest(".tab-label")?.nextElementSibling ?? first)?.classList.add("sought");
}
