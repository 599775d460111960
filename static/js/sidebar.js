// The sidebar: keeps the current chapter in sight, and shows which section the reader has reached.

function startSidebar() {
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
  followSections(findAll(sidebar, ".outline:not(.symbols) a"));
}

/** @param {HTMLElement[]} links */
function followSections(links) {
  const idOf = (/** @type {Element} */ link) => decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "");
  const headings = links.map((link) => document.getElementById(idOf(link)));
  /** @type {HTMLElement | undefined} */
  let current;
  const update = () => {
    // A binary search, since a chapter may have thousands of headings.
    let [passed, ahead] = [0, headings.length];
    while (passed < ahead) {
      const middle = (passed + ahead) >> 1;
      if ((headings[middle]?.getBoundingClientRect().top ?? 0) < innerHeight / 4) passed = middle + 1;
      else ahead = middle;
    }
    if (current === links[passed - 1]) return;
    current?.removeAttribute("aria-current");
    current = links[passed - 1];
    current?.setAttribute("aria-current", "location");
  };
  addEventListener("scroll", update, { passive: true });
  update();
}
