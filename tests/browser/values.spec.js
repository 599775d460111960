// Figures whose inputs and results are texts, lists and exact integers.

import { calculator, openLive } from "./harness/calculators.js";
import { expect, expectAccessible, expectNoOverflow, policy, test } from "./harness/index.js";

const CODE = `export function shout(word) {
  if (word === "") throw new RangeError("<b>nothing</b> to shout");
  return word === "quiet" ? undefined : word.toUpperCase();
}
export const sorted = (items) => [...items].sort((a, b) => a - b);
export const next = (n) => ({ 2: BigInt(n) + 1n, 1: -BigInt(n) });
`;
const CHAPTER = `# A

\`\`\`calc id=c
[code]
shout = { file = "a.js", symbol = "shout" }
sorted = { file = "a.js", symbol = "sorted" }
next = { file = "a.js", symbol = "next" }
[inputs]
word = { text = "kitten" }
items = { list = [5, 1, 4] }
n = 9007199254740993
[outputs]
loud = "shout(word)"
order = "sorted(items)"
after = "next(n)"
[[preset]]
label = "Empty"
set = { items = [], word = "a, b" }
\`\`\`

Say \`{calc} c.loud\`.
`;
const DATA = `# B

\`\`\`calc id=d
[data]
bench = "bench.csv"
[inputs]
kind = { text = "u8", choices = ["u8", "u63"] }
[outputs]
ns = "bench[kind].ns"
[[plot]]
points = "bench"
x = "row.name"
y = [{ formula = "row.ns", style = "bars" }]
\`\`\`
`;

let root;
test.beforeAll(async ({ buildSite }) => {
  const site = buildSite({ "a.js": CODE, "content/a.md": CHAPTER, "content/b.md": DATA, "bench.csv": "name,ns\nu8,1.5\nu63,7.25\n" });
  root = await site.serve({ headers: { "content-security-policy": policy } });
});

test("what is typed, or comes in a link, stays text", async ({ page }) => {
  await openLive(page, `${root}a.html?c.word=${encodeURIComponent("<img src=x>")}&c.items=3+2`);
  const figure = calculator(page, "c");
  await expect(figure.output("loud")).toHaveText("<IMG SRC=X>");
  await expect(page.locator("[data-calc-span]")).toHaveText("<IMG SRC=X>");
  await expect(figure.output("order")).toHaveText("[2, 3]");
  await expect(page.locator("main img")).toHaveCount(0);
  await figure.field("word").fill("");
  await expect(page.locator(".calc-problem")).toContainText("RangeError: <b>nothing</b> to shout");
  await figure.field("word").fill("quiet");
  await expect(figure.output("loud")).toHaveText("");
  await page.getByRole("button", { name: "Empty" }).click();
  await expect(figure.output("order")).toHaveText("[]");
  await figure.field("word").fill("long".repeat(100));
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await expectNoOverflow(page);
});

test("a whole number keeps its digits on the way to code and back", async ({ page }) => {
  await openLive(page, `${root}a.html`);
  const figure = calculator(page, "c");
  await figure.field("n").fill("18446744073709551613");
  await expect(figure.output("after")).toHaveText("{1: -18446744073709551613, 2: 18446744073709551614}");
});

test("an input method is neither interrupted nor scolded", async ({ page }) => {
  await openLive(page, `${root}a.html`);
  const [figure, session] = [calculator(page, "c"), await page.context().newCDPSession(page)];
  await figure.field("items").fill("9, ");
  await session.send("Input.imeSetComposition", { text: "さん", selectionStart: 2, selectionEnd: 2 });
  await expect(figure.field("items")).toHaveValue("9, さん");
  await expect(figure.field("items")).toHaveAttribute("aria-invalid", "false");
  await session.send("Input.insertText", { text: "３、２" });
  await expect(figure.output("order")).toHaveText("[2, 3, 9]");
  await figure.field("items").fill("9, x");
  await expect(page.locator(".calc-message:not(:empty)")).toContainText('"x" is not a number');
});

test("a choice picks a row of data, and the chart is read by name", async ({ page }) => {
  await openLive(page, `${root}b.html`);
  const figure = calculator(page, "d");
  await figure.field("kind").selectOption("u63");
  await expect(figure.output("ns")).toHaveText("7.25");
  await page.locator(".calc-area").press("End");
  await expect(page.locator(".calc-readout")).toContainText("u63");
});
