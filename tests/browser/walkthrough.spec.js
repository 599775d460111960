// The shipped chapters: what their figures and sentences say, and the code that they offer to run.

import { runInNewContext } from "node:vm";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, kaisetsu, repository, test } from "./harness/index.js";

/** For each chapter, the outputs of its figures before anyone touches them. */
const FIGURES = {
  "index.html": { "frame-distance": { per_frame: 2, distance: 120 } },
  "game-loop.html": {
    "frame-skip": { every: 2, fps: 72 },
    "frame-cap": { restart_fps: 48, carry_fps: 60, divisor_fps: 72 },
    "frame-distance": { per_frame: 2, frames: 60, distance: 120 },
  },
  "returning.html": {
    "resume-graph": { game_time: 4, position: 480, clamped_time: 5.05, unclamped_time: 10 },
    "frame-trace": { game_time: 0.082 },
  },
  "fixed-steps.html": {
    jump: { peak: 90, exact: 100 },
    blend: { idle: 58 },
    shot: { stride: 30, miss_whole: 60, miss_split: 0 },
  },
};

/** Phrases whose numbers are computed. */
const SENTENCES = {
  "game-loop.html": [
    "We asked for 60 fps and got 48.",
    "56 fps at 112 Hz, 59.5 at 119 Hz and 58.3 at 175 Hz",
    "a mixture of 13.9 and 20.8 ms",
    "it covers 60 px in a second, not 120",
    "below 20 fps",
    "it takes 15 callbacks",
  ],
  "returning.html": ["a jump of 2400 px", "moves 6 px and not 600"],
  "fixed-steps.html": ["90 px at 30 fps, 95 px at 60 fps and 97.9 px at 144 fps", "which here is 3", "takes 860 ms"],
  "ja/game-loop.html": ["112Hzでは56fps、119Hzでは59.5fps、175Hzでは58.3fps"],
  "ja/fixed-steps.html": ["30fpsで90px、60fpsで95px、144fpsで97.9px"],
};

for (const language of ["", "ja/"]) {
  for (const [chapter, figures] of Object.entries(FIGURES)) {
    test(`${language}${chapter} makes its points untouched`, async ({ page, shippedSite }) => {
      await page.goto((await shippedSite.serve()) + language + chapter);
      for (const [name, outputs] of Object.entries(figures)) {
        const figure = page.locator(`[data-calc="${name}"][data-live]`).first();
        for (const [output, value] of Object.entries(outputs)) {
          expect(Number(await figure.locator(`output[name="${output}"]`).textContent()), output).toBe(value);
        }
      }
      for (const sentence of SENTENCES[language + chapter] ?? []) {
        await expect(page.locator("main")).toContainText(sentence);
      }
    });
  }
}

test("the sentence under the jump follows its controls", async ({ page, shippedSite }) => {
  await page.goto(shippedSite.fileUrl("fixed-steps.html"));
  await page.locator('[data-calc="jump"][data-live] input[name="gravity"]').fill("900");
  await expect(page.locator("main")).toContainText("190 px at 30 fps, 195 px at 60 fps");
});

test("the sentences hold when a figure no longer shows the failure", async ({ page, shippedSite }) => {
  await page.goto(shippedSite.fileUrl("fixed-steps.html?blend.hz=60&shot.speed=200"));
  for (const sentence of ["the chance of a miss is 0%", "a 12 px stretch 60% of the time", "144 Hz display, 58% of"]) {
    await expect(page.locator("main")).toContainText(sentence);
  }
});

test("every formula fits a phone", async ({ page, shippedSite }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const path of ["print.html", "ja/print.html"]) {
    await page.goto(shippedSite.fileUrl(path));
    const formulas = page.locator(".formula");
    expect(await formulas.count()).toBeGreaterThan(4);
    const cut = (all) => all.filter((math) => math.scrollWidth > math.clientWidth).map((math) => math.textContent);
    expect(await formulas.evaluateAll(cut)).toEqual([]);
  }
});

test("paper does not ask the reader to play the embedded game", async ({ page, shippedSite }) => {
  await page.emulateMedia({ media: "print" });
  for (const [path, request] of [["returning.html", "Start a night"], ["ja/returning.html", "ゲームを始めたら"]]) {
    await page.goto(shippedSite.fileUrl(path));
    await expect(page.getByText(request)).toHaveCount(1);
    await expect(page.getByText(request)).toBeHidden();
  }
});

