// What pages weigh, and that making them light changed nothing.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, repository, test } from "./harness/index.js";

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

  for (const [name, folder] of Object.entries({ site: "css", calc: "css/calc", trace: "css/trace" })) {
    const [published] = textOf(join(shippedSite.output, "assets"), new RegExp(`^${name}-.*\\.css$`));
    const expected = await rulesOf(textOf(join(repository, "static", folder), /\.css$/).join("\n"));
    expect(expected.length).toBeGreaterThan(10);
    expect(await rulesOf(published)).toEqual(expected);
  }
});
