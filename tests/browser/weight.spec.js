// What pages weigh, and that making them light changed nothing.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, repository, test } from "./harness/index.js";
import { fetchedFiles, total } from "./harness/weight.js";

for (const path of ["game-loop.html", "ja/game-loop.html"]) {
  test(`${path} weighs at most 110 KB gzipped with its figures live, and 130 KB once its trace is used`, async ({ browser, shippedSite }) => {
    const files = await fetchedFiles(browser, (await shippedSite.serve()) + path);
    const namesOnUse = files.filter((it) => it.isOnUse).map(({ name }) => name);
    expect(namesOnUse.join(" ")).toMatch(/^trace-\w+\.js trace-\w+\.wasm$/);
    const listed = JSON.stringify(files, null, 1);
    expect(total(files.filter((it) => !it.isOnUse), "gzipped"), listed).toBeLessThanOrEqual(110_000);
    expect(total(files, "gzipped"), listed).toBeLessThanOrEqual(130_000);
  });
}

test("a page without code stays within its budget", async ({ browser, buildSite }) => {
  // The diagram calls for the full stylesheet, and `resume-graph` for the largest wasm of the built-in calculators.
  const chapter = "# A\n\n```mermaid\nflowchart LR\n  a --> b\n```\n\n";
  const site = buildSite({ "content/a.md": chapter, "content/b.md": `${chapter}\`\`\`calc resume-graph\n\`\`\`\n` });
  const root = await site.serve();
  for (const [path, count, bytes] of [
    ["a.html", 3, 21_000],
    ["b.html", 6, 103_353],
  ]) {
    const files = (await fetchedFiles(browser, root + path)).filter(({ name }) => /\.(css|js|wasm)$/.test(name));
    expect(files).toHaveLength(count);
    expect(total(files, "gzipped"), path).toBeLessThanOrEqual(bytes);
  }
});

test("a chapter with the short stylesheet has nothing that only the full one styles", async ({ page, shippedSite }) => {
  const assets = join(shippedSite.output, "assets");
  const full = readFileSync(join(assets, readdirSync(assets).find((name) => /^site-.*css$/.test(name))), "utf8");
  const hasShort = (name) => readFileSync(join(shippedSite.output, name), "utf8").includes("assets/chapter-");
  const names = readdirSync(shippedSite.output).filter((name) => name.endsWith(".html") && hasShort(name));
  expect(names).toContain("game-loop.html");

  const root = await shippedSite.serve();
  for (const name of names) {
    await page.goto(root + name);
    const missing = await page.evaluate((text) => {
      const styleRules = (parent) => [...(parent.cssRules ?? [])].flatMap((it) => (it.selectorText ? it : styleRules(it)));
      const loaded = new Set([...document.styleSheets].flatMap(styleRules).map((rule) => rule.cssText));
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      const selectors = styleRules(sheet).flatMap((rule) => (loaded.has(rule.cssText) ? [] : rule.selectorText));
      return { all: selectors.length, used: selectors.filter((it) => document.querySelector(it.replace(/::[\w-]+/g, ":not(head)"))) };
    }, full);
    expect(missing.all).toBeGreaterThan(50);
    expect(missing.used, name).toEqual([]);
  }
});

test("a published stylesheet has the same rules as its sources", async ({ page, shippedSite }) => {
  const textOf = (folder, pattern) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => readFileSync(join(folder, name), "utf8"));
  // A value that holds `var()` keeps its spaces as they were written.
  const rulesOf = (css) =>
    page.evaluate((text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\s+/g, " ").replace(/([(,]) | (?=\))/g, "$1"));
    }, css);

  for (const [name, folder] of Object.entries({ site: "css", calc: "css/calc", "trace-pictures": "css/trace" })) {
    const [published] = textOf(join(shippedSite.output, "assets"), new RegExp(`^${name}-.*\\.css$`));
    const expected = await rulesOf(textOf(join(repository, "static", folder), /\.css$/).join("\n"));
    expect(expected.length).toBeGreaterThan(10);
    expect(await rulesOf(published)).toEqual(expected);
  }
});
