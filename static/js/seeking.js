// Takes the reader to the very words or lines that they came for. A search result links to a section, which may be
// screens long. Its `data-seek` also says what was sought, and the page that opens scrolls to that and marks it.
//
// What is sought travels in `localStorage`, so the address stays a plain one that can be shared. It is the lines
// of an excerpt or a place in a translation, which this file finds, or the words of a search, which search/marks.js finds.

import { findAll, linesByNumber } from "./elements.js";
import { coveredTop, elementAt } from "./position.js";

const SOUGHT_KEY = "kaisetsu-sought";
/** How long a page may take to open. Later than that, the reader came some other way. */
const SOUGHT_FOR_MS = 60_000;

/** @typedef {{ first?: number, last?: number, text?: string }} SoughtLines */

/**
 * The same for every address of one section, since a host may drop `.html` and `index.html`.
 * @param {Location | HTMLAnchorElement} url
 */
function sectionKey({ pathname, hash }) {
  return pathname.replace(/(\/index)?(\.html)?\/?$/, "") + hash;
}

export function startSeeking() {
  for (const type of ["click", "auxclick", "contextmenu"]) addEventListener(type, leaveWord);
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && unmark(), true);
  // Until then, the browser keeps scrolling to the section by itself.
  addEventListener("pageshow", () => setTimeout(takeWord));
}

/** @param {Event} event */
function leaveWord({ target, type }) {
  const link = target instanceof Element && target.closest("a[data-seek]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const sought = JSON.parse(link.dataset.seek ?? "{}");
  try {
    localStorage.setItem(SOUGHT_KEY, JSON.stringify({ section: sectionKey(link), sought, time: Date.now() }));
  } catch {
    // The browser forbids storage, so the link leads to the start of the section.
  }
  // A link within this page loads nothing.
  if (type === "click") setTimeout(takeWord);
}

async function takeWord() {
  let word;
  try {
    word = JSON.parse(localStorage.getItem(SOUGHT_KEY) ?? "null");
    if (word?.section !== sectionKey(location)) return;
    localStorage.removeItem(SOUGHT_KEY);
  } catch {
    return;
  }
  if (Date.now() - word.time > SOUGHT_FOR_MS) return;
  unmark();
  const section = linkedSection();
  markLines(section, word.sought);
  showBlock(section, word.sought);
  // A listener that must first load a script sets `marking` to a promise.
  /** @type {{ section: Range, sought: object, marking?: Promise<unknown> }} */
  const detail = { section, sought: word.sought };
  document.dispatchEvent(new CustomEvent("kaisetsu-seek", { detail }));
  await detail.marking;
  const sought = document.querySelector(".sought");
  if (sought) afterLoading(() => reveal(sought));
}

/** From what the address names up to the next heading. */
function linkedSection() {
  const main = document.querySelector("main") ?? document.body;
  const start = elementAt(location.hash) ?? main.querySelector("h1") ?? main;
  const section = new Range();
  section.selectNodeContents(start.matches(".footnotes > li") ? start : main);
  section.setStart(start, 0);
  const next = findAll(main, ".prose :is(h1, h2, h3, h4, h5, h6):has(.anchor), .prose h1[id]").find(
    (heading) => heading !== start && section.intersectsNode(heading),
  );
  if (next) section.setEndBefore(next);
  return section;
}

/**
 * @param {Range} section
 * @param {SoughtLines} sought
 */
function markLines(section, { first, last = 0, text }) {
  if (first === undefined) return;
  const numbered = findAll(document, `.excerpt [data-line="${first}"]:not(.folded details *)`);
  const same = numbered.filter((line) => line.textContent?.trim() === text);
  const start = same.find((line) => section.intersectsNode(line)) ?? same[0];
  start?.classList.add("found", "sought");
  // Removed lines have the numbers of the older file, which are their keys but for the sign.
  const sign = start?.matches("del") ? -1 : 1;
  for (const [key, line] of start?.parentElement ? linesByNumber(start.parentElement) : []) {
    if (first <= key * sign && key * sign <= last) line.classList.add("found");
  }
}

/**
 * The paragraphs and figures of the section that an id starts, or of the one at the top of the page.
 * @param {Element | null} start
 */
export function blocksAfter(start) {
  const all = findAll(document, ".chapter > div.prose > *");
  const after = all.slice(all.findIndex((block) => block === start) + 1);
  const end = after.findIndex((block) => block.matches("h1, h2, h3, h4, h5, h6"));
  return end < 0 ? after : after.slice(0, end);
}

/**
 * Scrolls to where the reader was in another language.
 * @param {Range} section
 * @param {{ share?: number }} sought How many of the section's blocks were above the screen, from 0 to 1.
 */
function showBlock(section, { share }) {
  if (!share) return;
  const blocks = blocksAfter(/** @type {Element} */ (section.startContainer));
  const top = () => blocks[Math.min(Math.round(share * blocks.length), blocks.length - 1)]?.getBoundingClientRect().top;
  afterLoading(() => scrollBy({ top: (top() ?? 0) - coveredTop() - 16, behavior: "instant" }));
}

/**
 * WebKit goes to the section only in the frame after the page has loaded.
 * @param {() => void} scroll
 */
function afterLoading(scroll) {
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

function unmark() {
  for (const found of findAll(document, "main .found")) {
    if (found.localName === "mark") found.replaceWith(...found.childNodes);
    else found.classList.remove("found", "sought");
  }
}

/**
 * Opens what hides an element, and scrolls to it unless it is well in sight.
 * @param {Element} element
 */
function reveal(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
    if (around.hidden) around.dispatchEvent(new Event("beforematch", { bubbles: true }));
  }
  const { top, bottom } = element.getBoundingClientRect();
  if (top < coveredTop() || bottom > innerHeight * 0.7) scrollBy(0, top - innerHeight / 3);
  // A long line of code scrolls sideways.
  if (element.localName === "mark") element.scrollIntoView({ block: "nearest", inline: "nearest" });
}
