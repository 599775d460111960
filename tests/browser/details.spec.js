// Small things that a reader would notice: maths under the policy, images for one scheme, and where links land.

import { expect, policy, test } from "./harness/index.js";
import { field, links } from "./search-dialog.js";

const fence = (info, body = "") => `\`\`\`${info}\n${body}${body && "\n"}\`\`\`\n\n`;
const paragraphs = (word, size) => Array.from({ length: 60 }, (_, index) => `${word} ${index}. ${"text ".repeat(size)}\n\n`).join("");
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
let root;

test.beforeAll(async ({ buildSite }) => {
  const site = buildSite({
    "kaisetsu.toml": 'math = true\ntranslations = ["he"]\nsource_pages = true\n',
    "old.js": "twin();\na();\nb();\nc();\ngone(1);\ngone(2);\nd();\ne();\n",
    "new.js": "twin();\na();\nb();\nc();\nd();\ne();\ntwin();\n",
    "content/day.svg": SVG,
    "content/a.md": `# A\n\n$$\\begin{aligned} \\color{red} x &= 1 \\\\ long &= 2 \\end{aligned}$$\n\n![Day](day.svg#gh-light-mode-only) ![Night](day.svg#gh-dark-mode-only)\n\nUna colisión.\n`,
    "content/b.md": `# B\n\n## Long\n\n${paragraphs("Original", 30)}`,
    "content/he/b.md": `# B\n\n## Long\n\n${paragraphs("Translated", 90)}| א |\n|---|\n| -12.5 מטר |\n`,
    "content/c.md": `# C\n\n${fence("excerpt-diff context=1", "before old.js\nafter new.js")}${fence('js tab="First"', "one")}${fence('js tab="Zebra"', "striped")}`,
  });
  root = await site.serve({ headers: { "content-security-policy": policy } });
});

async function search(page, query) {
  await page.goto(root + "b.html");
  await page.locator(".search-open").click();
  await field(page).fill(query);
  await links(page).first().click();
}

test("maths keeps its columns and colours under the policy", async ({ page }) => {
  await page.goto(root + "a.html");
  await expect(page.locator("mtd").first()).toHaveCSS("text-align", /right/);
  await expect(page.locator("mi").first()).toHaveCSS("color", "rgb(255, 0, 0)");
});

test("of two images for light and dark, one shows", async ({ page }) => {
  await page.goto(root + "a.html");
  await expect(page.locator("main img:visible")).toHaveAttribute("alt", "Day");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await expect(page.locator("main img:visible")).toHaveAttribute("alt", "Night");
});

test("search ignores accents, and lands on what it showed", async ({ page }) => {
  await search(page, "colision");
  await expect(page.locator(".sought")).toHaveText("colisión");
  await search(page, "twin");
  await expect(page.locator("ins .sought")).toBeVisible();
  await search(page, "zebra");
  await expect(page.getByText("striped")).toBeVisible();
});

test("the language switch keeps the paragraph", async ({ page }) => {
  await page.goto(root + "b.html");
  await page.getByText("Original 41.").evaluate((it) => it.scrollIntoView({ behavior: "instant" }));
  await page.locator(".languages a", { hasText: "עברית" }).dispatchEvent("click");
  await expect(page.getByText("Translated 41.")).toBeInViewport();
});

test("a negative number in a right-to-left table has its sign on the left", async ({ page }) => {
  await page.goto(root + "he/b.html");
  const [sign, digit] = await page.locator("td").evaluate(({ firstChild: text }) =>
    [..."-1"].map((letter) => {
      const at = text.data.indexOf(letter);
      const range = new Range();
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return range.getBoundingClientRect().x;
    }),
  );
  expect(sign).toBeLessThan(digit);
});
