// A line of code in; its key out. This is not in elements.js, which a site may have replaced with an older copy.

/**
 * A line's number. A diff's removed lines count in the older file, so theirs are negative.
 * @param {Element} line
 */
export function lineKey(line) {
  return Number(line.getAttribute("data-line")) * (line.matches("del") ? -1 : 1);
}
