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

/** The theme's files in the form that the first release had: plain scripts that share their top-level names. */
const plainScripts = ["static/js", "static/js/calc", "static/js/search"].flatMap((folder) =>
  readdirSync(join(repository, folder))
    .filter((name) => name.endsWith(".js"))
    .map((name) => `${folder}/${name}`)
    .map((path) => [path, readFileSync(join(repository, path), "utf8").replace(/^import .*|^export /gm, "")]),
);

for (const [which, isReplaced] of [
  ["all files", () => true],
  ["the even files", (_, index) => index % 2 === 0],
  ["the odd files", (_, index) => index % 2 === 1],
]) {
  test(`a site may replace ${which} with plain scripts`, async ({ page, buildSite }) => {
    const own = plainScripts.filter(isReplaced).map(([path, text]) => [path, `${text}\n;ran.push("${path}") // Mine.`]);
    await page.addInitScript(() => (globalThis.ran = []));
    await openLive(page, buildSite({ ...CHAPTERS, ...Object.fromEntries(own) }).fileUrl("a.html"));
    expect((await page.evaluate(() => globalThis.ran)).sort()).toEqual(own.map(([path]) => path).sort());

    await expect(page.locator("button.copy")).toHaveCount(1);
    await calculator(page, "frame-distance").field("fps").fill("10");
    await expect(calculator(page, "frame-distance").output("distance")).toHaveText("60");
    await page.locator(".search-open").click();
    await field(page).fill("firefly");
    await expect(links(page)).toHaveCount(1);
  });
}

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
