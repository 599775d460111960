// `.ci/installation` runs this again with each installed binary.

import { expect, test } from "./harness/index.js";

test("the binary alone builds a site with a live calculator", async ({ page, buildSite }) => {
  const site = buildSite({ "content/a.md": "# A\n\n```calc frame-distance speed=120 fps=60\n```\n" });
  await page.goto(`${await site.serve()}a.html`);
  const calculator = page.locator("[data-calc][data-live]");
  await calculator.locator("input[name=fps]").fill("30");
  await expect(calculator.locator("output[name=per_frame]")).toHaveText("4");
});
