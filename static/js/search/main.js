// Opens the search dialog and connects the keyboard to it.

import { asksForSearch, belongsToIme } from "./keys.js";
import { markMatches } from "./marks.js";
import { ResultList } from "./result-list.js";

/** Milliseconds without a key after which a query is worth its downloads. */
const TYPING_PAUSE = 80;

/**
 * @param {HTMLElement} button
 * @param {HTMLDialogElement} dialog
 */
function connectSearch(button, dialog) {
  const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  const results = new ResultList(dialog);
  let timer = 0;
  /** @type {Promise<void> | undefined} Nothing while the query is ahead of the results. */
  let answer;

  function openDialog() {
    if (!dialog.open) dialog.showModal();
    input.focus();
    input.select();
    retry();
  }

  /** A failure is not an answer to keep. */
  function retry() {
    if (!results.hasFailed) return;
    answer = undefined;
    answered();
  }

  function queryChanged() {
    answer = undefined;
    clearTimeout(timer);
    timer = setTimeout(answered, TYPING_PAUSE);
  }

  function answered() {
    return (answer ??= results.show(input.value));
  }

  /** @param {number} step */
  async function moveFocus(step) {
    retry();
    await answered();
    const stops = [input, ...results.stops];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    stops.at((at + step) % stops.length)?.focus();
  }

  async function openFirstResult() {
    const query = input.value;
    // The reader has not yet seen the results that a second try brings.
    if (results.hasFailed && answer) return retry();
    await answered();
    if (dialog.open && input.value === query) results.stops[0]?.click();
  }

  /** @param {KeyboardEvent} event */
  function pressKey(event) {
    const { key, target } = event;
    // The dialog would close on Escape by itself.
    if (belongsToIme(event)) return key === "Escape" ? event.preventDefault() : undefined;
    if (key === "Escape") dialog.close();
    else if (key === "ArrowDown") moveFocus(1);
    else if (key === "ArrowUp") moveFocus(-1);
    else if (key === "Enter" && target === input) openFirstResult();
    else {
      const editsQuery = /^([^ /]|Backspace)$/u.test(key) && !event.ctrlKey && !event.metaKey;
      if (editsQuery) input.focus();
      return;
    }
    event.preventDefault();
  }

  button.addEventListener("click", openDialog);
  document.addEventListener("keydown", (event) => {
    if (!asksForSearch(event)) return;
    event.preventDefault();
    openDialog();
  });
  input.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) queryChanged();
  });
  input.addEventListener("compositionstart", () => clearTimeout(timer));
  input.addEventListener("compositionend", queryChanged);
  dialog.addEventListener("keydown", pressKey);
  dialog.querySelector(".search-retry")?.addEventListener("click", openDialog);
  addEventListener("online", retry);
  dialog.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    // A click on the backdrop has the dialog as its target. A result may lie on this very page.
    const leaves = target === dialog || (target instanceof Element && target.closest("a, .search-close"));
    if (leaves && !(ctrlKey || metaKey || shiftKey)) dialog.close();
  });
  button.hidden = false;
}

connectSearch(
  /** @type {HTMLElement} */ (document.querySelector(".search-open")),
  /** @type {HTMLDialogElement} */ (document.querySelector(".search-dialog")),
);
document.addEventListener("kaisetsu-seek", (event) => {
  if (event instanceof CustomEvent) markMatches(event.detail.section, event.detail.sought);
});
