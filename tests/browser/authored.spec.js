// An author's own calculators, and spans that follow their controls.
import { test, expect, expectAccessible, expectNoOverflow } from "./harness/index.js";

const fence = (options, body) => `\`\`\`calc ${options}\n${body}\n\`\`\`\n`;

const download = `[inputs]
size = { value = 100, min = 1, max = 10000, log = true, unit = "MB", label = "File size" }
link = { value = 100, min = 0, max = 1000, step = 10, unit = "Mbit/s", label = "Link" }
ratio = { value = 2, choices = [{ value = 2, label = "Code" }, { value = 4, label = "Text" }], label = "Kind" }
zipped = { value = false, label = "Compressed" }
[outputs]
seconds = { formula = "size * 8 / link / if(zipped, ratio, 1)", unit = "s" }
[[preset]]
label = "Slow"
set = { link = 10, zipped = true }
[[plot]]
x = "link"
y = ["seconds"]
[[table]]
vary = { spare = [50] }
show = ["100 / (link - spare)"]`;

const count = `[inputs]
end = 10
[simulation]
state = { n = 0 }
update = ["n += 1"]
until = "n >= end"
[outputs]
total = "sum(n)"`;

const prose = `Takes \`{calc} d.seconds digits=1\`, or \`{calc} d.seconds(link = 400)\`; with \`{calc} d.size + c.total\`.

Skips to \`{calc} s.fps(target_fps = 30)\` and \`{calc} frame_skip.fps(hz = d.link)\`.`;

let site;
test.beforeAll(({ buildSite }) => {
  const fences = [fence("", "claims = ['1 < 2']"), fence("id=d", download), fence("id=c", count)];
  site = buildSite({ "content/a.md": ["# A", prose, ...fences, fence("frame-skip id=s", "")].join("\n\n") });
});

async function open(page, url = site.fileUrl("a.html")) {
  await page.goto(url);
  await expect(page.locator("[data-calc]:not([data-live])")).toHaveCount(0);
}

const field = (page, name) => page.locator(`input[name="${name}"]`);
const output = (page, name) => page.locator(`output[name="${name}"]`);

test("a field, a switch and a choice change the outputs", async ({ page }) => {
  await open(page);
  await field(page, "size").fill("２００");
  await expect(output(page, "seconds")).toHaveText("16");
  await page.getByLabel("Compressed").check();
  await expect(output(page, "seconds")).toHaveText("8");
  await page.getByLabel("Kind").selectOption({ label: "Text" });
  await expect(output(page, "seconds")).toHaveText("4");
});

test("a preset sets its inputs and returns the others to their defaults", async ({ page }) => {
  await open(page);
  await field(page, "size").fill("5");
  await page.getByRole("button", { name: "Slow", exact: true }).click();
  await expect(field(page, "size")).toHaveValue("100");
  await expect(output(page, "seconds")).toHaveText("40");
});

test("spans follow the controls of every calculator that they name", async ({ page }) => {
  await open(page, (await site.serve()) + "a.html");
  const main = page.locator("main");
  await expect(main).toContainText("Takes 8.0, or 2; with 155.");
  await field(page, "size").fill("200");
  await field(page, "end").fill("3");
  await expect(main).toContainText("Takes 16.0, or 4; with 206.");
  await expect(main).toContainText("Skips to 36 and 100.");
  await field(page, "hz").fill("90");
  await field(page, "link").fill("120");
  await expect(main).toContainText("Skips to 30 and 60.");
});

test("division by zero is a plain message, which clears", async ({ page }) => {
  await open(page);
  const figure = page.locator('[data-calc="d"]');
  await field(page, "link").fill("0");
  await expect(figure).toContainText("These values divide by zero.");
  await expect(page.locator("main")).toContainText("Takes –");
  await expect(page.locator("main")).not.toContainText(/NaN|Infinity/);
  await field(page, "link").fill("200");
  await expect(figure).not.toContainText("divide by zero");
});

test("one cell with no value leaves the rest of the figure", async ({ page }) => {
  await open(page);
  await field(page, "link").fill("50");
  await expect(page.getByRole("cell", { name: "These values divide by zero." })).toBeVisible();
  await expect(output(page, "seconds")).toHaveText("16");
});

test("a simulation that would never end is stopped", async ({ page }) => {
  await open(page);
  await field(page, "end").fill("1e15");
  await expect(page.locator('[data-calc="c"]')).toContainText("too many steps");
});

test("the figures are accessible and fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, (await site.serve()) + "a.html");
  await expectAccessible(page);
  await expectNoOverflow(page);
});

test("every function gives the same bits in wasm as at build time", async ({ page, buildSite }) => {
  const ofOne = "sqrt cbrt exp ln log2 log10 sin cos tan asin acos atan".split(" ").map((name) => `${name}(u)`);
  const calls = [...ofOne, "u^1.7", "hypot(u, 3)", "atan2(u, 3)", "sin(u * 1e9)", "round(u, 3)", "7 % u"];
  // A remainder by a power of two is exact, so it shows the last bits of each of 200 results.
  const outputs = calls.map((call, index) => `f${index} = "sum((${call}) % (1 / 2^40) * 2^60)"`);
  const body = `[inputs]\nx = 1\n[simulation]\nstate = { u = "x / 999" }\nupdate = ["u += x / 307"]\nsteps = 199\n[outputs]\n${outputs.join("\n")}`;
  const bits = buildSite({
    "content/a.md": ["# A", fence("id=built x=1.234", body), fence("id=typed", body)].join("\n\n"),
  });
  const html = await (await page.request.get((await bits.serve()) + "a.html")).text();
  const built = [...html.matchAll(/<output[^>]*name="f\d+"[^>]*>([^<]*)/g)].map((match) => match[1]);
  await open(page, bits.fileUrl("a.html"));
  await page.locator('[data-calc="typed"] input[name="x"]').fill("1.234");
  await expect(page.locator('[data-calc="typed"] output[name^="f"]')).toHaveText(built.slice(0, calls.length));
  expect(built.slice(calls.length)).not.toEqual(built.slice(0, calls.length));
});

test("a long unit leaves its label room on a phone", async ({ page, buildSite }) => {
  const body = `[inputs]
load = { value = 5, min = 0, max = 9, unit = "requests per second per core", label = "Sustained throughput" }
[outputs]
twice = { formula = "2 * load", unit = "requests per second per core" }`;
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, buildSite({ "content/a.md": `# A\n\n${fence("", body)}` }).fileUrl("a.html"));
  expect((await page.locator(".calc-field label").boundingBox()).width).toBeGreaterThan(120);
  await expectNoOverflow(page);
});
