// A page's HTML already shows each traced call as a whole, so it loads only this small script at first. This fetches the
// rest (the folder above) once the reader uses a trace or its figure, and passes on what has happened by then.

import { findAll } from "../../calc/dom.js";
import { offerOpening } from "../opening.js";
import { TRACE_SCRIPT } from "./address.js";

const src = new URL(TRACE_SCRIPT, /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const excerpts = findAll(document, ".excerpt[data-trace]");
const figures = excerpts.map(({ dataset }) => JSON.parse(dataset.trace ?? "").figure);
/** The latest news of each figure, by its index. @type {object[]} */
const news = [];
let isAsked = false;

function load() {
  if (isAsked) return;
  isAsked = true;
  const onload = () => news.forEach((detail) => document.dispatchEvent(new CustomEvent("kaisetsu:figure", { detail })));
  document.head.append(Object.assign(document.createElement("script"), { src, onload }));
}

document.addEventListener("kaisetsu:figure", (/** @type {any} */ { detail }) => {
  news[detail.index] = detail;
  if (detail.isChanged && figures.includes(detail.index)) load();
});

for (const excerpt of excerpts) {
  for (const control of findAll(excerpt, "[data-stepper] [disabled]")) control.removeAttribute("disabled");
  for (const value of findAll(excerpt, "[data-abridged]")) offerOpening(value, false);
  excerpt.addEventListener("keydown", (/** @type {any} */ event) => {
    if (!["Enter", " "].includes(event.key) || !event.target.matches("[data-abridged]")) return;
    event.preventDefault();
    event.target.click();
  });

  /** What the reader does before the trace can answer is done again once it can. @type {any[]} */
  const early = [];
  const note = (/** @type {any} */ event) => {
    if (!event.target.closest("[data-stepper], [data-abridged]")) return;
    early.push(event);
    load();
  };
  const types = ["focusin", "input", "click"];
  for (const type of types) excerpt.addEventListener(type, note);
  excerpt.addEventListener("kaisetsu:trace", () => {
    for (const type of types) excerpt.removeEventListener(type, note);
    for (const { target, type } of early) target.dispatchEvent(new Event(type));
  });

  // A trace on the first screen is what the page was opened for.
  const { top, bottom } = excerpt.getBoundingClientRect();
  if (top < innerHeight && bottom > 0) load();
}
