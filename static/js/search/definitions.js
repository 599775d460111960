// Finds where a section's code defines a name, so that a search for `tick` can put `function tick` first. This is not
// in hits.js, which a site may have replaced with an older copy.

import { fold } from "./fold.js";

/** @import { Section } from "./index-files.js" */

/**
 * Where a section's code defines a word: a function or type if it has one, or else a local variable.
 * @param {Section} section
 * @param {string} word
 */
export function definitionOf({ definitions = [] }, word) {
  const all = definitions.filter(({ name }) => fold(name) === word);
  return all.find(({ local }) => !local) ?? all[0];
}
