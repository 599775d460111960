// The search dialog, as a reader meets it.

import { expect, expectAccessible, expectNoOverflow, test } from "./harness/index.js";
import { field, links, search } from "./search-dialog.js";

const FILES = {
  "kaisetsu.toml": 'title = "Case"\ntranslations = ["ja"]\n',
  "clock.js": "function ensureLoop() {\n  requestAnimationFrame(tick);\n}\nconst unquoted = 1;\n",
  "content/a.md": `# Game loop

The clock is un**break**able, and a pause stops it.[^why]

## Scheduling

\`\`\`excerpt clock.js lines=1-3
- \`requestAnimationFrame\`: Asks for one callback.
\`\`\`

## Fences

\`\`\`html
<img src=x onerror="throw 1">
\`\`\`

<details><summary>Straße</summary><a href="b.md">Raw</a> markup</details>

[^why]: Batteries last longer.
`,
  "content/b.md": "# Returning\n\nOne pause, and a pause again.\n\n## After a pause\n\nThe clock resumes.\n",
  "content/c/d #1.md": "# Pause\n\nNothing moves.\n",
  "content/ja/a.md":
    "# ゲームループ\n\n毎秒６０ＦＰＳで動く。\n\n## 固定時間刻み\n\n敵は**フレームレート**に\n関係なく進む。ﾃﾞｰﾀは残る。\n",
  "content/ja/b.md": "# 復帰\n\nタブに戻る。\n",
  "content/ja/c/d #1.md": "# 停止\n\n何も動かない。\n",
};

let site;
let root;
test.beforeAll(async ({ buildSite }) => {
  // The two languages differ on purpose, which `--strict` would refuse.
  site = buildSite(FILES, []);
  root = await site.serve({ headers: { "content-security-policy": "default-src 'self'" } });
});

async function openOn(page, url) {
  await page.goto(url);
  await page.keyboard.press("/");
  await expect(field(page)).toBeFocused();
}

/** Each case is a query, the one result's URL and what it marks. */
async function expectFinds(page, cases) {
  for (const [query, url, marks] of cases) {
    expect(await search(page, query), query).toEqual([root + encodeURI(url)]);
    expect(await links(page).locator("mark").allTextContents(), query).toEqual(marks);
  }
}

test("finds parts of words in prose, excerpts, notes, fences, raw HTML and footnotes", async ({ page }) => {
  await openOn(page, `${root}b.html`);
  await expectFinds(page, [
    ["nbreaka", "a.html", ["nbreaka"]],
    ["animationframe", "a.html#scheduling", ["AnimationFrame"]],
    ["ＣＡＬＬＢＡＣＫ", "a.html#scheduling", ["callback"]],
    ["onerror", "a.html#fences", ["onerror"]],
    ["STRASSE", "a.html#fences", ["Straße"]],
    ["markup raw", "a.html#fences", ["Raw", "markup"]],
    ["returning resumes", "b.html#after-a-pause", ["Returning", "resumes"]],
  ]);
  for (const absent of ["unquoted", "href", "敵", "batteries resumes"]) {
    expect(await search(page, absent), absent).toEqual([]);
    await expect(page.getByRole("dialog").getByRole("status")).toHaveText("No results");
  }
  await search(page, "batteries");
  await links(page).click();
  await expect(page.locator(":target")).toContainText("Batteries last longer.");
});

test("finds Japanese inside compounds, in any width and by one character", async ({ page }) => {
  await openOn(page, `${root}ja/b.html`);
  await expectFinds(page, [
    ["時間", "ja/a.html#固定時間刻み", ["時間"]],
    ["敵", "ja/a.html#固定時間刻み", ["敵"]],
    ["ﾚｰﾄに関係", "ja/a.html#固定時間刻み", ["レートに関係"]],
    ["データ", "ja/a.html#固定時間刻み", ["ﾃﾞｰﾀ"]],
    ["60fps\u3000動く", "ja/a.html", ["６０ＦＰＳ", "動く"]],
  ]);
  expect(await search(page, "clock")).toEqual([]);
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("見つかりませんでした");
});

test("ranks a title over a heading over repeats over a mention", async ({ page }) => {
  await openOn(page, `${root}a.html`);
  const order = ["c/d%20%231.html", "b.html#after-a-pause", "b.html", "a.html"];
  expect(await search(page, "pause")).toEqual(order.map((url) => root + url));
});

test("a snippet marks where maths was, and leads up to a late match", async ({ page, buildSite }) => {
  const long = `${"Filler words come first. ".repeat(12)}Here is the run-up, which is rather a long one, to the finale.`;
  const chapter = `# A\n\nThe rate is $R / N$, evenly.\n\n${long}\n\n## Formula\n\n$$x = 1$$\n\nIt is short.\n`;
  const maths = buildSite({ "kaisetsu.toml": 'title = "Case"\nmath = true\n', "content/a.md": chapter });
  await openOn(page, maths.fileUrl("a.html"));
  const snippets = { evenly: "The rate is …, evenly.", finale: /^….+Here is the run-up.+finale\.$/, formula: "It is short." };
  for (const [query, snippet] of Object.entries(snippets)) {
    await search(page, query);
    await expect(links(page).locator(".search-snippet")).toHaveText(snippet);
  }
});

