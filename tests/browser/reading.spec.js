// Keeping the reader's place, and reaching things from anywhere in a long chapter.

import { test, expect, expectAccessible } from "./harness/index.js";
import { LONG_SITE } from "./long-site.js";
import { field, links, search } from "./search-dialog.js";

const PHONE = { width: 360, height: 640 };
let root;

test.beforeAll(async ({ buildSite }) => {
  root = await buildSite(LONG_SITE).serve();
});

const scrollTo = (locator) => locator.evaluate((element) => element.scrollIntoView());
const scrollPast = (locator) => locator.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top + 300));

/** Whole, and not under the masthead. */
async function expectInSight(locator) {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const masthead = await locator.page().locator(".masthead").boundingBox();
  await expect.poll(async () => (await locator.boundingBox()).y).toBeGreaterThanOrEqual(masthead.height);
}

test("the language switch leads to the section being read, whatever it is called there", async ({ page }) => {
  await page.goto(root + "a.html#first");
  await scrollPast(page.locator("#second"));
  await page.getByRole("link", { name: "日本語" }).click();
  await expect(page.locator(":target")).toContainText("二番目");

  await scrollPast(page.locator("#code"));
  await page.getByRole("link", { name: "English" }).click();
  await expect(page).toHaveURL(root + "a.html#code");
  // The page goes on from the heading to the reader's paragraph.
  await expect.poll(async () => (await page.locator("#code").boundingBox()).y).toBeLessThan(0);

  await page.evaluate(() => scrollTo(0, 0));
  await page.getByRole("link", { name: "日本語" }).click();
  await expect(page).toHaveURL(root + "ja/a.html");
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("the menu, search and languages are in reach anywhere, and using them moves nothing", async ({ page }) => {
    await page.goto(root + "a.html#second");
    await expectInSight(page.locator("#second"));
    const before = await page.evaluate(() => scrollY);
    for (const control of [".menu", ".search-open", ".languages a"]) {
      await expect(page.locator(control)).toBeInViewport({ ratio: 1 });
      await page.locator(control).focus();
    }
    await page.locator(".search-open").tap();
    await page.keyboard.press("Escape");
    expect(await page.evaluate(() => scrollY)).toBe(before);
  });

  for (const javaScriptEnabled of [true, false]) {
    test.describe(`with${javaScriptEnabled ? "" : "out"} JavaScript`, () => {
      test.use({ javaScriptEnabled });

      test("the menu closes by its button, or by a tap beside it that presses nothing else", async ({ page }) => {
        await page.goto(root + "b.html");
        const link = await page.locator("#across").boundingBox();
        await page.locator(".menu").tap();
        await page.touchscreen.tap(PHONE.width - 30, link.y + link.height / 2);
        await expect(page.locator(".sidebar")).toBeHidden();
        await page.locator(".menu").tap();
        if (javaScriptEnabled) await expectAccessible(page);
        await page.getByRole("button", { name: "Close the menu" }).tap();
        await expect(page.locator(".sidebar")).toBeHidden();
        await expect(page).toHaveURL(root + "b.html");
      });
    });
  }
});

test("search takes plain quotes for curly ones, and quotes around a phrase", async ({ page }) => {
  await page.goto(root + "b.html");
  await page.keyboard.press("/");
  for (const query of ["game's", "game’s", '"60 fps cap"', "“60 fps cap”", '"zebra crossing"']) {
    expect(await search(page, query), query).toEqual([root + "a.html#second"]);
  }
});

test("search tries again after a failed load", async ({ page, pageErrors }) => {
  for (const retry of [() => field(page).press("Enter"), () => page.getByRole("button", { name: "Try again" }).click()]) {
    await page.goto(root + "b.html");
    await page.route("**/search-index/**", (route) => route.abort());
    await page.keyboard.press("/");
    expect(await search(page, "zebra")).toEqual([]);
    await page.unrouteAll();
    await retry();
    await expect(links(page)).toHaveCount(1);
  }
  expect(pageErrors.splice(0).filter((error) => !error.includes("search-index"))).toEqual([]);
});

test("a result goes to its match and marks it, from another page or the same one", async ({ page }) => {
  await page.goto(root + "b.html");
  for (const [query, text] of [["zebra", "zebra"], ["step(68)", "step"], ["FOLDED", "folded"]]) {
    await page.keyboard.press("/");
    await search(page, query);
    await page.keyboard.press("Enter");
    await expect(page.locator("main mark.sought")).toHaveText(text);
    await expectInSight(page.locator("main mark.sought"));
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("main mark")).toHaveCount(0);
});

test("a definition ranks above titles and uses, and shows its line", async ({ page }) => {
  await page.goto(root + "b.html");
  await page.keyboard.press("/");
  expect((await search(page, "tick"))[0]).toBe(root + "a.html#code");
  await expect(links(page).first()).toContainText("function tick() {");
});

test("a link from a source page goes to the excerpt's lines and marks them", async ({ page }) => {
  await page.goto(root + "source/clock.js.html");
  await page.locator(".margin a").click();
  await expectInSight(page.locator('.excerpt .found[data-line="1"]'));
  await expect(page.locator(".excerpt .found")).toHaveCount(72);
});

test("stepping shows each note whole, even one that others have pushed down", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(root + "a.html");
  await page.getByRole("button", { name: "Step through notes" }).click();
  for (const note of await page.locator(".notes .note").all()) {
    await expectInSight(note);
    await page.keyboard.press("Enter");
  }
});

test("the outline reaches its last entry, and marks a short section that was clicked", async ({ page }) => {
  await page.goto(root + "a.html");
  await scrollTo(page.locator(".closing"));
  await expect(page.locator('[aria-current="location"]')).toHaveText("Last");
  await page.locator(".sidebar").getByRole("link", { name: "Short" }).click();
  await expect(page.locator('[aria-current="location"]')).toHaveText("Short");
});

test("the print page's sidebar stays on that page, and paper shows what is folded", async ({ page }) => {
  await page.goto(root + "print.html");
  await page.locator(".sidebar").getByRole("link", { name: "All about tick" }).click();
  await expect(page).toHaveURL(root + "print.html#p2");
  await page.emulateMedia({ media: "print" });
  expect(await page.getByText("A folded remark").evaluate((text) => text.checkVisibility())).toBe(true);
  await expect(page.locator(".excerpt")).toHaveCSS("break-inside", "auto");
});

test("colours and borders do not depend on light-dark()", async ({ page }) => {
  await page.route("**/*.css", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll("light-dark(", "unknown(") });
  });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(root + "b.html");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(25, 26, 29)");
  await expect(page.locator('input[name="fps"]')).toHaveCSS("border-top-width", "1px");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(253, 251, 247)");
});
