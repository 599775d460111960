// How the theme's scripts reach a page: with a site's own copies among them, and search only once it is wanted.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { calculator, openLive } from "./harness/calculators.js";
import { expect, repository, test } from "./harness/index.js";
import { field, links } from "./search-dialog.js";

const CHAPTERS = {
  "content/a.md": "# A\n\n```js\nlet a;\n```\n\n```calc frame-distance\n```\n",
  "content/b.md": "# B\n\nA firefly.\n",
};
const SEARCH_SCRIPT = /assets\/search-\w+\.js$/;

test("a site may replace any of the theme's scripts", async ({ page, buildSite }) => {
  const paths = ["static/js", "static/js/calc", "static/js/search"].flatMap((folder) =>
    readdirSync(join(repository, folder))
      .filter((name) => name.endsWith(".js"))
      .map((name) => `${folder}/${name}`),
  );
  const own = paths.map((path) => [path, `${readFileSync(join(repository, path), "utf8")}\n;ran.add("${path}") // Mine.`]);
  await page.addInitScript(() => (globalThis.ran = new Set()));
  await openLive(page, buildSite({ ...CHAPTERS, ...Object.fromEntries(own) }).fileUrl("a.html"));

  await expect(page.locator("button.copy")).toHaveCount(1);
  await calculator(page, "frame-distance").field("fps").fill("10");
  await expect(calculator(page, "frame-distance").output("distance")).toHaveText("60");
  await page.locator(".search-open").click();
  await field(page).fill("firefly");
  await expect(links(page)).toHaveCount(1);
  expect((await page.evaluate(() => [...globalThis.ran])).sort()).toEqual(paths.sort());
});

test("search loads when it is opened, and keeps what was typed meanwhile", async ({ page, buildSite }) => {
  const held = [];
  await page.route(SEARCH_SCRIPT, (route) => held.push(route));
  await page.goto(`${await buildSite(CHAPTERS).serve()}a.html`, { waitUntil: "networkidle" });
  expect(held).toHaveLength(0);

  await page.locator(".search-open").click();
  await page.keyboard.type("firefly\n");
  await expect.poll(() => held.length).toBe(1);
  await page.unroute(SEARCH_SCRIPT);
  await expect(page).toHaveURL(/b\.html$/);
  await expect(page.locator("mark.sought")).toHaveText("firefly");
});

test("search says so if its script does not load, and tries again", async ({ page, buildSite, pageErrors }) => {
  await page.route(SEARCH_SCRIPT, (route) => route.abort(), { times: 1 });
  await page.goto(`${await buildSite(CHAPTERS).serve()}a.html`);
  await page.locator(".search-open").click();
  const status = page.locator(".search-status");
  await expect(status).toHaveText(await status.getAttribute("data-failed"));
  expect(pageErrors.splice(0)).toHaveLength(1);

  await field(page).fill("firefly");
  await expect(links(page)).toHaveCount(1);
});
