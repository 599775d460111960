// A button on each block of code, which copies the code alone: no numbers, notes, or hidden or removed lines.

import { addToCaption, findAll, newControl } from "./elements.js";

/** @param {HTMLElement} block */
function codeOf(block) {
  const rows = findAll(block, ":is([data-line]:not(del), .row, .gap):not([hidden])");
  const shown = /** @type {HTMLElement} */ (block.cloneNode(true));
  for (const hidden of findAll(shown, "[hidden]")) hidden.remove();
  const lines = rows.length > 0 ? rows : [shown];
  const text = lines.map((line) => (line.matches(".gap") ? "\n" : line.textContent)).join("");
  const language = /\blanguage-(\S+)/.exec(block.querySelector("code")?.className ?? "")?.[1] ?? "";
  const isSession = /^(console|terminal|sh-session|shell-?session)$/i.test(language);
  const wanted = isSession ? commandsOf(text) : /^(diff|patch)$/i.test(language) ? newTextOf(text) : text;
  // A final line break would run a command as soon as it is pasted.
  return wanted.replace(/\n$/, "");
}

/**
 * The commands of a terminal session, without prompts and output. All of it if it has no prompt.
 * @param {string} session
 */
function commandsOf(session) {
  // A command goes on after a backslash, through a heredoc, and over `> ` lines if its first line leaves it open.
  const heredoc = String.raw`.*<<-? ?['"]?(\w+).*\n(?:.*\n)*?(?:> )?\t*\1\n`;
  const open = String.raw`.*(?:[|&{(]|\b(?:do|then|in))\n(?:>(?: .*)?\n)+`;
  const commands = session.match(new RegExp(String.raw`^\$ (?:${heredoc}|${open}|(?:.*\\\n)*.*\n)`, "gm"));
  return commands?.map((command) => command.slice(2).replace(/\n>(?: |(?=\n))/g, "\n")).join("") ?? session;
}

/**
 * What a diff leaves: its added and unchanged lines without their signs, and a blank line between its hunks.
 * @param {string} diff
 */
function newTextOf(diff) {
  const headers = /^(?:diff .*\n(?:[a-z].*\n)*)?(?:--- .*\n\+\+\+ .*\n)?@@.*\n|^--- .*\n\+\+\+ .*\n/gm;
  const lines = diff.replace(headers, "\n").replace(/^\n/, "").split("\n");
  const kept = lines.filter((line) => !line.startsWith("-") && !line.startsWith("\\ "));
  // In a diff that was typed, unchanged lines may lack their space.
  const hasMargin = kept.every((line) => /^([ +]|$)/.test(line));
  return kept.map((line) => (hasMargin || line.startsWith("+") ? line.slice(1) : line)).join("\n");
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

export function startCopyButtons() {
  // Plain http has no clipboard.
  if (!navigator.clipboard) return;
  for (const block of findAll(document, ".prose :is(pre:not(.folded *, .unread *), .folded)")) {
    // Code that was deleted leaves nothing to copy.
    if (!block.matches(".excerpt > *") || block.querySelector("[data-line]:not(del), .row:not([hidden])")) addCopyButton(block);
  }
}
