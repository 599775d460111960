// A button on each block of code, which copies the code alone: no numbers, notes, or hidden or removed lines.

/** @param {HTMLElement} block */
function codeOf(block) {
  const rows = findAll(block, ":is([data-line]:not(del), .row):not([hidden])");
  const shown = /** @type {HTMLElement} */ (block.cloneNode(true));
  for (const hidden of findAll(shown, "[hidden]")) hidden.remove();
  const lines = rows.length > 0 ? rows : [shown];
  const text = lines.map((line) => line.textContent).join("");
  // A final line break would run a command as soon as it is pasted.
  return text.replace(/\n$/, "");
}

/** @param {HTMLElement} block */
function addCopyButton(block) {
  const button = newControl("copy");
  if (!button) return;
  const label = button.textContent;
  let timer = 0;
  button.addEventListener("click", async () => {
    const copied = navigator.clipboard.writeText(codeOf(block));
    button.textContent = (await copied.then(() => button.dataset.done).catch(() => button.dataset.failed)) ?? "";
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = label), 2000);
  });

  const caption = block.previousElementSibling;
  if (caption?.matches(":is(.excerpt, .fence) > figcaption")) {
    addToCaption(caption, button);
  } else {
    const frame = document.createElement("div");
    frame.className = "copyable";
    block.replaceWith(frame);
    frame.append(block, button);
  }
}

function startCopyButtons() {
  // Plain http has no clipboard.
  if (navigator.clipboard) findAll(document, ".prose pre").forEach(addCopyButton);
}
