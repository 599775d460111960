// The language switch keeps the reader's place: the #fragment, and the calculator values in the query.

function startLanguageSwitch() {
  const links = [...document.querySelectorAll(".languages a")].filter((link) => link instanceof HTMLAnchorElement);
  const follow = () => links.forEach((link) => Object.assign(link, { search: location.search, hash: location.hash }));
  follow();
  addEventListener("hashchange", follow);
  // A script that rewrites the address fires no event.
  for (const link of links) link.addEventListener("click", follow);
}
