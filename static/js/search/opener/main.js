// Most readers never search, so a page loads only this small script at first. It opens the dialog at once, fetches
// the rest of search (the folder above), and passes on whatever the reader has typed in the meantime.

import { asksForSearch, belongsToIme } from "../keys.js";
import { SEARCH_SCRIPT } from "./address.js";

const src = new URL(SEARCH_SCRIPT, /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const button = /** @type {HTMLElement} */ (document.querySelector(".search-open"));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector(".search-dialog"));
const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
/** Removes this script's listeners, once the search script has added its own. */
const standingIn = new AbortController();

/** @type {Promise<unknown> | undefined} */
let loading;
/** A key that chooses a result, pressed before there were any. */
let heldKey = "";

function load() {
  return (loading ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  }).then(handOver, showFailure));
}

function handOver() {
  standingIn.abort();
  if (!dialog.open || !input.value) return;
  input.dispatchEvent(new Event("input"));
  if (heldKey) input.dispatchEvent(new KeyboardEvent("keydown", { key: heldKey, bubbles: true }));
}

/** The next key or click tries again. */
function showFailure() {
  [loading, heldKey] = [undefined, ""];
  const status = dialog.querySelector(".search-status");
  status?.replaceChildren(status.getAttribute("data-failed") ?? "");
}

function openDialog() {
  if (!dialog.open) dialog.showModal();
  input.focus();
  load();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (asksForSearch(event)) {
    event.preventDefault();
    openDialog();
  } else if (dialog.open && !belongsToIme(event)) {
    heldKey = /^(Enter|ArrowUp|ArrowDown)$/.test(event.key) && event.target === input ? event.key : "";
    if (event.key === "Escape") dialog.close();
    else load();
  }
}

/** @param {MouseEvent} event */
function clickInDialog({ target }) {
  // A click on the backdrop has the dialog as its target.
  if (target === dialog || /** @type {Element} */ (target).closest(".search-close")) dialog.close();
}

/**
 * On a page that a result led to, the search script marks the query's words. See ../../seeking.js.
 * @param {Event} event
 */
function markOnceLoaded(event) {
  const { type, detail } = /** @type {CustomEvent} */ (event);
  const repeat = () => standingIn.signal.aborted && document.dispatchEvent(new CustomEvent(type, { detail }));
  if (detail.sought.words) detail.marking = load().then(repeat);
}

const { signal } = standingIn;
button.addEventListener("click", openDialog, { signal });
dialog.addEventListener("click", clickInDialog, { signal });
input.addEventListener("input", load, { signal });
document.addEventListener("keydown", pressKey, { signal });
document.addEventListener("kaisetsu-seek", markOnceLoaded, { signal });
button.hidden = false;
