// Takes a page's address, and returns every file that Chromium fetches for it, with its size.

import { gzipSync } from "node:zlib";

/**
 * Opens a page with an empty cache and scrolls through it. Then it moves every slider, those of traces too.
 * Each file is `{ name, bytes, gzipped, isOnUse }`, where `gzipped` is its size after gzip at level 9, and `isOnUse`
 * says that only a slider called for it.
 */
export async function fetchedFiles(browser, url) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const urls = new Set();
  context.on("request", (request) => urls.add(request.url()));
  const page = await context.newPage();
  await page.goto(url);
  await page.locator("[data-definition]:not([data-live])").first().waitFor({ state: "detached" });
  await page.evaluate(async () => {
    for (let top = 0; top < document.body.scrollHeight; top += innerHeight) {
      scrollTo({ top, behavior: "instant" });
      await new Promise(requestAnimationFrame);
    }
  });
  await page.waitForLoadState("networkidle");
  // Chromium without a window may not ask for the icon, but a reader's browser does.
  for (const icon of await page.locator("link[rel=icon]").all()) urls.add(await icon.evaluate((link) => link.href));
  const beforeUse = new Set(urls);
  for (const slider of await page.locator("input[type=range]:visible").all()) await slider.press("ArrowRight");
  await page.locator("[data-stepper] input:not([aria-valuetext])").first().waitFor({ state: "detached" });
  await context.close();

  const weigh = async (address) => {
    const body = Buffer.from(await (await fetch(address)).arrayBuffer());
    const name = new URL(address).pathname.split("/").at(-1);
    return { name, bytes: body.length, gzipped: gzipSync(body, { level: 9 }).length, isOnUse: !beforeUse.has(address) };
  };
  return Promise.all([...urls].map(weigh));
}

/** The sum of `bytes` or of `gzipped`. */
export const total = (files, key) => files.reduce((sum, file) => sum + file[key], 0);
