// How long a slider move keeps the main thread: wasm, script, style, layout and paint.
// Usage, after `cargo build`: node tests/browser/slider-benchmark.js

import { chromium } from "@playwright/test";
import { calculator, calculatorSite, openLive, tracedSite } from "./harness/calculators.js";
import { gallerySite } from "./harness/gallery.js";
import { repository, Site } from "./harness/site.js";
import config from "./playwright.config.js";

const MOVES = 200;
const CASES = [
  ["frame-distance", "fps"],
  ["resume-graph", "fps"],
  ["frame-skip", "hz"],
  ["frame-trace", "target_fps"],
  ["frame-cap", "hz"],
  ["frame-cap", "jitter"],
  ["jump", "speed"],
  ["retry", "attempts", "traced.html"],
];
/** The shipped chapters' figures that run code. The first two are traced. */
const SHIPPED_CASES = [
  ["soon", "hz", "game-loop.html"],
  ["stepper", "dt", "fixed-steps.html"],
  ["jump", "fps", "fixed-steps.html"],
  ["spiral", "cost", "fixed-steps.html"],
];

/** Pages of the gallery, for their steppers. The last fills a grid of 20 by 20. */
const STEPPER_CASES = [["binary-search"], ["tokenizer"], ["recursion"], ["edit-distance"], ["edit-distance", "abcdefghij".repeat(2)]];

/** Each move starts a frame. A message posted from within a frame arrives once it is painted. */
async function timeMoves(slider, moves) {
  const times = [];
  for (let move = 1; move <= moves; move++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = Number(slider.min) + (slider.max - slider.min) * ((move * 0.37) % 1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const { port1, port2 } = new MessageChannel();
    await new Promise((painted) => {
      port1.onmessage = painted;
      port2.postMessage(null);
    });
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

const site = new Site().write({ ...calculatorSite, ...tracedSite }).write({ "content/ja/traced.md": tracedSite["content/traced.md"] }).build();
const shipped = new Site(repository).build();
const gallery = new Site().write(gallerySite).build();
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 1100 } });
const [root, shippedRoot] = [await site.serve(), await shipped.serve()];
await openLive(page, root);
// Processor time is what the move costs; time on the clock also counts whatever else the machine is doing.
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
async function processorMs() {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
}

console.log(`Chromium ${browser.version()}, ${MOVES} moves each; a 60 Hz frame lasts 16.7 ms`);
const under = (base) => ([name, input, path]) => [name, input, path && base + path];
for (const [name, input, url] of [...CASES.map(under(root)), ...SHIPPED_CASES.map(under(shippedRoot))]) {
  if (url) await openLive(page, url);
  const { figure, slider } = calculator(page, name);
  await figure.scrollIntoViewIfNeeded();
  await measure(`${name} ${input}`, slider(input));
}
const galleryRoot = await gallery.serve();
for (const [name, word] of STEPPER_CASES) {
  await openLive(page, `${galleryRoot}${name}.html`);
  await page.locator("[data-stepper] input").focus();
  const stepper = page.locator("[data-stepper] input[aria-valuetext]");
  for (const input of word ? ["from", "to"] : []) await calculator(page, "e").field(input).fill(word);
  if (word) await page.locator('[data-stepper] input[max="2064"]').waitFor();
  await measure(`${name}, ${await stepper.getAttribute("max")} steps`, stepper);
}

async function measure(title, slider) {
  const before = await processorMs();
  const times = await slider.evaluate(timeMoves, MOVES);
  const mean = (((await processorMs()) - before) / MOVES).toFixed(1);
  const at = (share) => times[Math.floor(share * MOVES)].toFixed(1);
  const clock = `on the clock: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
  console.log(`${title.padEnd(28)} processor: mean ${mean} ms; ${clock}`);
}
await browser.close();
await site.remove();
await shipped.remove();
await gallery.remove();
