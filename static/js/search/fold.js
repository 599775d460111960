// Folds text, so that a search ignores letter case, accents, character width and the shape of quotes: `ＦＰＳ` and `Fps` both
// become `fps`. src/pages/search/fold.rs does the same for the index, and the two must agree.

/** A Latin or Greek letter with its marks. Those on `й` or `が` make another letter, and stay. */
const ACCENTED = /((?=\p{Lowercase})[^\p{M}\u0400-\u{10ffff}])[\u0300-\u036f]+/gu;

/** @param {string} text */
export function fold(text) {
  const lower = text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  // A sigma at the end of a word has another form, but a query may end anywhere.
  const folded = lower.replaceAll("ς", "σ").normalize("NFKD").replace(ACCENTED, "$1").normalize("NFC");
  // Pages have curly quotes and long dashes where keyboards have plain ones, and some phones the reverse.
  return folded.replace(/[‘’‚‛ʼ]/g, "'").replace(/[“”„‟]/g, '"').replace(/[‐‒–—−]/g, "-");
}

/** @param {string} query */
export function wordsOf(query) {
  return [...new Set(fold(query).split(/\s+/))].filter(Boolean);
}
