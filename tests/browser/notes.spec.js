// Excerpts in a browser: where notes stand, what lights up, what is copied, and source pages.

import { test, expect, expectAccessible } from "./harness/index.js";
import { THEME_SITE } from "./theme-site.js";

const WIDE = { width: 1280, height: 720 };
const PHONE = { width: 360, height: 640 };
let root;

test.use({ viewport: WIDE });
test.beforeAll(async ({ buildSite }) => {
  root = await buildSite(THEME_SITE).serve();
});

const note = (page, text) => page.locator(".note", { hasText: text });
const line = (page, number) => page.locator(`[data-line="${number}"]`).first();
const numbers = (page, state) =>
  page.locator(`[data-line].${state}`).evaluateAll((lines) => lines.map((it) => Number(it.dataset.line)));

async function expectUnderTheCode(page) {
  const code = await page.locator("pre").first().boundingBox();
  expect((await note(page, "first").boundingBox()).y).toBeGreaterThanOrEqual(code.y + code.height);
}

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("notes stand beside their lines, and one that is pushed down moves no other", async ({ page }) => {
    await page.goto(root + "a.html");
    const code = await page.locator("pre").first().boundingBox();
    for (const [text, number] of Object.entries({ first: 1, "Three lines": 20, "Far below": 69 })) {
      const box = await note(page, text).boundingBox();
      expect(box.x).toBeGreaterThanOrEqual(code.x + code.width);
      expect(Math.abs(box.y - (await line(page, number).boundingBox()).y)).toBeLessThan(6);
    }
    const [first, pushed] = [await note(page, "first").boundingBox(), await note(page, "Pushed").boundingBox()];
    expect(pushed.y).toBeCloseTo(first.y + first.height, 0);
  });

  test("notes stand under the code in print and on a phone", async ({ page }) => {
    await page.goto(root + "a.html");
    await page.emulateMedia({ media: "print" });
    await expectUnderTheCode(page);
    await page.emulateMedia({ media: "screen" });
    await page.setViewportSize(PHONE);
    await expectUnderTheCode(page);
  });

  test("a link to a range reaches its first line", async ({ page }) => {
    await page.goto(root + "a.html");
    await page.getByRole("link", { name: "View source" }).first().click();
    await expect(page.locator('[data-line="1"] :target')).toBeAttached();
  });
});

test("pointing at or focusing a note lights its lines, and the reverse", async ({ page }) => {
  await page.goto(root + "a.html");
  for (const action of ["hover", "focus"]) {
    await note(page, "Three lines")[action]();
    expect(await numbers(page, "lit")).toEqual([20, 21, 22]);
    await line(page, 1)[action]();
    await expect(page.locator(".note.lit")).toHaveText(/first/);
    await page.mouse.move(0, 0);
  }
  await page.getByRole("link", { name: "Case" }).focus();
  await expect(page.locator(".lit")).toHaveCount(0);
});

test("a reader on a phone steps note by note, with the lines and the note both in sight", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto(root + "a.html");
  await page.getByRole("button", { name: "Step through notes" }).click();
  // A phone has no pointer that could come to rest on a note, and light it.
  await page.mouse.move(0, 0);
  for (const lit of [[1], [2], [20, 21, 22], [69]]) {
    expect(await numbers(page, "lit")).toEqual(lit);
    await expect(line(page, lit[0])).toBeInViewport();
    await expect(page.locator(".stepper-note")).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".stepper")).toContainText("Far below.");
  await expect(page.locator(".stepper")).toContainText("4 / 4");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.locator(".stepper, .lit")).toHaveCount(0);
});

test("a tab is four columns wide, whatever the width of the line numbers", async ({ page, buildSite }) => {
  const site = buildSite({ "t.js": "\t1;\n    1;\n0;\n", "content/a.md": "```excerpt t.js\n```\n" });
  await page.goto(site.fileUrl("a.html"));
  const [tab, spaces] = [await line(page, 1).locator(".n").boundingBox(), await line(page, 2).locator(".n").boundingBox()];
  expect(tab.x).toBeCloseTo(spaces.x, 0);
});

test("the copy button copies the code alone", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(root + "a.html");
  const copied = [];
  for (const button of await page.locator(".copy").all()) {
    await button.click();
    await expect(button).toHaveText("Copied");
    copied.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  const source = THEME_SITE["clock.js"].split("\n");
  expect(copied).toEqual([
    [...source.slice(0, 3), "", ...source.slice(9, 70)].join("\n"),
    "same();\nfresh();",
    "const a = 1;\nconst b = `two`; // Marked.",
    "echo plain",
  ]);
});

test("a source page marks and shows the lines that its URL names", async ({ page }) => {
  for (const [fragment, marked] of Object.entries({
    "L60-L62": [60, 61, 62],
    L5: [5],
    "L50-L51,L70": [50, 51, 70],
    "L3-2": [2, 3],
    "L73-L99999999999": [73],
  })) {
    await page.goto(`${root}source/clock.js.html#${fragment}`);
    await expect.poll(() => numbers(page, "marked")).toEqual(marked);
    await expect(line(page, marked[0])).toBeInViewport();
  }
});

test("clicks on line numbers make a link", async ({ page }) => {
  await page.goto(root + "source/clock.js.html");
  const position = { x: 10, y: 10 };
  await line(page, 4).click({ position });
  await line(page, 6).click({ position, modifiers: ["Shift"] });
  await line(page, 9).click({ position, modifiers: ["ControlOrMeta"] });
  await line(page, 12).click();
  await expect(page).toHaveURL(/#L4-L6,L9$/);
  expect(await numbers(page, "marked")).toEqual([4, 5, 6, 9]);
});

test("the margin of a source page lights its lines and leads back to the section", async ({ page }) => {
  await page.goto(root + "source/clock.js.html");
  const link = page.locator(".margin a").first();
  await link.focus();
  expect(await numbers(page, "lit")).toEqual([1, 2, 3]);
  await link.click();
  await expect(page).toHaveURL(root + "a.html#notes");
});

test("a link into a source of 10,000 lines lands on its lines", async ({ page, buildSite }) => {
  const site = buildSite({
    "kaisetsu.toml": "source_pages = true\n",
    "long.js": `step(); // ${"wraps ".repeat(30)}\n`.repeat(10_000),
    "content/a.md": "```excerpt long.js lines=9001-9003\n```\n",
  });
  for (const first of [9001, 5000, 3001]) {
    await page.goto("about:blank");
    await page.goto(site.fileUrl(`source/long.js.html#L${first}-L${first + 2}`));
    await expect(line(page, first)).toBeInViewport();
  }
});
