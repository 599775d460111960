// The language switch keeps the reader's place: the section being read, and the calculator values in the query.

import { findAll } from "./elements.js";
import { elementAt, elementJustLinked, sectionBeingRead } from "./position.js";

/** The id of where the reader is, or the empty string at the top of the page. */
function idOfPlace() {
  // On a source page, the lines that the address marks come first, if they are in sight.
  const isInSight = (/** @type {Element} */ line) => {
    const { top, bottom } = line.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  if (findAll(document, ".listing .marked").some(isInSight)) return location.hash.slice(1);
  if (scrollY === 0) return "";
  const starts = findAll(document, "main :is(.chapter[id], .prose > :is(h1, h2, h3, h4, h5, h6)[id], .listing [data-line])");
  return starts[sectionBeingRead(starts)]?.id ?? "";
}

export function startLanguageSwitch() {
  const links = [...document.querySelectorAll(".languages a")].filter((link) => link instanceof HTMLAnchorElement);
  // Until the page moves from where a link put it, the address knows best, even one that a script has rewritten.
  let linkedAt = NaN;
  const follow = () => {
    if (elementJustLinked()) linkedAt = scrollY;
    const id = (scrollY === linkedAt && elementAt(location.hash)?.id) || idOfPlace();
    for (const link of links) {
      // The sections that have another id in that language.
      const renamed = new Map(Object.entries(JSON.parse(link.dataset.sections ?? "{}")));
      Object.assign(link, { search: location.search, hash: renamed.get(id) ?? id });
    }
  };
  if (links.length === 0) return;
  addEventListener("load", follow);
  addEventListener("hashchange", follow);
  // Not at every scroll, but before any way of following or copying the link.
  for (const link of links) {
    for (const type of ["pointerenter", "pointerdown", "focus", "click"]) link.addEventListener(type, follow);
  }
}
