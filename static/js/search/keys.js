// Tells which key presses are meant for search, and which belong to a text field or to an input method (IME).

/**
 * Safari ends a composition before it reports the key that ended it, and only `keyCode` tells.
 * @param {KeyboardEvent} event
 */
export function belongsToIme(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {EventTarget | null} target */
function takesText(target) {
  // A field keeps the focus for a frame after its dialog has closed.
  if (!(target instanceof HTMLElement) || target.closest("dialog:not([open])")) return false;
  const textFields = "textarea, select, input:not([type=range], [type=checkbox], [type=radio])";
  return target.isContentEditable || target.matches(textFields);
}

/** @param {KeyboardEvent} event */
export function asksForSearch(event) {
  return event.key === "/" && !event.ctrlKey && !event.metaKey && !takesText(event.target) && !belongsToIme(event);
}
