// Follows the site's `[redirects]`, which the builder writes into this script's tag. It takes a script to send
// `old.html#setup` on to `new.html#setup`, because nothing else can see the reader's fragment.

/** @param {DOMStringMap} data `redirect` is where the whole page went, and `fragments` where its parts did. */
export function followRedirect({ redirect, fragments = "{}" }) {
  /** @type {[string, string][]} */
  const moved = Object.entries(JSON.parse(fragments));
  const spelt = (/** @type {string} */ fragment) => new URL(`#${fragment}`, location.href).hash;
  const part = moved.find(([fragment]) => spelt(fragment) === location.hash)?.[1];
  const target = part ?? redirect;
  if (target === undefined) return;

  const url = new URL(target, location.href);
  if (part === undefined && !url.hash) url.hash = location.hash;
  if (!url.search) url.search = location.search;
  location.replace(url);
}
