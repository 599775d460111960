// Makes the language switch keep the reader's place. From a paragraph in English it leads to the same paragraph
// in Japanese, and it carries along any calculator values in the address.

import { findAll } from "./elements.js";
import { coveredTop, elementAt, elementJustLinked, sectionBeingRead } from "./position.js";
import { blocksAfter } from "./seeking.js";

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
  // The scroll position at which a link left the page. Until the reader scrolls away from there, the section that the
  // address names is taken to be the one that is being read.
  let linkedAt = NaN;
  const follow = () => {
    if (elementJustLinked()) linkedAt = scrollY;
    const id = (scrollY === linkedAt && elementAt(location.hash)?.id) || idOfPlace();
    const blocks = blocksAfter(document.getElementById(id));
    const passed = blocks.filter((block) => block.getBoundingClientRect().bottom < coveredTop()).length;
    for (const link of links) {
      link.dataset.seek = JSON.stringify({ share: passed && passed / blocks.length });
      // The sections that have another id in that language.
      const renamed = new Map(Object.entries(JSON.parse(link.dataset.sections ?? "{}")));
      Object.assign(link, { search: location.search, hash: renamed.get(id) ?? id });
    }
  };
  if (links.length === 0) return;
  addEventListener("load", follow);
  addEventListener("hashchange", follow);
  // The links are updated just before they can be followed or copied, which is cheaper than at every scroll.
  for (const link of links) {
    for (const type of ["pointerenter", "pointerdown", "focus", "click"]) link.addEventListener(type, follow);
  }
}
