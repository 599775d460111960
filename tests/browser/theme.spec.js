// The frame around the text: light and dark, navigation, the keyboard, and what a host does with the output.

import { test, expect, policy } from "./harness/index.js";
import { THEME_SITE } from "./theme-site.js";

const PHONE = { width: 360, height: 640 };
const DARK = "rgb(25, 26, 29)";
let site, root;

test.beforeAll(async ({ buildSite }) => {
  site = buildSite(THEME_SITE);
  root = await site.serve();
});

test("the choice of dark is kept, and applies before there is anything to paint", async ({ page }) => {
  await page.goto(root + "a.html");
  const toggle = page.getByRole("button", { name: "Dark theme" });
  await toggle.click();
  await expect(page.locator("html")).toHaveCSS("background-color", DARK);

  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.body) globalThis.firstTheme ??= document.documentElement.dataset.theme ?? "none";
    }).observe(document, { childList: true, subtree: true });
  });
  await page.goto(root + "ja/b.html");
  expect(await page.evaluate(() => globalThis.firstTheme)).toBe("dark");

  await page.goto(root + "a.html");
  await expect(toggle).toHaveAttribute("aria-pressed", "true");
  await toggle.click();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveCSS("background-color", DARK);
});

test("the hidden attribute beats the theme's own display", async ({ page }) => {
  await page.goto(root + "a.html");
  await expect(page.locator("a.button")).toHaveCSS("display", "none");
});

test("print is light, without navigation, and cuts no code off", async ({ page }) => {
  await page.goto(root + "print.html");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.locator(":is(.sidebar, .masthead, button):visible")).toHaveCount(0);
  await expect(page.locator("[data-calc] svg").first()).toBeVisible();
  expect(await page.locator("pre").first().evaluate((pre) => pre.scrollWidth - pre.clientWidth)).toBe(0);
});

test("arrow keys scroll wide code and tables, and never turn the page", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto(root + "a.html");
  await page.keyboard.press("ArrowRight");
  for (const block of [page.locator("pre").first(), page.locator(".table")]) {
    await block.focus();
    await page.keyboard.press("ArrowRight");
    await expect.poll(() => block.evaluate((element) => element.scrollLeft)).toBeGreaterThan(0);
  }
  await expect(page).toHaveURL(root + "a.html");
});

test("the outline follows the reader, and closes on a phone once used", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto(root + "a.html");
  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Others" }).click();
  await expect(page.locator(".sidebar")).toBeHidden();
  await expect(page.locator('[aria-current="location"]')).toHaveText("Others");
});

test("Japanese has its own line height and line breaking, but not an untranslated chapter", async ({ page }) => {
  const style = (selector) =>
    page.locator(selector).evaluate((element) => {
      const { lineHeight, fontSize, lineBreak, fontFamily } = getComputedStyle(element);
      return [parseFloat(lineHeight) / parseFloat(fontSize) > 1.8, lineBreak, fontFamily.includes("Hiragino")];
    });
  await page.goto(root + "ja/b.html");
  expect(await style("div.prose")).toEqual([true, "strict", true]);
  await page.goto(root + "ja/a.html");
  expect(await style("div.prose")).toEqual([false, "auto", false]);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false, viewport: PHONE, colorScheme: "dark" });

  test("a phone reaches every chapter, and sees no dead button", async ({ page }) => {
    await page.goto(site.fileUrl("index.html"));
    await expect(page).toHaveURL(site.fileUrl("a.html"));
    await expect(page.locator("html")).toHaveCSS("background-color", DARK);
    await expect(page.getByRole("button")).toHaveCount(1);
    await page.getByRole("button", { name: "Contents" }).click();
    await page.locator(".sidebar").getByRole("link", { name: "Second" }).click();
    await expect(page).toHaveURL(site.fileUrl("b.html"));
  });
});

test("the 404 page is styled and leads home from any depth", async ({ page, buildSite, pageErrors }) => {
  const home = await buildSite({ "kaisetsu.toml": 'base_url = "/sub/path/"\n', "content/index.md": "# Hi\n" }).serve();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(home + "no/such/page.html");
  await expect(page.locator("html")).toHaveCSS("background-color", DARK);
  await page.getByRole("link", { name: "Go to the first page" }).click();
  await expect(page.locator("h1")).toHaveText("Hi");
  expect(pageErrors.splice(0)).toEqual([expect.stringContaining("no/such/page.html")]);
});

test("redirects keep a fragment, and can start from one", async ({ page, buildSite }) => {
  const redirects = {
    "old/a.html": "../a.html",
    "old/a.html#was": "../b.html#now",
    "a.html#判定": "b.html#now",
    "gone.html#only": "b.html",
  };
  const table = Object.entries(redirects).map(([from, to]) => `"${from}" = "${to}"\n`);
  const base = await buildSite({
    "kaisetsu.toml": `[redirects]\n${table.join("")}`,
    "content/a.md": "# A\n\n## Kept\n",
    "content/b.md": "# B\n\n## Now\n",
  }).serve();
  for (const [from, to] of Object.entries({
    "old/a.html#kept": "a.html#kept",
    "old/a.html#was": "b.html#now",
    "a.html#判定": "b.html#now",
    "a.html#kept": "a.html#kept",
    "gone.html#only": "b.html",
  })) {
    await page.goto(base + from, { waitUntil: "commit" });
    await expect(page).toHaveURL(base + to);
    await page.waitForLoadState();
  }
});

test("the theme, search and calculators work under the manual's Content-Security-Policy", async ({ page, shippedSite }) => {
  const headers = { "content-security-policy": policy };
  const base = await site.serve({ headers });
  await page.goto(base + "a.html");
  await page.getByRole("button", { name: "Step through notes" }).click();
  await page.keyboard.press("/");
  await page.keyboard.type("second");
  await page.locator("[data-search-results] a").first().click();
  await expect(page.locator("[data-calc]")).toHaveAttribute("data-live");
  await page.locator('input[name="fps"]').fill("30");
  await expect(page.locator('output[name="per_frame"]')).toHaveText("4");

  const shipped = await shippedSite.serve({ headers });
  for (const path of ["game-loop.html", "ja/fixed-steps.html"]) {
    await page.goto(shipped + path);
    await expect(page.locator("[data-calc][data-live]").first()).toBeAttached();
  }
});

test("the language switch keeps the reader's place", async ({ page }) => {
  await page.goto(root + "a.html#notes");
  await page.getByRole("link", { name: "日本語" }).click();
  await expect(page).toHaveURL(root + "ja/a.html#notes");
  await page.evaluate(() => history.replaceState(null, "", "?run.fps=30#others"));
  await page.getByRole("link", { name: "English" }).click();
  await expect(page).toHaveURL(root + "a.html?run.fps=30#others");
});
