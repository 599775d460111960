// The "Copy link" button, and the reading of such a link. `?jump.speed=300#calc.1` opens the page at its first
// figure, with `speed` set to 300 in the calculator `jump`. A link holds only the fields that differ from their
// defaults.

import { findOne } from "./dom.js";

/** @import { Figure } from "./figure.js" */

/** For each figure, a function that writes its present values into a URL. @type {((url: URL) => void)[]} */
const linkWriters = [];

/** The page's address with the present values of all its figures, in place of any that an earlier link gave. */
function presentAddress() {
  const url = new URL(location.href);
  for (const write of linkWriters) write(url);
  return url;
}

/** @param {Figure} figure */
export function wakeLink(figure) {
  const { element, fields, wasm, index } = figure;
  const keys = fields.map((field) => `${element.dataset.linkKey}.${field.control.name}`);
  const given = new URLSearchParams(location.search);
  fields.forEach((field, input) => (field.text = given.get(keys[input]) ?? field.text));

  linkWriters.push((url) => {
    fields.forEach((field, input) => {
      if (wasm.matches_preset(index, undefined, input)) url.searchParams.delete(keys[input]);
      else url.searchParams.set(keys[input], field.text);
    });
  });

  figure.onAction("link", async () => {
    const status = findOne(element, "[data-link-status]");
    const url = Object.assign(presentAddress(), { hash: element.id });
    history.replaceState(history.state, "", url);
    try {
      await navigator.clipboard.writeText(url.href);
      status.textContent = status.dataset.copied ?? "";
    } catch {
      status.textContent = status.dataset.notCopied ?? "";
    }
  });
  figure.onAction("reset", () => history.replaceState(history.state, "", presentAddress()));
  figure.followers.push(() => element.querySelector("[data-link-status]")?.replaceChildren());
}
