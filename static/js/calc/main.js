// Brings a page's calculators and the numbers in its prose to life. Every formula is in the wasm.

import { decodeBase64 } from "./bytes.js";
import { wakeCharts } from "./chart.js";
import { findAll } from "./dom.js";
import { Figure } from "./figure.js";
import { wakeLink } from "./link.js";
import { loadWasm } from "./load.js";
import { wakeRace } from "./race.js";
import { wakeRecorder } from "./record.js";

/**
 * @param {HTMLElement[]} elements
 * @param {DOMStringMap} urls
 */
async function wakeCalculators(elements, urls) {
  const wasm = await loadWasm(urls, () => ({
    figures: elements.map(({ dataset }) => [Number(dataset.index), decodeBase64(dataset.definition ?? "")]),
    spans: findAll(document, "[data-calc-span]").map(({ dataset }) => decodeBase64(dataset.calcSpan ?? "")),
  }));
  const figures = elements.map((element) => new Figure(element, wasm));
  const spans = findAll(document, "[data-calc-span]").filter((span) =>
    wasm.add_span(decodeBase64(span.dataset.calcSpan ?? "")),
  );
  const updateSpans = () => {
    spans.forEach((span, index) => {
      const text = wasm.span_text(index);
      if (text !== undefined && span.textContent !== text) span.textContent = text;
    });
  };
  for (const figure of figures) {
    for (const wake of [wakeLink, wakeCharts, wakeRace, wakeRecorder]) wake(figure);
  }
  // A number in the prose may come from any figure, so all must have their results first.
  await Promise.all(figures.map((figure) => figure.start()));
  for (const figure of figures) figure.followers.push(updateSpans);
  await figures[0]?.update();
  for (const element of elements) element.toggleAttribute("data-live", true);
}

wakeCalculators(findAll(document, "[data-definition]"), document.currentScript?.dataset ?? {}).catch((error) => {
  console.error("The calculators could not start:", error);
  for (const notice of findAll(document, "[data-failure]")) notice.textContent = notice.dataset.failure ?? "";
});
