// Finding elements, and changing them in place so that focus, scrolling and open tables survive a redraw.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * For an element that every figure has (see `calc/src/render`), so the result is never null.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function findOne(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * @param {Event} event
 * @param {string} selector
 */
export function eventWithin(event, selector) {
  return /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(selector));
}

/**
 * Gives an element new content, as `innerHTML` would, but keeps each node that need not change.
 * @param {Element} element
 * @param {string} html
 */
export function redraw(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patchChildren(old, fresh) {
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  for (const extra of olds.slice(freshes.length)) extra.remove();
  freshes.forEach((node, index) => (olds[index] ? patchNode(olds[index], node) : old.appendChild(node)));
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
function patchNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName)) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
