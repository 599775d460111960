// The shipped tutorial: each step plays, mends the failure of the step before, and shows its own.

import { expect, expectAccessible, expectNoOverflow, policy, test } from "./harness/index.js";

const toyOf = (page, step) => page.locator(`.loop-toy[data-step="${step}"]`);
const ballOf = (toy) => toy.locator(".ball").getAttribute("transform");

/** What a step shows at 30 Hz after a stall, a pause and two presses of Play. */
const READINGS = {
  1: { speed: "60 px/s" },
  2: { speed: "120 px/s", stall: /^12\d px$/ },
  3: { stall: "6 px", pause: "6 px", loops: "2" },
  4: { pause: "0 px", loops: "1", height: "90 px" },
  5: { speed: "120 px/s", stall: "6 px", pause: "0 px", loops: "1", height: "95 px" },
};

async function expectReadings(toy, readings) {
  for (const [name, text] of Object.entries(readings)) {
    await expect(toy.locator(`[data-reading="${name}"]`), name).toHaveText(text);
  }
}

test("each step shows its failure or its fix, played by keyboard from a local file", async ({ page, shippedSite }) => {
  await page.goto(shippedSite.fileUrl("build-a-loop.html"));
  for (const [step, readings] of Object.entries(READINGS)) {
    const toy = toyOf(page, step);
    const press = (name) => toy.getByRole("button", { name }).press("Enter");
    await toy.getByLabel("30 Hz").press("Space");
    await press("Play");
    if (step !== "1") {
      await press("Stall");
      await expect(toy.locator(".stalled")).toBeVisible();
      await expect(toy.locator(".stalled")).toBeHidden();
      // Time for a few frames, and then for a pause that is longer than the limit on dt.
      await page.waitForTimeout(300);
      await press("Pause");
      await page.waitForTimeout(100);
      await press("Play");
      await press("Play");
    }
    await expectReadings(toy, readings);
  }
  await toyOf(page, 5).getByLabel("144 Hz").press("Space");
  await expectReadings(toyOf(page, 5), { speed: "120 px/s", height: "95 px" });
});

test("a stall costs what the chapter says, even when Stall is the first press", async ({ page, shippedSite }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(shippedSite.fileUrl("build-a-loop.html"));
  for (const toy of [toyOf(page, 3), toyOf(page, 5)]) {
    for (const rate of ["144 Hz", "60 Hz", "30 Hz"]) {
      await toy.getByLabel(rate).check();
      await toy.getByRole("button", { name: "Stall" }).click();
      await expectReadings(toy, { stall: "6 px" });
      await toy.getByRole("button", { name: "Pause" }).click();
    }
  }
});

test("a step moves only when asked, and stops when it leaves the screen", async ({ page, shippedSite }) => {
  await page.goto(shippedSite.fileUrl("build-a-loop.html"));
  const toy = toyOf(page, 1);
  const isMoving = async () => {
    const before = await ballOf(toy);
    await page.waitForTimeout(300);
    return before !== (await ballOf(toy));
  };
  await toy.locator("svg").scrollIntoViewIfNeeded();
  expect(await isMoving()).toBe(false);
  await toy.getByRole("button", { name: "Play" }).click();
  await expect.poll(isMoving).toBe(true);
  await toyOf(page, 5).scrollIntoViewIfNeeded();
  await expect.poll(isMoving).toBe(false);
  await toy.scrollIntoViewIfNeeded();
  expect(await isMoving()).toBe(false);
});

test.describe("on a phone, with reduced motion", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 }, colorScheme: "dark" });

  test("the Japanese steps make their points untouched, and answer a tap, under the policy", async ({ page, shippedSite }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${await shippedSite.serve({ headers: { "content-security-policy": policy } })}ja/build-a-loop.html`);
    for (const [step, readings] of Object.entries({ ...READINGS, 1: { speed: "288 px/s" } })) {
      await expectReadings(toyOf(page, step), readings);
    }
    await expectNoOverflow(page);
    await expectAccessible(page);

    const toy = toyOf(page, 4);
    await expect(toy.locator(".ledge")).toHaveText("足場：届かない");
    await toy.getByLabel("60 Hz").tap();
    await toy.getByRole("button", { name: "再生" }).tap();
    await expectReadings(toy, { pause: "–", height: "95 px" });
    await expect(toy.locator(".ledge")).toHaveText("足場：届いた");
    const ball = await ballOf(toy);
    await page.waitForTimeout(300);
    expect(await ballOf(toy)).toBe(ball);
  });
});
