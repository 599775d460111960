// A page's HTML already shows each traced call as a whole, so it loads only this small script at first. This fetches the
// rest (the folder above) once the reader comes near a trace or changes anything, and passes on what has happened by then.

import { TRACE_SCRIPT } from "./address.js";

const src = new URL(TRACE_SCRIPT, /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
/** The latest news of each figure, by its index. @type {object[]} */
const news = [];
let isAsked = false;

const note = (/** @type {any} */ { detail }) => (news[detail.index] = detail);

function load() {
  if (isAsked) return;
  isAsked = true;
  document.head.append(Object.assign(document.createElement("script"), { src, onload: handOver }));
}

function handOver() {
  document.removeEventListener("kaisetsu:figure", note);
  news.forEach((detail) => document.dispatchEvent(new CustomEvent("kaisetsu:figure", { detail })));
  for (const slider of document.querySelectorAll("[data-stepper] input")) {
    if (/** @type {HTMLInputElement} */ (slider).valueAsNumber > 0) slider.dispatchEvent(new Event("input"));
  }
}

document.addEventListener("kaisetsu:figure", note);
for (const type of ["input", "click"]) document.addEventListener(type, load);
const observer = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && load(), { rootMargin: "100%" });
for (const excerpt of document.querySelectorAll(".excerpt[data-trace]")) observer.observe(excerpt);
// The keyboard must be able to reach a trace from far away.
for (const slider of document.querySelectorAll("[data-stepper] input")) slider.removeAttribute("disabled");
// A shared link has values of its own, for which the HTML is not right.
if (location.search) load();
