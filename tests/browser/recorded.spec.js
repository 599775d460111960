// Figures of Python, whose answers are recorded and loaded in pieces.

import { calculator, openLive } from "./harness/calculators.js";
import { expect, expectAccessible, kaisetsu, policy, Site, test } from "./harness/index.js";

const files = {
  "kaisetsu.toml": 'title = "Case"\n',
  "m.py": `def label(n, rate, word):
    if n == 13:
        raise ValueError("<b>unlucky</b>")
    total = n * rate
    return f"{word} {total}"
`,
  "content/a.md": `# A

\`\`\`calc id=c
[code]
label = { file = "m.py", symbol = "label" }
[inputs]
n = { value = 3, min = -20, max = 60, step = 1 }
rate = { value = 0.2, min = -0.1, max = 0.3, step = 0.1 }
word = { text = "sum", choices = ["sum", "合計 😀"] }
[outputs]
y = "label(n, rate, word)"
\`\`\`

\`\`\`excerpt m.py symbol=label trace=c.y
\`\`\`

Doubled: \`{calc} c.label(2 * c.n, 1, 'x')\`.
`,
};

let site, root;
test.beforeAll(async () => {
  test.setTimeout(120_000);
  site = new Site().write(files);
  kaisetsu("compile", site.folder);
  root = await site.build().serve({ headers: { "content-security-policy": policy } });
});
test.afterAll(() => site.remove());

for (const [where, url] of [
  ["under the manual's policy", () => `${root}a.html`],
  ["from file://", () => site.fileUrl("a.html")],
]) {
  test(`the output, the trace and the prose follow the controls ${where}`, async ({ page }) => {
    await openLive(page, url());
    const figure = calculator(page, "c");
    await figure.field("n").fill("50");
    await figure.field("word").selectOption("合計 😀");
    await expect(figure.output("y")).toHaveText("合計 😀 10.0");
    await expect(page.locator('[data-value-of="4"]')).toContainText("total = 10");
    await expect(page.locator("[data-calc-span]")).toHaveText("x 100.0");
    await figure.slider("rate").press("Home");
    await figure.slider("rate").press("ArrowRight");
    await expect(figure.output("y")).toHaveText("合計 😀 0.0");
  });
}

test("a value between two steps is refused, and an exception is shown at its line", async ({ page }) => {
  await openLive(page, `${root}a.html`);
  const figure = calculator(page, "c");
  await expect(figure.figure).toContainText("Recorded");
  await figure.field("n").fill("4.7");
  await expect(figure.message("n")).toHaveText("Must be in steps of 1. The nearest is 5.");
  await figure.field("n").fill("13");
  await expect(figure.figure.locator(".calc-problem")).toContainText("ValueError: <b>unlucky</b> (m.py:3)");
  await expect(page.locator('[data-value-of="3"]')).toContainText("unlucky");
  await expectAccessible(page);
});

test("a page loads only the answers near the reader's values", async ({ page }) => {
  const loaded = [];
  page.on("request", (request) => request.url().includes("/answers-") && loaded.push(request.url()));
  await openLive(page, `${root}a.html`);
  await calculator(page, "c").field("n").fill("4");
  await expect(page.locator('[data-value-of="4"]')).toContainText("total = 0.8");
  const before = loaded.length;
  expect(before).toBeLessThanOrEqual(4);
  await calculator(page, "c").field("n").fill("60");
  await expect(page.locator('[data-value-of="4"]')).toContainText("total = 12");
  expect(loaded.length).toBeGreaterThan(before);
});
