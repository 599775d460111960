// Calculators wherever a site is opened, and when their script or wasm is not there.

import { calculator, calculatorSite, openLive } from "./harness/calculators.js";
import { expect, expectAccessible, expectNoOverflow, test } from "./harness/index.js";

let site, root;
test.beforeAll(async ({ buildSite }) => {
  site = buildSite(calculatorSite);
  root = await site.serve();
});

async function expectAnswers(page) {
  const { field, output } = calculator(page, "frame-distance");
  await field("fps").fill("10");
  await expect(output("distance")).toHaveText("60");
  await expect(page.locator("[data-calc]:not([data-live])")).toHaveCount(0);
}

test("answers under a sub-path and a strict Content-Security-Policy", async ({ page }) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  await openLive(page, await site.serve({ headers: { "content-security-policy": policy } }));
  await expectAnswers(page);
});

test("answers from file://", async ({ page }) => {
  await openLive(page, site.fileUrl("ja/index.html"));
  await expectAnswers(page);
});

test("a page without a calculator loads nothing for them", async ({ page }) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(`${root}plain.html`, { waitUntil: "networkidle" });
  await expect(page.locator("main")).toContainText("Half is 0.5.");
  expect(requested.filter((url) => url.includes("calc"))).toEqual([]);
});

test("a wasm that fails leaves the figure, and says so", async ({ page, pageErrors }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "not wasm" }));
  await page.goto(root);
  const { figure, field, slider, output } = calculator(page, "resume-graph");
  await expect(figure.getByRole("alert")).toContainText("could not start");
  await expect(output("game_time")).toHaveText("4");
  await expect(field("speed")).toBeDisabled();
  await expect(slider("speed")).toBeHidden();
  await expect(figure).not.toHaveAttribute("data-live");
  expect(pageErrors.splice(0)).toHaveLength(1);
});

test("the wasm draws what the builder drew", async ({ page, browser }) => {
  const drawn = (each) => each.locator(".calc-area > svg:first-child, .calc-outputs, .calc-table");
  const markup = (elements) => elements.map((element) => element.outerHTML);
  const still = await browser.newPage({ javaScriptEnabled: false });
  await still.goto(root);
  await openLive(page, root);
  expect(await drawn(page).evaluateAll(markup)).toEqual(await drawn(still).evaluateAll(markup));
  await still.close();
});

test.describe("with JavaScript off", () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 360, height: 740 } });

  test("a figure is complete, and offers no control that would not work", async ({ page }) => {
    await page.goto(root);
    const { figure, field, output, chart } = calculator(page, "frame-skip");
    await expect(output("fps")).toHaveText("72");
    await expect(chart).toContainText("1 in 2: 72 fps");
    await expect(figure.locator("tbody tr")).toHaveCount(4);
    await expect(field("hz")).toHaveValue("144");
    await expect(figure.locator("noscript p")).toBeVisible();
    await expect(page.locator("[data-calc] :is(input, select, textarea):enabled")).toHaveCount(0);
    await expect(page.locator("[data-calc] :is(button, [type=range]):visible")).toHaveCount(0);
    await expectNoOverflow(page);
  });
});

test("the print page has still figures", async ({ page }) => {
  await page.goto(`${root}print.html`);
  await expect(calculator(page, "resume-graph").output("position")).toHaveText("480");
  await expect(page.locator("[data-calc] :is(input, button)")).toHaveCount(0);
});

for (const [colorScheme, path] of [
  ["light", "index.html"],
  ["dark", "ja/index.html"],
]) {
  test(`is accessible in ${colorScheme}, also with a message shown`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openLive(page, root + path);
    await calculator(page, "frame-skip").field("hz").fill("0");
    await expectAccessible(page);
  });

  test(`labels stay legible and inside their figure at 360 px in ${path}`, async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await openLive(page, root + path);
    await expectNoOverflow(page);
    const strays = await page.locator(".calculator svg text:visible").evaluateAll((texts) =>
      texts
        .filter((text) => {
          const [box, frame] = [text, text.closest("figure")].map((each) => each.getBoundingClientRect());
          return box.left < frame.left || box.right > frame.right || Math.max(box.width, box.height) < 11;
        })
        .map((text) => text.textContent),
    );
    expect(strays).toEqual([]);
  });
}
