// Carries the reader's place over a reload: the scroll position, open folds and calculators' values.

/**
 * @typedef {Record<string, string>} Values What the reader changed in one calculator, by field.
 * @typedef {{ x: number, y: number, folds: boolean[], values: Record<string, Values> }} Place
 */

/** One key for the tab, and not one for each address, since a renamed chapter comes back at another address. */
const PLACE_KEY = "kaisetsu-preview";

/**
 * The place that was restored, and how far down the page then got. For a moment the page may be too short
 * for it: some editors empty a file before they write it, and a chapter is missing while it is renamed.
 * @type {{ place: Place, reached: number } | undefined}
 */
let restored;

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

export function savePlace() {
  const values = Object.fromEntries(calculators().map(({ figure, key }) => [key, changedValues(figure)]));
  const folds = [...document.querySelectorAll("details")].map((fold) => fold.open);
  /** @type {Place} */
  const place = { x: scrollX, y: scrollY, folds, values: { ...values, ...unrestored } };
  if (restored && Math.abs(scrollY - restored.reached) < 1) {
    place.y = restored.place.y;
    if (folds.length < restored.place.folds.length && scrollY < place.y) place.folds = restored.place.folds;
  }
  sessionStorage.setItem(PLACE_KEY, JSON.stringify(place));
  // Otherwise the browser would restore its own scroll position over ours.
  history.scrollRestoration = "manual";
}

export function restorePlace() {
  /** @type {Place | null} */
  const place = JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? "null");
  if (!place) return;
  sessionStorage.removeItem(PLACE_KEY);
  const folds = document.querySelectorAll("details");
  if (folds.length === place.folds.length) folds.forEach((fold, index) => (fold.open = place.folds[index]));
  const scrollBack = () => {
    scrollTo({ left: place.x, top: place.y, behavior: "instant" });
    restored = { place, reached: scrollY };
  };
  scrollBack();
  // By then the browser has gone to the address's #fragment, and images have their height.
  addEventListener("load", () => {
    scrollBack();
    setTimeout(() => (history.scrollRestoration = "auto"));
  });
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
