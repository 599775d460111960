// The sidebar: keeps the current chapter in sight, and shows which section the reader has reached.

import { findAll } from "./elements.js";
import { elementAt, sectionBeingRead } from "./position.js";

export function startSidebar() {
  const [sidebar] = findAll(document, ".sidebar");
  if (!sidebar) return;
  const showChapter = () => {
    const [current] = findAll(sidebar, '[aria-current="page"]');
    if (current && current.offsetTop > sidebar.clientHeight / 2) {
      sidebar.scrollTop = current.offsetTop - sidebar.clientHeight / 3;
    }
  };
  showChapter();
  sidebar.addEventListener("toggle", showChapter);
  // A link within the page loads nothing, so the popover would go on covering the text.
  sidebar.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(":popover-open a[href]")) sidebar.hidePopover();
  });
  // On the print page, the chapters themselves are the sections.
  followSections(findAll(sidebar, ':is(.contents, .outline):not(.symbols) a[href^="#"]'));
}

/** @param {HTMLElement[]} links */
function followSections(links) {
  const headings = links.map((link) => elementAt(link.getAttribute("href") ?? ""));
  /** @type {HTMLElement | undefined} */
  let current;
  const update = () => {
    const reached = links[sectionBeingRead(headings)];
    if (current === reached) return;
    current?.removeAttribute("aria-current");
    current = reached;
    current?.setAttribute("aria-current", "location");
  };
  addEventListener("scroll", update, { passive: true });
  addEventListener("hashchange", update);
  update();
}