test("queries and quoted code stay text", async ({ page }) => {
  await openOn(page, `${root}a.html`);
  await search(page, '<img src=x onerror="throw');
  await expect(links(page)).toContainText('<img src=x onerror="throw 1">');
  await expect(page.getByRole("dialog").locator("img")).toHaveCount(0);
  for (const query of [".*", "\\", "[", "__proto__", "\ud83d"]) expect(await search(page, query)).toEqual([]);
});

test("the keyboard chooses a result, returns to the query and closes the dialog", async ({ page }) => {
  await openOn(page, `${root}b.html`);
  await page.keyboard.type("paus");
  await page.keyboard.press("ArrowUp");
  await expect(links(page).last()).toBeFocused();
  await page.keyboard.type("e");
  await expect(field(page)).toHaveValue("pause");
  await page.keyboard.press("Escape");
  await expect(field(page)).toBeHidden();

  await page.keyboard.press("/");
  await page.keyboard.press("ArrowDown");
  await expect(links(page).first()).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${root}b.html#after-a-pause`);
  await expect(field(page)).toBeHidden();
});

test("a slash right after Escape opens the dialog again", async ({ page }) => {
  await openOn(page, `${root}b.html`);
  // Both in one task, since the closed dialog's field keeps the focus only until the next frame.
  await page.evaluate(() => {
    for (const key of ["Escape", "/"]) {
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    }
  });
  await expect(field(page)).toBeVisible();
  await expect(field(page)).toBeFocused();
});

test("Enter right after typing opens the best result, also from file://", async ({ page }) => {
  await openOn(page, site.fileUrl("c/d%20%231.html"));
  await page.keyboard.type("ensureloop");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(site.fileUrl("a.html#scheduling"));
});

test("a slash typed into a field stays there", async ({ page }) => {
  await page.goto(`${root}a.html`);
  await page.locator("main").evaluate((main) => main.append(document.createElement("textarea")));
  await page.locator("textarea").pressSequentially("1/2");
  await expect(page.locator("textarea")).toHaveValue("1/2");
  await expect(field(page)).toBeHidden();
});

test("keys pressed during IME composition do nothing", async ({ page, context }) => {
  await openOn(page, `${root}ja/b.html`);
  const before = await search(page, "動");
  const devtools = await context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "か", selectionStart: 1, selectionEnd: 1 });
  for (const [key, windowsVirtualKeyCode] of [
    ["ArrowDown", 40],
    ["Enter", 13],
    ["Escape", 27],
  ]) {
    await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode });
  }
  // As Safari reports the key that confirms a composition.
  await field(page).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await page.waitForTimeout(300);
  await expect(field(page)).toBeFocused();
  await expect(links(page)).toHaveCount(before.length);

  await devtools.send("Input.insertText", { text: "かない" });
  await expect(links(page).locator("mark")).toHaveText(["動かない"]);
  await expect(page).toHaveURL(`${root}ja/b.html`);
});

test("the index loads on first use, and for the page's language alone", async ({ page }) => {
  const requests = [];
  page.on("request", (request) => request.url().includes("search-index") && requests.push(request.url()));
  await page.goto(`${root}ja/a.html`, { waitUntil: "networkidle" });
  expect(requests).toEqual([]);
  await page.getByRole("button", { name: "検索" }).click();
  expect(await search(page, "タブ")).toHaveLength(1);
  expect(requests.filter((url) => !url.startsWith(`${root}ja/search-index/`))).toEqual([]);
});

test("a failed download is told, and the next query tries again", async ({ page, pageErrors }) => {
  await openOn(page, `${root}a.html`);
  await page.route(/search-index\/[0-9a-f]+\.js/, (route) => route.abort(), { times: 1 });
  await field(page).fill("res");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("could not be loaded");
  expect(await search(page, "resumes")).toHaveLength(1);
  expect(pageErrors.splice(0)).toHaveLength(1);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the dialog is accessible and fits a phone in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    await page.goto(`${root}a.html`);
    const button = page.getByRole("button", { name: "Search" });
    await button.click();
    await search(page, "clock");
    await expectAccessible(page);
    await expectNoOverflow(page);
    await page.getByRole("button", { name: "Close" }).click();
    await expect(button).toBeFocused();
  });
}

test.describe("with JavaScript off", () => {
  test.use({ javaScriptEnabled: false });

  test("there is no search to see", async ({ page }) => {
    await page.goto(`${root}a.html`);
    await expect(page.locator(".search-open, .search-dialog")).toHaveCount(2);
    await expect(page.locator(".search-open:visible, .search-dialog:visible")).toHaveCount(0);
  });
});
