// What only some built-in calculators have: handles, the race and the recorder.

import { calculator, calculatorSite, openLive } from "./harness/calculators.js";
import { expect, test } from "./harness/index.js";

let root;
test.beforeAll(async ({ buildSite }) => {
  root = await buildSite(calculatorSite).serve();
});

/** Puts the page's callbacks under the test's control: `callBack(times)` delivers them. */
async function holdCallbacks(page) {
  await page.evaluate(() => {
    let pending;
    window.requestAnimationFrame = (callback) => ((pending = callback), 1);
    window.cancelAnimationFrame = (id) => id === 1 && (pending = undefined);
    window.deliver = (time) => {
      const callback = pending;
      pending = undefined;
      callback?.(time);
    };
  });
  return (times) => page.evaluate((each) => each.forEach(window.deliver), times);
}

test("the resume graph's boundaries move by pointer and by keyboard", async ({ page }) => {
  await openLive(page, root);
  const { chart, field, output, message } = calculator(page, "resume-graph");
  const handle = chart.getByRole("slider", { name: "Hidden at" });
  await handle.locator("circle").hover();
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width * 0.5, y + 400, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(x + width * 0.3, y + 100);
  await expect(field("hide_at")).toHaveValue("5");
  await expect(output("game_time")).toHaveText("7");

  await handle.press("ArrowRight");
  await page.keyboard.press("PageUp");
  await page.keyboard.press("PageUp");
  await expect(handle).toHaveAttribute("aria-valuenow", "7.1");
  await expect(field("show_at")).toHaveValue("7.1");

  await field("hide_at").fill("9");
  await expect(message("hide_at")).toContainText("cannot be earlier");
});

test("the race plays in real time and in slow motion, and pauses", async ({ page }) => {
  await openLive(page, root);
  const { figure, button } = calculator(page, "frame-distance");
  const callBack = await holdCallbacks(page);
  await button("Race").click();
  await callBack([1000, 1500]);
  await expect(figure).toContainText("15 × 4 = 60 px");
  await button("Slow motion").click();
  await callBack([2000, 3000]);
  await expect(figure).toContainText("After 0.6 s");
  await button("Slow motion").click();
  await callBack([4000]);
  await expect(figure).toContainText("After 0.6 s");
});

test("the race stops off screen", async ({ page }) => {
  await openLive(page, root);
  const { field, button, chart } = calculator(page, "frame-distance");
  await field("seconds").fill("60");
  await chart.scrollIntoViewIfNeeded();
  await button("Race").click();
  await expect(button("Race")).toHaveAttribute("aria-pressed", "true");
  await calculator(page, "jump").figure.scrollIntoViewIfNeeded();
  await expect(button("Race")).toHaveAttribute("aria-pressed", "false");
});

test("under reduced motion the race moves only by hand", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openLive(page, root);
  const { figure, button } = calculator(page, "frame-distance");
  await expect(button("Race")).toBeHidden();
  await figure.getByRole("slider", { name: "Time in the race" }).fill("0.5");
  await expect(figure).toContainText("After 0.5 s");
});

test("the browser's real callbacks are recorded into the trace", async ({ page }) => {
  await openLive(page, root);
  const { figure, button, output, field } = calculator(page, "frame-trace");
  await button("Record this browser").click();
  await expect(figure).toContainText("your browser’s own callbacks");
  const timestamps = (await field("timestamps").inputValue()).split(" ");
  expect(timestamps.length).toBeGreaterThan(5);
  await expect(output("callbacks")).toHaveText(String(timestamps.length));
});

test("a recording across a tab switch drops the time away", async ({ page }) => {
  await openLive(page, root);
  const { button, output, field } = calculator(page, "frame-trace");
  const callBack = await holdCallbacks(page);
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await button("Record this browser").click();
  await callBack([1000, 1010, 1020]);
  await setHidden(true);
  // Firefox goes on calling in a hidden tab.
  await callBack([2020, 4020, 8020]);
  await setHidden(false);
  await callBack(Array.from({ length: 40 }, (_, index) => 21_000 + index * 10));
  await expect(field("timestamps")).toHaveValue(/^1000.0 1010.0 1020.0 reset 21000.0 .* 21290.0$/);
  await expect(output("game_time")).toHaveText("0.31");
  await expect(output("callback_rate")).toHaveText("100");
});

test("a plot's bars are filled", async ({ page, buildSite }) => {
  const plot = '[[plot]]\nx = { name = "n", from = 1, to = 3, step = 1 }\ny = [{ formula = "n", style = "bars" }]';
  const site = buildSite({ "content/index.md": `# Bars\n\n\`\`\`calc\n${plot}\n\`\`\`\n` });
  await page.goto(site.fileUrl("index.html"));
  await expect(page.locator(".calc-columns")).toHaveCSS("fill", /^rgb/);
  await expect(page.locator(".calc-columns")).toHaveCSS("stroke", "none");
});
