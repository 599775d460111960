// Figures under a finger, with long numbers, and several to a page.

import { calculator, calculatorSite, openLive } from "./harness/calculators.js";
import { expect, expectNoOverflow, test } from "./harness/index.js";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

let root;
test.beforeAll(async ({ buildSite }) => {
  const big = '```calc id=big\n[inputs]\nn = { value = 1000000000, min = 0, max = 1e15 }\n[outputs]\ntwice = "2 * n"\n```\n';
  root = await buildSite({ ...calculatorSite, "content/big.md": `# Big\n\n${big}` }).serve();
});

test("the first tap on a chart after a preset shows its reading", async ({ page }) => {
  await openLive(page, root);
  const { figure, chart } = calculator(page, "frame-distance");
  await figure.locator("[data-action=preset]").first().tap();
  await chart.tap();
  await expect(chart).toBeFocused();
  await expect(figure.locator(".calc-readout")).toBeVisible();
});

test("a field shows all of a long number", async ({ page }) => {
  await openLive(page, `${root}big.html`);
  const field = calculator(page, "big").field("n");
  for (const text of ["1000000000", "100000000000000"]) {
    await field.fill(text);
    expect(await field.evaluate((input) => input.scrollWidth - input.clientWidth)).toBe(0);
    await expectNoOverflow(page);
  }
});

test("a link carries what every figure shows now, not what an earlier link did", async ({ page }) => {
  await openLive(page, root);
  const [first, second] = [calculator(page, "frame-distance"), calculator(page, "frame-skip")];
  await first.field("fps").fill("31");
  await first.button("Copy link").click();
  await expect(page).toHaveURL(/fps=31/);
  await first.field("fps").fill("47");
  await second.button("Copy link").click();
  await expect(page).toHaveURL(/fps=47/);
});
