// Text in; the form that ignores width, letter case and the shape of quotes out. src/search/fold.rs must agree.

/** @param {string} text */
export function fold(text) {
  const lower = text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  // A sigma at the end of a word has another form, but a query may end anywhere.
  const folded = lower.replaceAll("ς", "σ").normalize("NFKC");
  // Pages have curly quotes and long dashes where keyboards have plain ones, and some phones the reverse.
  return folded.replace(/[‘’‚‛ʼ]/g, "'").replace(/[“”„‟]/g, '"').replace(/[‐‒–—−]/g, "-");
}

/** @param {string} query */
export function wordsOf(query) {
  return [...new Set(fold(query).split(/\s+/))].filter(Boolean);
}
