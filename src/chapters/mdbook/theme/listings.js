// The buttons on a book's blocks of code: show hidden lines, undo changes, and run.
// Nothing is sent anywhere until the reader presses Run.

const RUN_MILLISECONDS = 30_000;
const controls = document.getElementById("page.book");

/**
 * Shows or hides the hidden lines. An excerpt gets back the indentation that it has among them.
 * @param {HTMLElement} block
 * @param {boolean} isRevealed
 */
function reveal(block, isRevealed) {
  block.toggleAttribute("data-revealed", isRevealed);
  for (const line of block.querySelectorAll(".boring")) line.toggleAttribute("hidden", !isRevealed);
  for (const indent of block.querySelectorAll(".indent")) indent.remove();
  if (!isRevealed || !block.dataset.indent) return;
  for (const line of block.querySelectorAll("[data-line]")) {
    const indent = Object.assign(document.createElement("span"), { className: "indent" });
    indent.append(block.dataset.indent);
    if (line.textContent?.trim()) line.prepend(indent);
  }
}

/**
 * All lines, hidden or not. Like rustdoc, it puts code without a `main` into one, after the crate's attributes.
 * @param {HTMLElement} block
 */
function programOf(block) {
  const whole = /** @type {HTMLElement} */ (block.cloneNode(true));
  reveal(whole, true);
  const code = whole.querySelector("code")?.textContent ?? "";
  if (code.includes("fn main") || code.includes("quick_main!")) return code;
  const attributes = /^(?:\s*#!\[.*\n)*/.exec(code)?.[0] ?? "";
  return `#![allow(unused)]\n${attributes}fn main() {\n${code.slice(attributes.length)}}`;
}

/**
 * What the program printed, or the compiler's messages.
 * @param {HTMLElement} block
 */
async function evaluate(block) {
  const code = programOf(block);
  const version = code.includes("#![feature") ? "nightly" : "stable";
  const response = await fetch(`${block.dataset.run}/evaluate.json`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ version, optimize: "0", code, edition: block.dataset.edition }),
    signal: AbortSignal.timeout(RUN_MILLISECONDS),
  });
  const { result, error } = await response.json();
  if (typeof (result ?? error) !== "string") throw new Error("The answer has no result.");
  return String(result || error || "");
}

/**
 * Gives a function that runs the block and shows the result under it.
 * @param {HTMLElement} block
 * @param {DOMStringMap} words
 */
function runner(block, words) {
  const result = Object.assign(document.createElement("output"), { className: "result", tabIndex: 0 });
  let latest = 0;
  const show = (/** @type {string | undefined} */ text, /** @type {boolean} */ isRemark) => {
    result.textContent = text ?? "";
    result.toggleAttribute("data-remark", isRemark);
  };
  block.addEventListener("reset", () => result.remove());
  return async () => {
    const turn = ++latest;
    block.after(result);
    show(words.running, true);
    const output = await evaluate(block).catch(() => undefined);
    if (turn !== latest) return;
    if (output?.trim()) show(output, false);
    else show(output === undefined ? words.failed : words.noOutput, true);
  };
}

/**
 * Where a block's buttons go: into its caption, or else its corner, together with the button that copies it.
 * @param {HTMLElement} block
 */
function toolbarOf(block) {
  const add = (/** @type {Element} */ parent, /** @type {string} */ className) =>
    parent.appendChild(Object.assign(document.createElement("span"), { className }));
  const caption = block.previousElementSibling;
  if (caption?.matches(":is(.excerpt, .fence) > figcaption")) {
    return caption.querySelector(".caption-tools") ?? add(caption, "caption-tools");
  }
  let frame = block.parentElement;
  if (!frame?.matches(".copyable")) {
    frame = Object.assign(document.createElement("div"), { className: "copyable" });
    block.replaceWith(frame);
    frame.append(block);
  }
  const toolbar = add(frame, "buttons");
  toolbar.append(...frame.querySelectorAll(":scope > .copy"));
  return toolbar;
}

/**
 * @param {HTMLElement} block
 * @param {HTMLTemplateElement} template
 */
function addButtons(block, template) {
  const toolbar = toolbarOf(block);
  const add = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (toolbar.appendChild(template.content.querySelectorAll(selector)[0].cloneNode(true)));
  if (block.matches("[data-editable]")) {
    const button = add(".reset-button");
    block.addEventListener("input", () => (button.hidden = false));
    button.addEventListener("click", () => {
      block.dispatchEvent(new Event("reset"));
      button.hidden = true;
    });
  }
  if (block.querySelector(".boring")) {
    const button = add(".reveal-button");
    button.addEventListener("click", () => {
      const isRevealed = !block.hasAttribute("data-revealed");
      reveal(block, isRevealed);
      button.setAttribute("aria-pressed", String(isRevealed));
    });
  }
  if (block.dataset.run) {
    const run = runner(block, template.dataset);
    add(".play-button").addEventListener("click", run);
    block.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) run();
    });
  }
}

// Wait for this event, so that the theme has added its own buttons first.
addEventListener("DOMContentLoaded", () => {
  for (const block of document.querySelectorAll("pre:is([data-run], [data-editable], :has(.boring))")) {
    if (block instanceof HTMLElement && controls instanceof HTMLTemplateElement) addButtons(block, controls);
  }
});
