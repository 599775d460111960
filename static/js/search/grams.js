// Cuts a word into grams, the short overlapping pieces by which the index lists pages: `frame` has `fram` and `rame`.
// A page can hold a word only if it has all of those. A gram is four letters, or two kanji or kana, and is stored as
// a hash. src/pages/search/grams.rs does the same for the index, and the two must agree.

const GRAM_WIDTH = 4;
/** A long word is looked up by only this many grams. Each may cost a download, and more would rule out few pages. */
const MOST_GRAMS = 6;

/** @param {string} word */
export function gramsOf(word) {
  const codes = Array.from(word, (character) => character.codePointAt(0) ?? 0);
  /** @type {number[]} */
  const grams = [];
  for (let start = 0, end = 0; end < codes.length; start++) {
    let [hash, width] = [0, 0];
    for (end = start; end < codes.length; end++) {
      width += codes[end] < 0x2e80 ? 1 : 2;
      if (width > GRAM_WIDTH) break;
      hash = Math.imul(hash ^ codes[end], 0x9e3779b1) >>> 0;
    }
    grams.push(hash);
  }
  if (grams.length <= MOST_GRAMS) return grams;
  const step = (grams.length - 1) / (MOST_GRAMS - 1);
  return Array.from({ length: MOST_GRAMS }, (_, index) => grams[Math.round(index * step)]);
}
