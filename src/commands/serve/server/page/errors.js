// Says why the page is out of date. Takes the build's errors, and shows them in a dialog, with a banner that stays.

const overlay = document.createElement("kaisetsu-errors");
const shadow = overlay.attachShadow({ mode: "open" });

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} error */
function errorBlock(error) {
  const lines = error.trimEnd().split("\n");
  /** @param {string} line */
  const kindOf = (line) => (/^ {4}\+/.test(line) ? "added" : /^ {4}-(?!->)/.test(line) ? "removed" : "");
  const spans = lines.map((line) => element("span", { className: kindOf(line) }, `${line}\n`));
  return element("pre", { tabIndex: 0 }, ...spans);
}

const styles = element("link", { rel: "stylesheet", href: "/.kaisetsu/errors.css" });
const dialog = element("dialog", { lang: "en", dir: "ltr" });
const banner = element("div", { className: "banner", role: "status", lang: "en", dir: "ltr" });
let [errorCount, isStopped] = [0, false];

// The styles load now, since a server that has stopped cannot send them.
const styled = new Promise((resolve) => (styles.onload = resolve));
shadow.append(styles, dialog, banner);
if (!window.frameElement) document.body.append(overlay);

/** The banner stays for as long as the page is out of date. */
function showBanner() {
  const reopen = element("button", { onclick: () => dialog.showModal() }, "Show the errors");
  if (isStopped) banner.replaceChildren("The preview has stopped, so this page no longer follows your edits.");
  else if (errorCount > 0) banner.replaceChildren("This page is out of date: the build has errors.", reopen);
  else banner.replaceChildren();
}

/** @param {boolean} stopped */
export function showStopped(stopped) {
  if (stopped === isStopped) return;
  isStopped = stopped;
  if (isStopped) dialog.close();
  showBanner();
}

/** @param {string[]} errors */
export async function showErrors(errors) {
  await styled;
  errorCount = errors.length;
  showBanner();
  dialog.close();
  dialog.replaceChildren();
  if (errorCount === 0) return;
  const title = `The build was stopped by ${errorCount} error${errorCount === 1 ? "" : "s"}`;
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  dialog.ariaLabel = title;
  dialog.append(
    element("header", {}, element("h2", {}, title), close),
    element("p", {}, "This closes by itself when you save a fix."),
  );
  for (const error of errors) dialog.append(errorBlock(error));
  dialog.showModal();
}

/** Puts the reason below each diagram that is shown as its source. */
export function explainDiagrams() {
  for (const mark of document.querySelectorAll("template[data-undrawn]")) {
    const host = document.createElement("kaisetsu-notice");
    const parts = (mark.getAttribute("data-undrawn") ?? "").split("`");
    const words = parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
    const reason = element("p", { className: "notice", lang: "en", dir: "ltr" }, ...words);
    host.attachShadow({ mode: "open" }).append(styles.cloneNode(), reason);
    mark.after(host);
  }
}
