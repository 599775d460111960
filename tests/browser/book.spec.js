// An mdBook book in the browser: running and editing code, hidden lines, folding, and the book's own styles.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, expectAccessible, expectNoOverflow, test } from "./harness/index.js";

const fence = (words, ...lines) => ["```" + words, ...lines, "```", ""].join("\n");

const BOOK = {
  "book.toml": `
    [rust]
    edition = "2021"
    [output.html]
    additional-css = ["own.css"]
    additional-js = ["own.js"]
    fold = { enable = true }
    playground = { editable = true, line-numbers = true }`,
  "own.css": `
    .content .own { color: var(--fg); background: var(--quote-bg); margin-left: 3.2rem; }
    .navy .own { font-style: italic; }`,
  "own.js": `document.querySelector("code.panics")?.setAttribute("data-badge", path_to_root + "crab.svg");`,
  "src/SUMMARY.md": "- [A](a.md)\n- [B](x/b.md)\n  - [Inner](c.md)\n",
  "src/m.rs": "fn main() {\n    // ANCHOR: x\n    let a = 1;\n    // ANCHOR_END: x\n}\n",
  "src/a.md": [
    "# A",
    fence("rust", "#![feature(never_type)]", "# use tucked;", "let shown = 1;"),
    fence("rust,editable,edition2018", "# // Licence", "fn main() {", "    go();", "}"),
    fence("rust", "{{#rustdoc_include m.rs:x}}"),
    fence("rust,editable", "fn main() {", "{{#include m.rs:x}}", "}"),
    fence("rust,no_run", "loop {}"),
  ].join("\n"),
  "src/x/b.md": [
    '# B\n\n<p class="own">Own</p>\n<p class="hidden">Unseen</p>\n<p class="warning">Careful</p>',
    '<span class="right">Aside</span>\n\n| h |\n|--:|\n| cell |\n',
    fence("rust,panics", "x"),
  ].join("\n"),
  "src/c.md": "# C\n",
};

/** A stand-in for the playground. `answer` gives the status and body for the next request. */
const playground = { requests: [], answer: undefined, url: "" };
const server = createServer(async (request, response) => {
  const headers = { "access-control-allow-origin": "*", "access-control-allow-headers": "content-type" };
  if (request.method === "OPTIONS") return response.writeHead(204, headers).end();
  playground.requests.push({ path: request.url, ...(await json(request)) });
  response.writeHead(200, headers).end(playground.answer);
});
let url;

test.beforeAll(async ({ buildSite }) => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  playground.url = `http://127.0.0.1:${server.address().port}`;
  url = await buildSite({ ...BOOK, "kaisetsu.toml": `playground_url = "${playground.url}"` }).serve();
});

test.afterAll(() => server.close().closeAllConnections());

test.beforeEach(async ({ context }) => {
  Object.assign(playground, { requests: [], answer: JSON.stringify({ result: "<b>Hello</b>\n", error: null }) });
  await context.route(({ hostname }) => hostname !== "127.0.0.1", (route) => route.abort());
});

const block = (page, index) => page.locator(".prose > :is(.copyable, .excerpt)").nth(index);

async function run(frame) {
  await expect(frame.locator("pre")).toHaveAttribute("data-run", playground.url);
  await frame.getByRole("button", { name: "Run this code" }).click();
}

test("Run sends the whole program, and only when it is pressed", async ({ page }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${url}a.html`, { waitUntil: "networkidle" });
  expect(asked.filter((address) => !address.startsWith(url))).toEqual([]);
  await expect(block(page, 4).getByRole("button", { name: "Run this code" })).toHaveCount(0);

  for (const index of [0, 2]) {
    await run(block(page, index));
    await expect(block(page, index).locator("output")).toHaveText("<b>Hello</b>");
  }
  const common = { path: "/evaluate.json", optimize: "0", edition: "2021" };
  const wrapped = "#![allow(unused)]\n#![feature(never_type)]\nfn main() {\nuse tucked;\nlet shown = 1;\n}";
  expect(playground.requests).toEqual([
    { ...common, version: "nightly", code: wrapped },
    { ...common, version: "stable", code: "fn main() {\n    let a = 1;\n}\n" },
  ]);
  await expectAccessible(page);
});

test("a run without output or without an answer says so", async ({ page }) => {
  await page.goto(`${url}a.html`);
  for (const [answer, text] of [
    ['{"result": ""}', "No output"],
    ["<html>", "The playground gave no answer. Try again."],
  ]) {
    playground.answer = answer;
    await run(block(page, 0));
    await expect(block(page, 0).locator("output")).toHaveText(text);
  }
});

test("an editable block runs what the reader typed, and can be put back", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${url}a.html`);
  const [frame, field] = [block(page, 1), block(page, 1).getByRole("textbox")];
  await expect(frame.locator("pre")).toHaveAttribute("data-run", playground.url);
  await field.focus();
  for (const key of ["Control+Home", "ArrowDown", "End", "Enter"]) await field.press(key);
  await field.pressSequentially("stop();");
  await field.press("Control+Enter");
  await expect(frame.locator("output")).toHaveText("<b>Hello</b>");
  const code = "// Licence\nfn main() {\n    go();\n    stop();\n}\n";
  expect(playground.requests).toMatchObject([{ edition: "2018", code }]);
  await expectNoOverflow(page);

  await frame.getByRole("button", { name: "Undo changes" }).click();
  await expect(field).toHaveValue("fn main() {\n    go();\n}");
  await expect(frame.locator("pre")).not.toContainText("stop");
  await expect(block(page, 3).getByRole("textbox")).toHaveValue("fn main() {\n    let a = 1;\n}");
});

test("a button shows the hidden lines, and copying takes what is shown", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${url}a.html`);
  const copied = async (frame) => {
    await frame.locator(".copy").click();
    await expect(frame.locator(".copy")).toHaveText("Copied");
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await expect(page.getByText("tucked")).toBeHidden();
  expect(await copied(block(page, 0))).toBe("#![feature(never_type)]\nlet shown = 1;");
  expect(await copied(block(page, 3))).toBe("fn main() {\n    let a = 1;\n}");
  for (const index of [0, 2]) await block(page, index).getByRole("button", { name: "Show hidden lines" }).click();
  await expect(page.getByText("tucked")).toBeVisible();
  expect(await copied(block(page, 2))).toBe("fn main() {\n    let a = 1;\n}");
  await expectAccessible(page);
});

test("the book's own styles and scripts find mdBook's variables and classes", async ({ page }) => {
  await page.goto(`${url}x/b.html`);
  const own = page.getByText("Own");
  await expect(own).toHaveCSS("margin-left", "32px");
  await expect(own).not.toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await expect(own).toHaveCSS("font-style", "normal");
  await page.locator("button.scheme").click();
  await expect(own).toHaveCSS("font-style", "italic");
  await expect(page.getByText("Unseen")).toBeHidden();
  await expect(page.getByText("Careful")).toHaveCSS("border-left-width", "3px");
  await expect(page.getByText("Aside")).toHaveCSS("float", "right");
  await expect(page.getByText("cell")).toHaveCSS("float", "none");
  await expect(page.locator("code.panics")).toHaveAttribute("data-badge", "../crab.svg");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the contents fold and unfold", async ({ page }) => {
    await page.goto(`${url}a.html`);
    const inner = page.locator(".sidebar").getByText("Inner");
    await expect(inner).toBeHidden();
    await page.locator(".sidebar summary").press("Enter");
    await inner.click();
    await expect(page.locator("h1")).toHaveText("C");
    await expect(inner).toBeVisible();
  });
});
