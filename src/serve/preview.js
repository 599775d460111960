// Added to each page that `serve` sends. The server's status in; a reload, or the errors over the page, out.

/**
 * @typedef {{ serial: number, revision: number | null, errors: string[] }} Status
 * @typedef {Record<string, string>} Values What the reader changed in one calculator, by field.
 * @typedef {{ x: number, y: number, folds: boolean[], values: Record<string, Values> }} Place
 */

(() => {
  "use strict";

  // A page inside one of the site's frames is reloaded with its parent.
  if (window.frameElement) return;

  const NAME = "kaisetsu-preview";
  const PLACE_KEY = `${NAME} ${location.pathname}`;
  const RETRY_MS = 500;
  const revision = document.currentScript?.dataset.revision;

  // Keeping the reader's place

  /** Values that wait for their calculator to wake. @type {Record<string, Values>} */
  let unrestored = {};

  /** Each calculator, under a key that survives the adding of differently named ones. */
  function calculators() {
    /** @type {Map<string | null, number>} */
    const counts = new Map();
    return [...document.querySelectorAll("[data-calc]")].map((figure) => {
      const name = figure.getAttribute("data-calc");
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return { figure, key: `${name} ${counts.get(name)}` };
    });
  }

  /** @param {Element} figure */
  function fieldsOf(figure) {
    const fields = figure.querySelectorAll(":is(input, select, textarea)[name]");
    return /** @type {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]} */ ([...fields]);
  }

  /**
   * A field at its default is left out, so that the author's new default shows.
   * @param {Element} figure
   */
  function changedValues(figure) {
    /** @type {Values} */
    const values = {};
    for (const field of fieldsOf(figure)) {
      if (field instanceof HTMLSelectElement) {
        if (!field.selectedOptions[0]?.defaultSelected) values[field.name] = field.value;
      } else if (field instanceof HTMLInputElement && field.type === "checkbox") {
        if (field.checked !== field.defaultChecked) values[field.name] = String(field.checked);
      } else if (field.value !== field.defaultValue) values[field.name] = field.value;
    }
    return values;
  }

  /**
   * @param {Element} figure
   * @param {Values} values
   */
  function enterValues(figure, values) {
    for (const field of fieldsOf(figure).filter(({ name }) => Object.hasOwn(values, name))) {
      const value = values[field.name];
      if (field instanceof HTMLSelectElement && ![...field.options].some((one) => one.value === value)) continue;
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = value === "true";
      else field.value = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function savePlace() {
    const values = Object.fromEntries(calculators().map(({ figure, key }) => [key, changedValues(figure)]));
    const folds = [...document.querySelectorAll("details")].map((fold) => fold.open);
    /** @type {Place} */
    const place = { x: scrollX, y: scrollY, folds, values: { ...values, ...unrestored } };
    sessionStorage.setItem(PLACE_KEY, JSON.stringify(place));
  }

  function restorePlace() {
    /** @type {Place | null} */
    const place = JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
    if (!place) return;
    sessionStorage.removeItem(PLACE_KEY);
    const folds = document.querySelectorAll("details");
    if (folds.length === place.folds.length) folds.forEach((fold, index) => (fold.open = place.folds[index]));
    const scrollBack = () => scrollTo({ left: place.x, top: place.y, behavior: "instant" });
    scrollBack();
    unrestored = place.values;
    const restoreValues = () => {
      for (const { figure, key } of calculators()) {
        if (!figure.hasAttribute("data-live") || !unrestored[key]) continue;
        enterValues(figure, unrestored[key]);
        delete unrestored[key];
        // Other values can give a figure another height.
        scrollBack();
      }
    };
    new MutationObserver(restoreValues).observe(document, { subtree: true, attributeFilter: ["data-live"] });
    restoreValues();
  }

  // Showing errors

  const overlay = document.createElement(NAME);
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
    return element("pre", {}, ...lines.map((line) => element("span", { className: kindOf(line) }, `${line}\n`)));
  }

  /** @param {string[]} errors */
  function showErrors(errors) {
    if (errors.length === 0) return overlay.remove();
    const title = `The build stopped at ${errors.length} error${errors.length === 1 ? "" : "s"}`;
    const close = element("button", { onclick: () => dialog.close() }, "Close");
    const dialog = element(
      "dialog",
      { ariaLabel: title, lang: "en", dir: "ltr" },
      element("header", {}, element("h2", {}, title), close),
      element("p", {}, "Save a fix, and the page carries on by itself."),
    );
    for (const error of errors) dialog.append(errorBlock(error));
    const onload = () => dialog.isConnected && dialog.showModal();
    shadow.replaceChildren(element("link", { rel: "stylesheet", href: "/.kaisetsu/preview.css", onload }), dialog);
    if (!overlay.isConnected) document.body.append(overlay);
  }

  // Hearing from the server

  const otherTabs = new BroadcastChannel(NAME);
  let serial = 0;
  let isLeaving = false;

  /** @param {Status} status */
  function receive(status) {
    if (status.serial === serial || isLeaving) return;
    serial = status.serial;
    if (status.revision === null || String(status.revision) === revision) return showErrors(status.errors);
    isLeaving = true;
    savePlace();
    location.reload();
  }

  /** The server holds the request until it has something newer than `serial`. */
  async function ask() {
    try {
      const status = await (await fetch(`/.kaisetsu/status?after=${serial}`, { cache: "no-store" })).json();
      otherTabs.postMessage(status);
      receive(status);
    } catch {
      // The server has stopped, and may be started again.
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }

  /** A browser opens six connections to a host, so one tab listens for all. */
  async function listen() {
    await ask();
    await navigator.locks.request(NAME, async () => {
      while (!isLeaving) await ask();
    });
  }

  otherTabs.addEventListener("message", (event) => receive(event.data));
  restorePlace();
  listen();
})();
