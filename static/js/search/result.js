// Makes one search result: a link to the section, with a snippet in which the query's words are marked. It builds
// elements and never HTML, so quoted code cannot turn into markup.

import { definitionOf } from "./definitions.js";
import { fold } from "./fold.js";

/** @import { Hit } from "./hits.js" */

/** A snippet has at least `LEAD` characters before its first match, and about `SNIPPET_LENGTH` in all. */
const LEAD = 24;
const SNIPPET_LENGTH = 150;
/** Kana and kanji are twice as wide, so half as many show. */
const WIDE_CHARACTER = /[\u3040-\u9fff]/;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** The index has this in place of maths. */
const GAP = "…";

/**
 * @param {Hit} hit
 * @param {string[]} words
 */
export function resultItem({ page, section }, words) {
  const link = element("a", "", [
    element("span", "search-heading", marked(section.heading || page.title, words)),
  ]);
  link.setAttribute("href", section.id ? `${page.url}#${encodeURIComponent(section.id)}` : page.url);
  if (section.heading) link.append(" ", element("span", "search-chapter", marked(page.title, words)));

  const [prose, code] = [section.prose, section.code].map((text) => bestLine(text, words));
  const definition = words.length === 1 ? definitionOf(section, words[0]) : undefined;
  const definingLine = definition && !definition.local ? section.code.split("\n")[definition.line] : undefined;
  const isCode = definingLine !== undefined || code.matches > prose.matches;
  const line = definingLine ?? (isCode ? code : prose).line;
  const snippet = marked(aroundMatch(line, words), words);
  // A match in the heading is where the link leads anyway.
  const isInHeading = !definingLine && words.every((word) => fold(section.heading || page.title).includes(word));
  link.dataset.seek = JSON.stringify({ words, line: isInHeading ? section.heading || page.title : line });
  link.append(" ", element(isCode ? "code" : "span", "search-snippet", snippet));
  return element("li", "", [link]);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  // An untranslated chapter may run the other way from the page.
  const isRightToLeft = RIGHT_TO_LEFT.test(made.textContent ?? "");
  if (tag === "span") made.dir = isRightToLeft && document.dir === "rtl" ? "rtl" : "auto";
  return made;
}

/**
 * The first line that has the most of the words.
 * @param {string} text
 * @param {string[]} words
 */
function bestLine(text, words) {
  let best = { line: "", matches: 0 };
  for (const line of text.split("\n").filter((line) => line !== GAP)) {
    const folded = fold(line);
    const matches = words.filter((word) => folded.includes(word)).length;
    if (matches > best.matches || !best.line) best = { line: line.trim(), matches };
  }
  return best;
}

/**
 * Cuts text into characters as a reader sees them. Folding can change a length, so each is folded alone
 * to learn which of them the words cover.
 * @param {string} text
 * @param {string[]} words
 */
export function matchedCharacters(text, words) {
  // The brackets hold what joins the character before: marks, half-width voicing and Hangul's later parts.
  const characters = text.match(/.[\p{M}\uff9e\uff9f\u1160-\u11ff]*/gsu) ?? [];
  const parts = characters.map(fold);
  const owners = parts.flatMap((part, index) => Array(part.length).fill(index));
  const folded = parts.join("");
  const isMatched = characters.map(() => false);
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + word.length)) {
      isMatched.fill(true, owners[at], owners[at + word.length - 1] + 1);
    }
  }
  return { characters, isMatched };
}

/**
 * @param {string} line
 * @param {string[]} words
 */
function aroundMatch(line, words) {
  const { characters, isMatched } = matchedCharacters(line, words);
  const first = Math.max(isMatched.indexOf(true), 0);
  const length = WIDE_CHARACTER.test(line) ? SNIPPET_LENGTH / 2 : SNIPPET_LENGTH;
  // Room that the end of the line leaves unused goes to what stands before the match.
  let start = Math.max(Math.min(first - LEAD, characters.length - length), 0);
  if (start > 0) start += characters.slice(start, Math.min(start + LEAD, first)).indexOf(" ") + 1;
  let end = start + length;
  end += Math.max(characters.slice(end, end + LEAD).indexOf(" "), 0);
  return (start > 0 ? GAP : "") + characters.slice(start, end).join("") + (end < characters.length ? GAP : "");
}

/**
 * @param {string} text
 * @param {string[]} words
 */
function marked(text, words) {
  const { characters, isMatched } = matchedCharacters(text, words);
  const runs = [];
  for (let start = 0, end = 0; start < characters.length; start = end) {
    while (isMatched[end] === isMatched[start]) end++;
    const run = characters.slice(start, end).join("");
    runs.push(isMatched[start] ? element("mark", "", [run]) : run);
  }
  return runs;
}
