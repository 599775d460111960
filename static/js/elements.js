// Finding elements, and making controls from the templates in controls.html, which hold their words.

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function findAll(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Nothing if a site's own layout leaves that template out.
 * @param {string} control
 */
export function newControl(control) {
  const template = document.getElementById(`page.${control}`);
  const copy = template instanceof HTMLTemplateElement && template.content.firstElementChild?.cloneNode(true);
  return copy instanceof HTMLElement ? copy : undefined;
}

/**
 * A caption's buttons stay together when it wraps.
 * @param {Element} caption
 * @param {HTMLElement} button
 */
export function addToCaption(caption, button) {
  const tools = caption.querySelector(".caption-tools") ?? caption.appendChild(document.createElement("span"));
  tools.className = "caption-tools";
  tools.append(button);
}

/**
 * A line's number. A diff's removed lines count in the older file, so theirs are negative.
 * @param {Element} line
 */
export function lineKey(line) {
  return Number(line.getAttribute("data-line")) * (line.matches("del") ? -1 : 1);
}

/**
 * The numbered lines inside an element, each under its `lineKey`.
 * @param {Element} code
 */
export function linesByNumber(code) {
  return new Map(findAll(code, "[data-line]").map((line) => [lineKey(line), line]));
}
