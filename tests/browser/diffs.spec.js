// Diffs as a reader meets them: folds, notes, changed words and Copy.

import { DIFF_SITE, NEW_GAME } from "./diff-site.js";
import { expect, expectAccessible, expectNoOverflow, test } from "./harness/index.js";

let site;
test.beforeAll(({ buildSite }) => (site = buildSite(DIFF_SITE)));

const gameIn = (page) => page.locator('.excerpt[data-file="steps/2/game.js"]');

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a fold names the next function, and opens by pointer and by key", async ({ page }) => {
    await page.goto(site.fileUrl("index.html"));
    const [fold, line] = [gameIn(page).locator("summary").first(), gameIn(page).locator('[data-line="2"]')];
    await expect(fold).toHaveText("14 unchanged lines · draw");
    await expect(line).toBeHidden();
    await fold.click();
    await expect(line).toBeVisible();
    await fold.press("Enter");
    await expect(line).toBeHidden();
  });
});

test("a note lights its removed line, and not the new line with that number", async ({ page }) => {
  await page.goto(site.fileUrl("index.html"));
  await page.getByText("No more logging.").hover();
  await expect(page.locator("[data-line].lit")).toHaveText(["console.log(ball);"]);
  await gameIn(page).locator('span[data-line="20"]').hover();
  await expect(page.locator(".lit")).toHaveCount(0);
  await gameIn(page).locator('del[data-line="20"]').hover();
  await expect(page.locator(".note.lit")).toContainText("No more logging.");
});

test("a note stays beside its line when a fold opens and closes", async ({ page }) => {
  await page.setViewportSize({ width: 1400, height: 900 });
  await page.goto(site.fileUrl("index.html"));
  const top = async (selector) => (await gameIn(page).locator(selector).boundingBox()).y;
  const distance = async () => Math.abs((await top("[data-removed] .note")) - (await top('del[data-line="20"]')));
  for (let press = 0; press < 3; press++) {
    await expect.poll(distance).toBeLessThan(8);
    await gameIn(page).locator("summary").first().click();
  }
});

test("Copy gives the new file with its folded lines, and is not offered for a deleted one", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(await site.serve());
  await gameIn(page).getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(NEW_GAME.trimEnd());
  await expect(page.locator('[data-status="deleted"] del')).toHaveCount(1);
  await expect(page.locator('[data-status="deleted"] button')).toHaveCount(0);
});

test("paper leaves out the folded lines", async ({ page }) => {
  await page.goto(site.fileUrl("index.html"));
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(gameIn(page).locator('[data-line="2"]')).toBeHidden();
  await expect(gameIn(page).locator(".fold-symbol")).toBeVisible();
});

for (const colorScheme of ["light", "dark"]) {
  test(`every syntax colour can be read on a changed word, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 1400 });
    await page.goto(await site.serve());
    await expectNoOverflow(page);
    await page.setViewportSize({ width: 1400, height: 1400 });
    const words = [..."kscnftdv"].map((name) => `<span class="${name}">word</span>`).join("");
    for (const side of ["ins", "del"]) {
      await page.locator(`${side} > mark`).first().evaluate((mark, html) => (mark.innerHTML = html), words);
    }
    await expectAccessible(page);
  });
}

test("a source page's link to removed lines marks those, and not the lines that now have their numbers", async ({ page }) => {
  await page.goto((await site.serve()) + "source/steps/1/game.js.html");
  await page.locator('.margin [data-range="16-17"] a').click();
  await expect(page.locator(".found")).toHaveCount(2);
  await expect(page.locator("del.found")).toHaveText([/"red"/, /Math\.floor/]);
});
