// A value that is abridged or rounded is a button, which shows all of it.

/**
 * @param {Element} value
 * @param {boolean} [isOpen] Without it, the value has no more to show.
 */
export function offerOpening(value, isOpen) {
  for (const [name, text] of [["role", "button"], ["tabindex", "0"], ["aria-expanded", `${isOpen}`]]) {
    if (isOpen === undefined) value.removeAttribute(name);
    else value.setAttribute(name, text);
  }
}
