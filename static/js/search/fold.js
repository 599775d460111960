// Text in; the form that ignores width and letter case out. src/search/fold.rs must agree.

/** @param {string} text */
function fold(text) {
  const lower = text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
  // A sigma at the end of a word has another form, but a query may end anywhere.
  return lower.replaceAll("ς", "σ").normalize("NFKC");
}

/** @param {string} query */
function wordsOf(query) {
  return [...new Set(fold(query).split(/\s+/))].filter(Boolean);
}
