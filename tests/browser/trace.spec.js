// Stepping through a trace, and its pictures. The pages are those of the manual's gallery.

import { calculator, openLive } from "./harness/calculators.js";
import { expect, expectAccessible, expectNoOverflow, policy, test } from "./harness/index.js";
import { gallerySite } from "./harness/gallery.js";

const far = gallerySite["content/edit-distance.md"].replace("\n", `\n${"\nText.\n".repeat(60)}`);

let root;
test.beforeAll(async ({ buildSite }) => {
  root = await buildSite({ ...gallerySite, "content/far.md": far }).serve({ headers: { "content-security-policy": policy } });
});

const valueOf = (page, line) => page.locator(`[data-value-of="${line}"]`);
const slider = (page) => page.locator("[data-stepper] input");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const pointers = (page) => page.locator("[data-pointer]").evaluateAll((all) => all.map((it) => `${it.dataset.pointer} ${it.closest("[data-cell]").dataset.cell}`));

async function open(page, name) {
  await openLive(page, `${root}${name}.html`);
  await slider(page).focus();
  await expect(slider(page)).toHaveAttribute("aria-valuetext", /Whole call/);
}

test("the steps follow the order of time, and the pointers follow them", async ({ page }) => {
  await open(page, "binary-search");
  await expect(valueOf(page, 7)).toHaveText("true, false");
  const lines = [];
  for (let step = 0; step < 16; step++) {
    await slider(page).press("ArrowRight");
    lines.push(Number(await page.locator("[data-current]").getAttribute("data-line")));
  }
  expect(lines).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 4, 5, 6, 7, 10, 4, 5, 6]);
  await press(page, "Previous turn");
  expect(await pointers(page)).toEqual(["low 5", "high 6", "mid 7"]);
  await expect(page.locator('[data-line="8"]')).toHaveAttribute("data-idle");
  await slider(page).press("PageDown");
  await expect(slider(page)).toHaveAttribute("aria-valuetext", "Step 8 of 16 · Turn 1 of 3");
  await expectAccessible(page);
});

test("the trace follows what the reader types, which stays text", async ({ page }) => {
  await open(page, "tokenizer");
  await calculator(page, "t").field("source").fill("<b>&");
  await expect(page.locator('[data-watch="text"] [data-cell]')).toHaveText(["<", "b", ">", "&"]);
  await expect(page.locator('[data-watch="text"]')).toHaveAttribute("aria-label", /text = "<b>&"/);
});

test("a grid marks the cell that the step wrote", async ({ page }) => {
  await open(page, "edit-distance");
  await press(page, "Next turn");
  await expect(page.locator(".trace-fresh")).toHaveAttribute("data-cell", "1,1");
  expect(await pointers(page)).toEqual(["i 1,1", "j 1,1"]);
});

test("a call is named, and can be stepped over", async ({ page }) => {
  await open(page, "recursion");
  await slider(page).fill("4");
  await expect(page.locator(".trace-context")).toContainText("› insert(null, 5)");
  await expect(page.locator("[data-waiting]")).toContainText("root = insert");
  await press(page, "Previous step");
  await press(page, "Forward over a call");
  await expect(page.locator("[data-current]")).toContainText("root = insert");
});

test("playing goes on by itself, and gives way to the reader", async ({ page }) => {
  await open(page, "edit-distance");
  await press(page, "Play");
  await expect.poll(async () => Number(await slider(page).inputValue())).toBeGreaterThan(2);
  await page.mouse.wheel(0, 20);
  await expect(page.getByRole("button", { name: "Play" })).toHaveAttribute("aria-pressed", "false");
});

test("no value is clipped, and an abridged one opens by keyboard", async ({ page }) => {
  await open(page, "edit-distance");
  for (const width of [1920, 800, 360]) {
    await page.setViewportSize({ width, height: 800 });
    const countClipped = (all) => all.filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight).length;
    expect(await page.locator("[data-value-of]").evaluateAll(countClipped)).toBe(0);
    await expectNoOverflow(page);
  }
  await expect(valueOf(page, 9)).not.toContainText("d[3][3]");
  await valueOf(page, 9).press("Enter");
  await expect(valueOf(page, 9)).toContainText("d[3][3] = 1");
});

test("on a phone the current line, the picture and the slider are in sight together", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, "tokenizer");
  for (const step of ["1", "9", "30", await slider(page).getAttribute("max"), "2"]) {
    await slider(page).fill(step);
    for (const part of [slider(page), page.locator('[data-watch="text"]')]) await expect(part).toBeInViewport({ ratio: 0.9 });
    const isOnTop = (line) => document.elementFromPoint(20, line.getBoundingClientRect().top + 8) === line;
    expect(await page.locator("[data-current]").evaluate(isOnTop), `step ${step}`).toBe(true);
  }
});

test("a trace far down the page loads when it is first used, and loses no press", async ({ page }) => {
  await openLive(page, `${root}far.html`);
  await valueOf(page, 9).press("Enter");
  await expect(valueOf(page, 9)).toContainText("d[3][3] = 1");
  await openLive(page, `${root}far.html`);
  await press(page, "Next turn");
  await expect(page.locator(".trace-fresh")).toHaveAttribute("data-cell", "1,1");
  await openLive(page, `${root}far.html?e.from=cat`);
  await expect(valueOf(page, 1)).toContainText('a = "cat"');
});

test("a grid of 30 by 30 is traced to its end", async ({ page }) => {
  await openLive(page, `${root}edit-distance.html?e.from=${"a".repeat(30)}&e.to=${"b".repeat(30)}`);
  await expect(valueOf(page, 12)).toHaveText("return 30");
});

test("a run of too many steps says where it stops", async ({ page }) => {
  await open(page, "edit-distance");
  for (const name of ["from", "to"]) await calculator(page, "e").field(name).fill("abcdefghij".repeat(4));
  await expect(page.locator(".trace-context")).toHaveText(/The trace stops after line \d/);
  await expect(calculator(page, "e").output("edits")).toHaveText("0");
  await expect(page.locator("[data-skipped]")).toHaveCount(0);
});
