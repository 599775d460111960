// A failed build's errors in; a dialog over the page, which shows them as text, out.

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

/** @param {string[]} errors */
export function showErrors(errors) {
  if (errors.length === 0) return overlay.remove();
  const title = `The build was stopped by ${errors.length} error${errors.length === 1 ? "" : "s"}`;
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  const dialog = element(
    "dialog",
    { ariaLabel: title, lang: "en", dir: "ltr" },
    element("header", {}, element("h2", {}, title), close),
    element("p", {}, "This closes by itself when you save a fix."),
  );
  for (const error of errors) dialog.append(errorBlock(error));
  const onload = () => dialog.isConnected && dialog.showModal();
  const styles = element("link", { rel: "stylesheet", href: "/.kaisetsu/errors.css", onload });
  shadow.replaceChildren(styles, dialog);
  if (!overlay.isConnected) document.body.append(overlay);
}
