// Takes a page's address, and returns every file that Chromium fetches for it, with its size.

import { gzipSync } from "node:zlib";

/**
 * Opens a page with an empty cache, and waits until its calculators are live and the network is quiet.
 * Each file is `{ name, bytes, gzipped }`, where `gzipped` is its size after gzip at level 9.
 */
export async function fetchedFiles(browser, url) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const urls = new Set();
  context.on("request", (request) => urls.add(request.url()));
  const page = await context.newPage();
  await page.goto(url);
  await page.locator("[data-definition]:not([data-live])").first().waitFor({ state: "detached" });
  await page.waitForLoadState("networkidle");
  // Chromium without a window may not ask for the icon, but a reader's browser does.
  for (const icon of await page.locator("link[rel=icon]").all()) urls.add(await icon.evaluate((link) => link.href));
  await context.close();

  const weigh = async (address) => {
    const body = Buffer.from(await (await fetch(address)).arrayBuffer());
    const name = new URL(address).pathname.split("/").at(-1);
    return { name, bytes: body.length, gzipped: gzipSync(body, { level: 9 }).length };
  };
  return Promise.all([...urls].map(weigh));
}

/** The sum of `bytes` or of `gzipped`. */
export const total = (files, key) => files.reduce((sum, file) => sum + file[key], 0);
