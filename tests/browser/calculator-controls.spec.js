// What every calculator offers: fields, sliders, messages, presets, links and readouts.

import { calculator, calculatorSite, openLive } from "./harness/calculators.js";
import { expect, test } from "./harness/index.js";

let site, root;
test.beforeAll(async ({ buildSite }) => {
  site = buildSite(calculatorSite);
  root = await site.serve();
});
test.beforeEach(({ page }) => openLive(page, root));

test("a slider and its field follow each other", async ({ page }) => {
  const { field, slider, output, chart } = calculator(page, "frame-distance");
  await field("fps").fill("２９");
  await expect(slider("fps")).toHaveValue("29");
  await expect(field("fps")).toHaveValue("２９");
  await slider("fps").press("ArrowRight");
  await expect(field("fps")).toHaveValue("30");
  await expect(slider("fps")).toHaveAttribute("aria-valuetext", "30 fps");
  await expect(output("per_frame")).toHaveText("4");
  await expect(chart).toContainText("30 fps (chosen)");
});

test("a bad value gets a message beside its field, in the page's language", async ({ page }) => {
  await openLive(page, `${root}ja/`);
  const { figure, field, message, output } = calculator(page, "frame-distance");
  const messages = { "": "数値を入力", 0: "1以上", "-5": "1以上", "1e300": "1000以下", "6,0": "カンマ" };
  for (const [text, expected] of Object.entries(messages)) {
    await field("fps").fill(text);
    await expect(message("fps")).toContainText(expected);
    await expect(field("fps")).toHaveAttribute("aria-invalid", "true");
    await expect(output("distance")).toHaveText("–");
    await expect(figure).not.toContainText("NaN");
  }
  await field("fps").fill("60");
  await expect(message("fps")).toBeEmpty();
  await expect(output("distance")).toHaveText("120");
});

test("choices, switches and numbers in the prose are live", async ({ page }) => {
  const { field, output } = calculator(page, "jump");
  await field("fps").selectOption({ label: "60 fps" });
  await expect(output("peak")).toHaveText("95");
  await expect(page.locator("main")).toContainText("The jump peaks at 95 px");
  await field("drag").check();
  await expect(output("peak")).not.toHaveText("95");
  await calculator(page, "frame-skip").field("hz").fill("90");
  await expect(page.locator("main")).toContainText("180.000000000 mixes");
});

test("a preset sets the fields, and reset restores them", async ({ page }) => {
  const { button, field, output } = calculator(page, "frame-cap");
  await button("120 Hz").click();
  await expect(button("120 Hz")).toHaveAttribute("aria-pressed", "true");
  await expect(output("restart_fps")).toHaveText("60");
  await button("Reset").click();
  await expect(field("hz")).toHaveValue("144");
  await expect(output("restart_fps")).toHaveText("48");
});

test("a link restores the values, also from file://", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { button, field, output, figure } = calculator(page, "frame-trace");
  for (const start of [root, site.fileUrl("index.html")]) {
    await openLive(page, start);
    await field("timestamps").fill("0 8 16\n24");
    await field("policy").selectOption("throttle");
    await button("Copy link").click();
    await expect(figure).toContainText("Link copied.");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto("about:blank");
    await openLive(page, link);
    await expect(output("game_time")).toHaveText("0.024");
    await expect(field("policy")).toHaveValue("throttle");
    await expect(figure).toBeInViewport();
    await button("Reset").click();
    expect(new URL(page.url()).search).toBe("");
  }
});

test("values that a script sets are taken up by one input event", async ({ page }) => {
  const { figure, output } = calculator(page, "frame-distance");
  await figure.evaluate((element) => {
    const [speed, fps] = element.querySelectorAll("input[name]");
    [speed.value, fps.value] = ["300", "30"];
    speed.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await expect(output("per_frame")).toHaveText("10");
});

test("results and problems are announced", async ({ page }) => {
  const { field, announcer } = calculator(page, "frame-skip");
  await expect(announcer).toBeEmpty();
  await field("hz").fill("112");
  await expect(announcer).toContainText("Frame rate: 56 fps.");
  await field("hz").fill("");
  await expect(announcer).toHaveText("Refresh rate: Enter a number.");
});

test("a chart gives its values to the pointer and to the keyboard", async ({ page }) => {
  const { chart, announcer } = calculator(page, "resume-graph");
  const { width } = await chart.boundingBox();
  await chart.hover({ position: { x: width * 0.9, y: 200 } });
  await expect(chart.locator("dd")).toHaveText(["9 s", "9 s", "4.05 s", "3 s"]);
  await page.mouse.move(0, 0);
  await expect(chart.locator("dd")).toHaveCount(0);
  await chart.press("End");
  await chart.press("ArrowLeft");
  await expect(announcer).toContainText("Real time: 9.9 s. No limit: 9.9 s.");
  await chart.press("Escape");
  await expect(chart.locator("dd")).toHaveCount(0);
});

test("an opened table stays open as values change", async ({ page }) => {
  const { figure, field } = calculator(page, "frame-distance");
  await figure.locator("summary").click();
  await field("fps").fill("10");
  await expect(figure.locator("tr[aria-current] > :visible")).toHaveText(["10", "0.05", "6", "10", "60", "20"]);
});

test("the trace shows its target only while it has an effect, or needs mending", async ({ page }) => {
  const { field } = calculator(page, "frame-trace");
  await expect(field("target_fps")).toBeHidden();
  await field("policy").selectOption("throttle");
  await field("target_fps").fill("0");
  await field("policy").selectOption("reset");
  await field("target_fps").fill("30");
  await expect(field("target_fps")).toBeFocused();
  await field("policy").focus();
  await expect(field("target_fps")).toBeHidden();
});