test("the game leads back to the book, in its present language", async ({ page, shippedSite }) => {
  await page.goto(shippedSite.fileUrl("ja/tour.html"));
  await page.locator(".poster").click();
  await page.getByRole("link", { name: "解説へ" }).click();
  await expect(page).toHaveURL(shippedSite.fileUrl("ja/index.html"));
  await page.locator(".poster").click();
  await page.getByRole("button", { name: "English" }).click();
  await page.getByRole("link", { name: "The book" }).click();
  await expect(page).toHaveURL(shippedSite.fileUrl("index.html"));
});

test("the embedded game leaves the focus and the scrolling to the chapter", async ({ page, shippedSite }) => {
  await page.goto((await shippedSite.serve()) + "returning.html");
  const iframe = page.locator(".game-embed iframe");
  await iframe.evaluate((game) => (game.loading = "eager"));
  await expect(iframe.contentFrame().locator("#book")).toHaveAttribute("hidden");
  expect(await page.evaluate(() => [document.activeElement.tagName, scrollY])).toEqual(["BODY", 0]);
});

/** Runs a script, and gives the arguments of each `console.log`. */
function logOf(code) {
  const lines = [];
  runInNewContext(code, { console: { log: (...values) => lines.push(values) } });
  return lines;
}

const example = (name) => readFileSync(join(repository, "content/examples", name), "utf8");

test("the clock on the page runs by itself, and agrees with the Rust core", async ({ page, shippedSite }) => {
  await page.goto(shippedSite.fileUrl("returning.html"));
  const lines = page.locator('.excerpt[data-file="examples/clock.js"]').last().locator("[data-line]");
  const steps = logOf((await lines.allTextContents()).join("\n")).map(([, dt]) => dt);
  expect(steps).toEqual([0, 0.016, 0, 0.016, 0.05]);
  expect(steps).toEqual(JSON.parse(kaisetsu("calc", "frame-trace", "--json")).rows.map(({ dt }) => dt));
});

test("the naive clock takes the whole absence in one step", () => {
  expect(logOf(example("naive-clock.js")).at(-1)).toEqual([21016, 20]);
});

test("the fixed-step jump peaks at one height at every frame rate", () => {
  expect(logOf(example("fixed-step.js"))).toEqual([30, 60, 144].map((fps) => [fps, "95.0"]));
});

/** Starts a night in the chapter's iframe. `read` evaluates an expression in the game. */
async function startEmbeddedGame(page, url) {
  await page.goto(url);
  const iframe = page.locator(".game-embed iframe");
  await iframe.scrollIntoViewIfNeeded();
  await page.locator('[name="show-game"]').scrollIntoViewIfNeeded();
  await iframe.contentFrame().locator("#go").click();
  const game = await (await iframe.elementHandle()).contentFrame();
  const read = (expression) => game.evaluate(expression);
  await read("world.lives = Infinity");
  await expect.poll(() => read("world.time")).toBeGreaterThan(0);
  return { iframe, read };
}

const PLACES = {
  "under a sub-path": async (site) => (await site.serve()) + "returning.html",
  "from a file, in Japanese": (site) => site.fileUrl("ja/returning.html"),
};

for (const [place, urlOf] of Object.entries(PLACES)) {
  test(`hiding its panel pauses the embedded game ${place}`, async ({ page, shippedSite }) => {
    const { iframe, read } = await startEmbeddedGame(page, await urlOf(shippedSite));
    expect(await read("language")).toBe(await page.locator("html").getAttribute("lang"));
    await page.locator('[name="show-game"]').uncheck();
    await expect(iframe).toBeHidden();
    await expect.poll(() => read("[paused, requestId, document.hidden]")).toEqual([true, null, false]);

    const time = await read("world.time");
    await page.locator('[name="show-game"]').check();
    await expect(iframe.contentFrame().locator("#go")).toBeVisible();
    expect(await read("world.time")).toBe(time);
    await iframe.contentFrame().locator("#go").click();
    await expect.poll(() => read("world.time")).toBeGreaterThan(time);
  });
}

test("without the message, the hidden game plays on", async ({ page, shippedSite }) => {
  const { read } = await startEmbeddedGame(page, (await shippedSite.serve()) + "returning.html");
  await page.locator('[name="send-pause"]').uncheck();
  await page.locator('[name="show-game"]').uncheck();
  const time = await read("world.time");
  await expect.poll(() => read("world.time")).toBeGreaterThan(time + 0.2);
});

test("scrolling away pauses the embedded game", async ({ page, shippedSite }) => {
  const { read } = await startEmbeddedGame(page, (await shippedSite.serve()) + "returning.html");
  await page.locator("h1").scrollIntoViewIfNeeded();
  await expect.poll(() => read("paused")).toBe(true);
});
