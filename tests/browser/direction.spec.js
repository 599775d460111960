// A Hebrew edition with no words of its own: what runs right to left, and what must not.

import { test, expect, expectNoOverflow } from "./harness/index.js";

const CALCULATOR = '```calc\n[inputs]\nx = { value = -5, min = -9, max = 9 }\n[outputs]\ny = "x"\n```\n';
let root;

test.beforeAll(async ({ buildSite }) => {
  const chapter = (word) => `# ${word}\n\n${word} \`i++\` ${word} \`retry()\` \`{calc} -7\`.\n\n> [!NOTE]\n> ${word}\n\n${CALCULATOR}`;
  root = await buildSite({
    "kaisetsu.toml": 'title = "Case"\ntranslations = ["he"]\n',
    "content/a.md": chapter("Hello"),
    "content/he/a.md": chapter("שלום"),
    "content/b.md": "# Why C++?\n\n## And C#?\n\nBecause!\n",
  }).serve();
});

/** An element's characters as they stand on the screen, from left to right. */
function leftToRight(locator) {
  return locator.evaluate((element) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const seen = [];
    while (walker.nextNode()) {
      [...walker.currentNode.data].forEach((character, index) => {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + 1);
        const { left, width } = range.getBoundingClientRect();
        if (width > 0) seen.push({ character, left });
      });
    }
    return seen.sort((a, b) => a.left - b.left).map(({ character }) => character).join("");
  });
}

test("code and numbers keep their order in Hebrew, and an alert's bar is on the right", async ({ page }) => {
  await page.goto(root + "he/a.html");
  expect(await leftToRight(page.locator(".prose > p"))).toBe(".-7 retry() םולש i++ םולש");
  expect(await leftToRight(page.locator("output"))).toMatch(/^[-−]5$/);
  await expect(page.locator('input[name="x"]')).toHaveCSS("direction", "ltr");
  await expect(page.locator(".alert")).toHaveCSS("border-right-width", "3px");
  await page.setViewportSize({ width: 360, height: 640 });
  await expectNoOverflow(page);
});

test("an untranslated chapter, its titles and the interface's English run left to right", async ({ page }) => {
  await page.goto(root + "he/b.html");
  expect(await leftToRight(page.locator(".prose p"))).toBe("Because!");
  expect(await leftToRight(page.locator('[aria-current="page"]'))).toContain("Why C++?");
  expect(await leftToRight(page.locator(".outline a"))).toBe("And C#?");
  await page.keyboard.press("/");
  expect(await leftToRight(page.locator(".search-status"))).toMatch(/^Part of .* open\.$/);
  await page.keyboard.type("because");
  expect(await leftToRight(page.locator(".search-snippet").first())).toBe("Because!");
});
