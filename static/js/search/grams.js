// A folded word in; hashes of grams that any page with that word has out. src/search/grams.rs must agree.

const GRAM_WIDTH = 4;
/** Each gram may cost a download, and more than these rule out few more pages. */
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
