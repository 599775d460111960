// Reading, search and calculators, as far as engines differ. The specs in the folder above go deeper, in Chromium.

import { Key } from "selenium-webdriver";
import { calculatorSite } from "../harness/calculators.js";
import { LONG_SITE } from "../long-site.js";
import { expect, test } from "./browser.js";

let book, bookFiles, figures, figureFiles;

test.beforeAll(async ({ buildSite }) => {
  const [long, calculators] = [buildSite(LONG_SITE), buildSite(calculatorSite)];
  [book, bookFiles] = [await long.serve(), long.fileUrl()];
  [figures, figureFiles] = [await calculators.serve(), calculators.fileUrl()];
});

const background = () => getComputedStyle(document.documentElement).backgroundColor;
const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;

test("the choice of dark applies, and lasts to the next page", async ({ tab }) => {
  await tab.open(book + "a.html");
  await tab.expect(background).toBe("rgb(253, 251, 247)");
  await tab.click(".scheme");
  await tab.open(book + "b.html");
  await tab.expect(background).toBe("rgb(25, 26, 29)");
  await tab.click(".scheme");
  await tab.expect(background).toBe("rgb(253, 251, 247)");
});

test("notes stand beside their lines, and stepping shows each whole", async ({ tab }) => {
  await tab.open(book + "a.html");
  const [line, note] = await tab.run(() =>
    ['[data-line="65"]', ".note"].map((it) => document.querySelector(it).getBoundingClientRect().toJSON()),
  );
  expect(Math.abs(note.top - line.top)).toBeLessThan(8);
  expect(note.left).toBeGreaterThanOrEqual(line.right);
  await tab.click(".step");
  for (let step = 1; step <= 6; step++) {
    await tab.expectText(".stepper-count").toBe(`${step} / 6`);
    await tab.expectInSight(".note.lit");
    await tab.driver.actions().sendKeys(Key.ENTER).perform();
  }
});

test("the outline and the language switch follow the reader", async ({ tab }) => {
  await tab.open(book + "a.html");
  await tab.run(() => scrollTo(0, document.body.scrollHeight));
  await tab.expectText('[aria-current="location"]').toBe("Last");
  await tab.run(() => scrollBy(0, document.getElementById("second").getBoundingClientRect().top + 300));
  await tab.expectText('[aria-current="location"]').toBe("Second");
  const placeInSection = (id) => Math.abs(document.getElementById(id).getBoundingClientRect().top + 300);
  await tab.click(".languages a");
  // The translation opens at the same paragraph, so its heading is as far above the screen, give or take one.
  await tab.expect(placeInSection, "二番目").toBeLessThan(80);
});

test("in a narrow window nothing overflows, and a click beside the menu only closes it", async ({ tab }) => {
  await tab.driver.manage().window().setRect({ width: 520, height: 800 });
  for (const page of ["a.html", "source/clock.js.html", "b.html"]) {
    await tab.open(book + page);
    await tab.expect(overflow).toBe(0);
  }
  const isOpen = () => document.querySelector(".sidebar").matches(":popover-open");
  await tab.click(".menu");
  await tab.expect(isOpen).toBe(true);
  const link = await tab.run(() => document.getElementById("across").getBoundingClientRect().toJSON());
  const beside = { x: Math.round(link.right - 10), y: Math.round(link.top + 10) };
  await tab.driver.actions().move(beside).click().perform();
  await tab.expect(isOpen).toBe(false);
  expect(await tab.driver.getCurrentUrl()).toBe(book + "b.html");
});

test("a source page marks the lines in its address, and leads back to the excerpt", async ({ tab }) => {
  await tab.open(book + "source/clock.js.html#L60-L62");
  await tab.expect(() => document.querySelectorAll(".marked").length).toBe(3);
  await tab.expectInSight("#L60");
  await tab.click(".margin a");
  await tab.expectInSight('.excerpt .found[data-line="1"]');
});

test("search finds a phrase, goes to it and marks it", async ({ tab }) => {
  await tab.open(book + "b.html");
  await tab.click(".search-open");
  await tab.fill("[type=search]", "game's zebra");
  await tab.expectText(".search-status").toBe("1 result");
  await tab.driver.actions().sendKeys(Key.ENTER).perform();
  await tab.expectText("mark.sought").toBe("game’s");
  await tab.expectInSight("mark.sought");
});

test("search works in Japanese, and from a local file", async ({ tab }) => {
  await tab.open(bookFiles + "ja/a.html");
  await tab.click(".search-open");
  await tab.run(() => {
    const field = Object.assign(document.querySelector("[type=search]"), { value: "番目" });
    field.dispatchEvent(new Event("input"));
  });
  await tab.expectText(".search-heading").toBe("二番目");
});

for (const [where, root] of [["a host", () => figures], ["a local file", () => figureFiles]]) {
  test(`a calculator follows its field, slider and presets, from ${where}`, async ({ tab }) => {
    const figure = '[data-calc="frame-distance"][data-live]';
    const perFrame = () => tab.expectText(`${figure} output[name="per_frame"]`);
    await tab.open(root() + "index.html");
    await tab.fill(`${figure} input[name="fps"]`, "30");
    await perFrame().toBe("4");
    await tab.drag(`${figure} .calc-field:has([name="fps"]) [type=range]`, 60, 0);
    await perFrame().not.toBe("4");
    await tab.click(`${figure} [data-action="reset"]`);
    await perFrame().toBe("2");
    await tab.click(`${figure} [data-action="preset"]`);
    await perFrame().toBe("6");
  });
}

test("dragging on a chart moves its handle, and selects no text", async ({ tab }) => {
  const figure = '[data-calc="resume-graph"][data-live]';
  await tab.open(figures + "index.html");
  await tab.drag(`${figure} [data-handle] circle`, 60, 20);
  await tab.expectText(`${figure} output[name="game_time"]`).not.toBe("4");
  await tab.drag('[data-calc="frame-distance"] .calc-area', -200, 60);
  expect(await tab.run(() => getSelection().toString())).toBe("");
});
