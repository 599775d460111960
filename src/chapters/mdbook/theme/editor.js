// Lets the reader edit a block of code. A transparent text field lies over its rows, and the rows follow it.
//
// The page has no highlighter. So a line that is unchanged keeps its colours, and in any other line each word
// takes the colour that it has elsewhere in the block. A `reset` event on the block undoes all changes.

/** @param {Element} row */
function textOf(row) {
  return (row.textContent ?? "").replace(/\n$/, "");
}

/**
 * Gathers the rows from the first shown one to the last. Hidden lines around them stay outside, and hidden.
 * @param {HTMLElement} block
 */
function gatherRows(block) {
  const all = /** @type {HTMLElement[]} */ ([...block.querySelectorAll(".row, [data-line]")]);
  const isShown = (/** @type {HTMLElement} */ row) => !row.hidden;
  const [first, end] = [Math.max(all.findIndex(isShown), 0), all.findLastIndex(isShown) + 1];
  const [editor, rows] = [document.createElement("span"), all.slice(first, end)];
  editor.className = "editor";
  for (const row of rows) {
    row.hidden = false;
    row.classList.remove("boring");
  }
  // What is left holds the ids that links lead to.
  const code = block.querySelector("code");
  for (const row of all) row.remove();
  for (const gap of block.querySelectorAll(".gap")) gap.remove();
  code?.append(...all.slice(0, first), editor, ...all.slice(Math.max(first, end)));
  return { editor, rows };
}

/**
 * Gives a function that makes the coloured row for a line of text.
 * @param {HTMLElement[]} originals
 */
function rowMaker(originals) {
  const byText = new Map(originals.map((row) => [textOf(row), row]));
  const spans = originals.flatMap((row) => [...row.children]).filter((span) => /^\w+!?$/.test(textOf(span)));
  const byWord = new Map(spans.map((span) => [textOf(span), span]));
  return (/** @type {string} */ line) => {
    const row = Object.assign(document.createElement("span"), { className: "row" });
    const original = byText.get(line);
    if (original) row.append(...[...original.childNodes].map((node) => node.cloneNode(true)));
    else row.append(...line.split(/(\w+!?)/).map((word) => byWord.get(word)?.cloneNode(true) ?? word), "\n");
    return row;
  };
}

/**
 * A new line starts as far in as the one before it.
 * @param {KeyboardEvent} event
 * @param {HTMLTextAreaElement} field
 */
function keepIndentation(event, field) {
  if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
  const line = field.value.slice(0, field.selectionStart).split("\n").pop() ?? "";
  // This call is deprecated, but only it keeps the browser's own undo working.
  if (document.execCommand("insertText", false, `\n${/^\s*/.exec(line)?.[0]}`)) event.preventDefault();
}

/**
 * @param {HTMLElement} block
 * @param {string} label
 */
function makeEditable(block, label) {
  // The reader edits the code as it is shown, so there is no indentation to give back.
  delete block.dataset.indent;
  const { editor, rows } = gatherRows(block);
  const [original, rowFor] = [rows.map(textOf).join("\n"), rowMaker(rows)];
  const [mirror, field] = [document.createElement("span"), document.createElement("textarea")];
  Object.assign(field, { value: original, wrap: "off", spellcheck: false, autocapitalize: "off", ariaLabel: label });
  mirror.ariaHidden = "true";
  const follow = () => {
    const isOriginal = field.value === original && rows.length > 0;
    mirror.replaceChildren(...(isOriginal ? rows : field.value.split("\n").map(rowFor)));
    field.scrollTo(0, 0);
  };
  field.addEventListener("input", follow);
  field.addEventListener("keydown", (event) => keepIndentation(event, field));
  block.addEventListener("reset", () => {
    field.value = original;
    follow();
    field.focus();
  });
  editor.append(mirror, field);
  follow();
}

const label = document.getElementById("page.book")?.dataset.edit;
for (const block of document.querySelectorAll("pre[data-editable]")) {
  if (label && block instanceof HTMLElement) makeEditable(block, label);
}
