// Tabs, diagrams, file trees, and what Copy takes from a session or a diff.

import { test, expect, expectAccessible, expectNoOverflow } from "./harness/index.js";

const fence = (line, body = "") => `\`\`\`${line}\n${body}${body && "\n"}\`\`\`\n\n`;
const group = (name) => ["Rust", "Go", "C"].map((tab) => fence(`text tab=${tab}`, `${name} in ${tab}`)).join("");
const WIDE_CHART = `flowchart LR
  A[コールバックを受け取る] --> B[Measure the refresh] --> C[Update the world] --> D[Draw]
  style B fill:#000,stroke:#000
  click D "symbol:g.js#frame"`;
let root;

test.beforeAll(async ({ buildSite }) => {
  const site = buildSite({
    "g.js": "function frame() {}\nskipped();\nlast();\n",
    "content/a.md": `# A\n\n${group("first")}Between.\n\n${group("second")}`,
    "content/b.md": `# B\n\n[\`frame\`]\n\n${fence("text tab=Rust", "plain")}${fence("excerpt g.js lines=1,3 tab=Code")}${fence("text tab=Go", "quokka")}`,
    "content/c.md": `# C\n\n${fence("mermaid", WIDE_CHART)}${fence("excerpt-tree", "- `g.js`: The loop.\n- `content/a.md`\n- `content/b.md`: Tabs.")}`,
    "content/d.md": `# D\n\n${fence("console", "$ cc \\\n  a.c\n> warning\n$ cat <<END\n> x\n> END\nx\n$ ls")}${fence("diff", "--- a/f\n+++ b/f\n@@ -1 +1 @@\n keep\n-old\n+new\n@@ -9 +9 @@\n+far")}${fence("excerpt g.js lines=1,3")}`,
  });
  root = await site.serve({ headers: { "content-security-policy": "default-src 'self'" } });
});

const selected = (page) => page.getByRole("tab", { selected: true });

test("the keyboard moves among tabs, and the choice carries to other groups and pages", async ({ page }) => {
  await page.goto(root + "a.html");
  await selected(page).first().focus();
  for (const [key, label] of [["ArrowLeft", "C"], ["ArrowRight", "Rust"], ["End", "C"], ["Home", "Rust"], ["ArrowRight", "Go"]]) {
    await page.keyboard.press(key);
    await expect(selected(page)).toHaveText([label, label]);
    await expect(selected(page).first()).toBeFocused();
  }
  await expect(page.getByText("second in Go")).toBeVisible();
  await expect(page.getByText("second in Rust")).toBeHidden();
  await page.keyboard.press("Tab");
  await expect(page.locator("pre", { hasText: "first in Go" })).toBeFocused();
  await expectAccessible(page);
  await page.goto(root + "b.html");
  await expect(selected(page)).toHaveText("Go");
});

test("a link and a search result open the tab that they point into", async ({ page }) => {
  await page.goto(root + "b.html#excerpt.1");
  await expect(selected(page)).toHaveText("Code");
  await page.getByRole("tab", { name: "Rust" }).click();
  await page.getByRole("link", { name: "frame" }).click();
  await expect(selected(page)).toHaveText("Code");

  await page.goto(root + "a.html");
  await page.keyboard.press("/");
  await page.getByRole("combobox").or(page.getByRole("searchbox")).fill("quokka");
  await page.locator("[data-search-results] a").first().click();
  await expect(page.locator("pre", { hasText: "quokka" })).toBeVisible();
});

test("all tabs show under their labels in print and without JavaScript", async ({ page, browser }) => {
  await page.goto(root + "a.html");
  await page.emulateMedia({ media: "print" });
  const plain = await browser.newPage({ javaScriptEnabled: false });
  await plain.goto(root + "a.html");
  for (const each of [page, plain]) {
    await expect(each.locator(".tab-label:visible")).toHaveCount(6);
    await expect(each.locator(".tab pre:visible")).toHaveCount(6);
  }
  await plain.close();
});

for (const colorScheme of ["light", "dark"]) {
  test(`a diagram's labels fit their boxes and stay legible on a phone, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 640 });
    await page.goto(root + "c.html");
    const labels = await page.locator(".diagram text").evaluateAll((texts) =>
      texts.map((text) => ({
        room: text.previousElementSibling.getBBox().width - text.getBBox().width,
        size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
        fill: getComputedStyle(text).fill,
      })),
    );
    expect(labels).toHaveLength(4);
    expect(labels.filter(({ room, size }) => room < 8 || size < 11)).toEqual([]);
    expect(labels[1].fill).toBe(await page.locator("main").evaluate((main) => getComputedStyle(main).color));
    await expectNoOverflow(page);
    await expectAccessible(page);
    await page.locator(".diagram").getByRole("link", { name: "Draw" }).click();
    await expect(selected(page)).toHaveText("Code");
  });
}

test("Copy takes a session's commands, a diff's new text, and a blank line for a gap", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(root + "d.html");
  const expected = ["cc \\\n  a.c\ncat <<END\nx\nEND\nls", "keep\nnew\n\nfar", "function frame() {}\n\nlast();"];
  for (const [index, text] of expected.entries()) {
    await page.locator("button.copy").nth(index).click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  }
});
