// A source page: marks the lines that the URL names (#L10, #L10-L20, #L2-L5,L7), and lets a click on a line
// number name them. Shift extends the range, and Ctrl or Command adds another.

import { findAll, linesByNumber } from "./elements.js";
import { Lighting } from "./lighting.js";

/** @param {string} hash */
function rangesIn(hash) {
  return hash.split(/[#,]|%2C/i).flatMap((part) => {
    const [, from, to = from] = /^L(\d+)(?:-L?(\d+))?$/i.exec(part) ?? [];
    return from ? [{ from: Number(from), to: Number(to) }] : [];
  });
}

export function startSourcePage() {
  const [listing] = findAll(document, ".listing");
  if (!listing) return;
  const lines = linesByNumber(listing);
  for (const { element, first, last } of new Lighting(listing, lines, findAll(listing, ".margin > li")).remarks) {
    const sought = { first, last, text: lines.get(first)?.textContent?.trim() };
    element.querySelector("a")?.setAttribute("data-seek", JSON.stringify(sought));
  }

  const mark = () => {
    const ranges = rangesIn(location.hash);
    for (const [number, line] of lines) {
      const isNamed = ranges.some(({ from, to }) => Math.min(from, to) <= number && number <= Math.max(from, to));
      line.classList.toggle("marked", isNamed);
    }
  };
  // The browser scrolls by itself to a range that the site links to, since that has an id.
  const markAndShow = () => {
    mark();
    if (!document.getElementById(location.hash.slice(1))) listing.querySelector(".marked")?.scrollIntoView();
  };
  addEventListener("hashchange", markAndShow);
  markAndShow();
  // WebKit may go back to the top in the frame after the page has loaded, when the address names no id.
  const showAgain = () => scrollY === 0 && markAndShow();
  addEventListener("load", () => requestAnimationFrame(() => requestAnimationFrame(showAgain)));

  // On the press, or Shift would also select the text.
  listing.addEventListener("mousedown", (event) => {
    const line = event.target;
    if (event.button !== 0 || !(line instanceof HTMLElement) || !line.dataset.line) return;
    if (event.offsetX > parseFloat(getComputedStyle(line, "::before").width)) return;
    event.preventDefault();
    history.replaceState(null, "", withLine(rangesIn(location.hash), Number(line.dataset.line), event));
    mark();
  });
}

/**
 * The fragment after a click on a line number.
 * @param {{ from: number, to: number }[]} ranges
 * @param {number} number
 * @param {MouseEvent} keys
 */
function withLine(ranges, number, { shiftKey, ctrlKey, metaKey }) {
  const start = (shiftKey && ranges.pop()?.from) || number;
  const kept = shiftKey || ctrlKey || metaKey ? ranges : [];
  const all = [...kept, { from: Math.min(start, number), to: Math.max(start, number) }];
  return `#${all.map(({ from, to }) => (from === to ? `L${from}` : `L${from}-L${to}`)).join(",")}`;
}
