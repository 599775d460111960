// Works out where in the page the reader is. The sidebar marks that section, and the language switch leads to it.

/** How much of the top of the screen the masthead covers. */
export function coveredTop() {
  return Math.max(document.querySelector(".masthead")?.getBoundingClientRect().bottom ?? 0, 0);
}

/**
 * The element that a fragment such as `#notes` names.
 * @param {string} hash
 */
export function elementAt(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    // It has a `%` that starts no escape.
    return null;
  }
}

/** The element that the address's `#fragment` names, but only until the reader scrolls away from it. */
export function elementJustLinked() {
  const element = elementAt(location.hash);
  if (!element) return null;
  const top = scrollY + element.getBoundingClientRect().top - parseFloat(getComputedStyle(element).scrollMarginTop);
  const furthest = document.documentElement.scrollHeight - innerHeight;
  return Math.abs(Math.max(Math.min(top, furthest), 0) - scrollY) < 4 ? element : null;
}

/**
 * The index of the section that is being read, or -1 above the first.
 * @param {(Element | null)[]} starts Where each section starts, in page order.
 */
export function sectionBeingRead(starts) {
  const linked = elementJustLinked();
  if (linked && starts.includes(linked)) return starts.indexOf(linked);
  // The reader is taken to look a quarter of the way down the screen. Near the end of the page that line moves lower,
  // or short sections at the end could never reach it.
  const remaining = document.documentElement.scrollHeight - innerHeight - scrollY;
  const share = Math.min(scrollY / (scrollY + remaining || 1), 1 - remaining / (innerHeight / 2));
  const usual = coveredTop() + innerHeight / 4;
  const eye = usual + Math.max(share, 0) * (innerHeight - usual);
  // A binary search, since a chapter may have thousands of headings.
  let [passed, ahead] = [0, starts.length];
  while (passed < ahead) {
    const middle = (passed + ahead) >> 1;
    if ((starts[middle]?.getBoundingClientRect().top ?? 0) < eye) passed = middle + 1;
    else ahead = middle;
  }
  return passed - 1;
}
