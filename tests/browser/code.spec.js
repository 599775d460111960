// Figures that run the quoted code, and the live values beside its lines.

import { calculator, failingSite, openLive, tracedSite, workerSite } from "./harness/calculators.js";
import { expect, expectAccessible, expectNoOverflow, policy, test } from "./harness/index.js";

let site, root;
test.beforeAll(async ({ buildSite }) => {
  site = buildSite({ ...tracedSite, ...failingSite, ...workerSite });
  root = await site.serve({ headers: { "content-security-policy": policy } });
});

const valueOf = (page, line) => page.locator(`[data-value-of="${line}"]`);

for (const [where, url] of [
  ["under the manual's policy", () => `${root}traced.html`],
  ["from file://", () => site.fileUrl("traced.html")],
]) {
  test(`the values follow the controls ${where}`, async ({ page }) => {
    await openLive(page, url());
    const retry = calculator(page, "retry");
    await expect(page.locator('[data-line="8"]')).toHaveAttribute("data-skipped");
    await retry.field("attempts").fill("8");
    await expect(retry.output("total")).toHaveText("31.5");
    await expect(valueOf(page, 13)).toHaveText("return 31.5");
    await expect(page.locator("[data-skipped]")).toHaveCount(0);
    await expect(page.locator("[data-calc-span]")).toHaveText("63");
  });
}

test("the script shows for the defaults what the build wrote", async ({ page, browser }) => {
  const still = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await still.goto(`${root}traced.html`);
  await openLive(page, `${root}traced.html`);
  const texts = (page) => page.locator("[data-value-of]:not(:empty), output").allTextContents();
  expect(await texts(still)).toContain("return 15.5");
  expect(await texts(page)).toEqual(await texts(still));
  await still.context().close();
});

test("the turns of a loop are stepped through by pointer and keyboard", async ({ page }) => {
  await openLive(page, `${root}traced.html`);
  await calculator(page, "retry").field("attempts").fill("7");
  await expect(valueOf(page, 13)).toHaveText("return 23.5");
  await page.getByRole("button", { name: "Next turn" }).click();
  await expect(valueOf(page, 6)).toHaveText("n = 1 · 1 < 7 → true");
  await expect(page.locator('[data-line="8"]')).toHaveAttribute("data-idle");
  for (let turn = 2; turn <= 6; turn++) await page.getByRole("slider", { name: "Step of the run" }).press("PageUp");
  await expect(page.locator(".trace-position")).toContainText("Turn 6 of 6");
  await expect(valueOf(page, 7)).toHaveText("16 > 8 → true");
  await expect(valueOf(page, 8)).toHaveText("wait = 8");
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await expectNoOverflow(page);
});

test("Copy gives the code alone", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openLive(page, `${root}traced.html`);
  await page.locator(".excerpt .copy").click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(tracedSite["retry.js"].split("\n").slice(2).join("\n").trimEnd());
});

test("code that throws or never ends gives a message, and the figure goes on", async ({ page }) => {
  await openLive(page, `${root}bad.html`);
  const bad = calculator(page, "bad");
  for (const [value, message] of [
    ["1", "Error: <b>no</b> luck"],
    ["2", "runs for too long"],
    ["0", "runs for too long"],
    ["0.5", "whole number"],
  ]) {
    await bad.field("n").fill(value);
    await expect(bad.figure.locator(".calc-problem")).toContainText(message);
    await bad.field("n").fill("5");
    await expect(bad.output("z")).toHaveText("5");
    await expect(valueOf(page, 4)).toHaveText("return 5");
  }
});

for (const [where, url] of [
  ["under the manual's policy", () => `${root}hard.html`],
  ["from file://", () => site.fileUrl("hard.html")],
]) {
  test(`a pattern that backtracks leaves the page usable ${where}`, async ({ page, browser }) => {
    const still = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
    await still.goto(url());
    await openLive(page, url());
    await expect(page.locator("output")).toHaveText(await still.locator("output").allTextContents());
    await still.context().close();

    const hard = calculator(page, "hard");
    await hard.field("n").fill("60");
    await expect(hard.figure).toHaveAttribute("aria-busy", "true");
    await expect(hard.figure.locator(".calc-problem")).toContainText("runs for too long", { timeout: 20_000 });
    await hard.field("n").fill("5");
    await expect(hard.output("y")).toHaveText("5");
    const last = Array.from({ length: 900 }).reduce((n) => (n * 31 + 7) % 1009, 5);
    await expect(hard.output("last")).toHaveText(last.toLocaleString("en"));
  });
}
