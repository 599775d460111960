// Figures that run the quoted code, tabs and diagrams, as far as engines differ.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Key } from "selenium-webdriver";
import { failingSite, tracedSite, workerSite } from "../harness/calculators.js";
import { policy } from "../harness/site.js";
import { test } from "./browser.js";

const TOUR = `# Tour

~~~text tab=Rust
one
~~~

~~~mermaid tab=Diagram
flowchart LR
  A[コールバックを受け取る] --> B[Measure the refresh]
~~~
`;

let hosted, files, order;

test.beforeAll(async ({ buildSite }) => {
  const site = buildSite({ "kaisetsu.toml": "", ...tracedSite, ...failingSite, ...workerSite, "content/tour.md": TOUR });
  [hosted, files] = [await site.serve({ headers: { "content-security-policy": policy } }), site.fileUrl()];
  [, order] = /(\d{6})https:/.exec(readFileSync(join(site.output, "hard.html"), "utf8"));
});

for (const [where, root] of [["under the manual's policy", () => hosted], ["from a local file", () => files]]) {
  test(`a trace follows its figure, and steps through a loop, ${where}`, async ({ tab }) => {
    await tab.open(root() + "traced.html");
    await tab.fill('[data-live] input[name="attempts"]', "7");
    await tab.expectText('[data-value-of="13"]').toBe("return 23.5");
    await tab.click('[aria-label="Next turn"]');
    await tab.expectText('[data-value-of="6"]').toBe("n = 1 · 1 < 7 → true");
    await tab.run(() => scrollTo(0, 0));
    await tab.expectInSight('[data-value-of="7"]');
  });

  test(`code that counts no steps is stopped, and sorts as in the build, ${where}`, async ({ tab }) => {
    await tab.open(root() + "hard.html");
    await tab.fill('[data-live] input[name="n"]', "60");
    await tab.expectText(".calc-problem").toContain("runs for too long");
    await tab.fill('[data-live] input[name="n"]', "5");
    await tab.expectText('output[name="order"]').toBe(`${order}https://a.test/%C3%A9?n=5`);
  });

  test(`code that throws or never ends gives a message ${where}`, async ({ tab }) => {
    await tab.open(root() + "bad.html");
    for (const [value, message] of [["1", "Error: <b>no</b> luck"], ["2", "runs for too long"], ["0", "runs for too long"]]) {
      await tab.fill('[data-live] input[name="n"]', value);
      await tab.expectText(".calc-problem").toContain(message);
      await tab.fill('[data-live] input[name="n"]', "5");
      await tab.expectText('output[name="z"]').toBe("5");
    }
  });
}

test("the keyboard opens a tab, and the labels of its diagram fit their boxes", async ({ tab }) => {
  await tab.open(hosted + "tour.html");
  await tab.click('[role="tab"]');
  await tab.driver.actions().sendKeys(Key.ARROW_RIGHT).perform();
  await tab.expectText('[role="tab"][aria-selected="true"]').toBe("Diagram");
  const fitting = () =>
    [...document.querySelectorAll(".diagram text")].map((text) => {
      const [label, box] = [text, text.previousElementSibling].map((it) => it.getBBox().width);
      return label > 0 && box - label >= 8;
    });
  await tab.expect(fitting).toEqual([true, true]);
});
