// What must hold on every page, of the shipped site and of one that uses all that the theme draws.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test, expect, expectAccessible, expectNoOverflow } from "./harness/index.js";
import { THEME_SITE } from "./theme-site.js";

const sites = {};

test.describe.configure({ timeout: 1_200_000 });
test.beforeAll(({ shippedSite, buildSite }) => {
  Object.assign(sites, { shipped: shippedSite, sample: buildSite(THEME_SITE) });
});

/** Opens each page that the theme made. */
async function* eachPage(page, site) {
  const isOurs = (path) => readFileSync(join(site.output, path), "utf8").includes('content="kaisetsu"');
  const paths = readdirSync(site.output, { recursive: true }).filter((path) => path.endsWith(".html") && isOurs(path));
  expect(paths.length).toBeGreaterThan(10);
  const root = await site.serve();
  for (const path of paths) {
    await page.goto(root + path);
    yield path;
  }
}

for (const name of ["shipped", "sample"]) {
  // Each scheme at one width, so that both layouts are checked without doubling the time.
  for (const [colorScheme, width] of Object.entries({ light: 1280, dark: 360 })) {
    test(`the ${name} site meets WCAG 2.1 AA and fits, in ${colorScheme} at ${width} px`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 740 });
      for await (const path of eachPage(page, sites[name])) {
        await test.step(path, async () => {
          await expectNoOverflow(page);
          await expectAccessible(page);
        });
      }
    });
  }
}

test("a chapter without a calculator weighs at most 35 KB gzipped in all", async ({ page }) => {
  const root = await sites.shipped.serve();
  for (const path of ["tour.html", "ja/tour.html"]) {
    await page.goto(root + path);
    const urls = await page.evaluate(() => [
      location.href,
      document.querySelector('link[rel="icon"]').href,
      // The game in its frame is a page of its own.
      ...performance.getEntriesByType("resource").flatMap((it) => (it.initiatorType === "iframe" ? [] : it.name)),
    ]);
    const files = [...new Set(urls)].map((url) => readFileSync(join(sites.shipped.output, url.slice(root.length))));
    expect(files.length).toBeGreaterThan(4);
    expect(files.reduce((sum, file) => sum + gzipSync(file).length, 0)).toBeLessThanOrEqual(35_000);
  }
});
