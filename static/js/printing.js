// Opens every fold in the text while the page is printed, since paper cannot be unfolded.

import { findAll } from "./elements.js";

export function startPrinting() {
  /** @type {HTMLElement[]} */
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...opened, ...findAll(document, "main details:not([open])")];
    for (const fold of opened) fold.setAttribute("open", "");
  });
  addEventListener("afterprint", () => opened.splice(0).forEach((fold) => fold.removeAttribute("open")));
}
