// The real content/game.html, in a browser whose callbacks and visibility the test decides.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, expectAccessible, expectNoOverflow, kaisetsu, repository, test } from "./harness/index.js";

const GAME = pathToFileURL(join(repository, "content/game.html")).href;

/** Runs in the page before the game. `display.refresh(now)` gives the dt of each update that it caused. */
function installDisplay(isHidden) {
  const requests = new Map();
  let lastId = 0;
  let steps = [];
  window.requestAnimationFrame = (callback) => {
    requests.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => requests.delete(id);
  Object.defineProperty(document, "hidden", { get: () => isHidden });

  window.display = {
    requests,
    draws: 0,
    refresh(now) {
      const callbacks = [...requests.values()];
      requests.clear();
      steps = [];
      for (const callback of callbacks) callback(now);
      return steps;
    },
    setHidden(value) {
      isHidden = value;
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };

  addEventListener("DOMContentLoaded", () => {
    const { update, draw } = window;
    window.update = (dt) => {
      steps.push(dt);
      update(dt);
    };
    window.draw = () => {
      window.display.draws += 1;
      draw();
    };
  });
}

/** Without a seed, a firefly now and then appears on the player and changes the score. */
function seedRandom() {
  let seed = 20_260_101;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
}

async function openGame(page, { query = "", isHidden = false } = {}) {
  await page.addInitScript(installDisplay, isHidden);
  await page.addInitScript(seedRandom);
  await page.goto(GAME + query);
  let now = 1000;
  const game = {
    // The game's state is in top-level `let`s, which only a string can name.
    read: (expression) => page.evaluate(expression),
    pending: () => page.evaluate("display.requests.size"),
    setHidden: (value) => page.evaluate(`display.setHidden(${value})`),
    /** Lets time pass at 50 Hz, where every callback is drawn in play. Gives each dt. */
    async run(seconds) {
      const times = Array.from({ length: Math.round(seconds * 50) }, () => (now += 20));
      return page.evaluate((times) => times.flatMap(window.display.refresh), times);
    },
    /** Starts a night with no rain, unless a test adds some. */
    async start() {
      await page.locator("#go").click();
      await page.evaluate("world.rainDue = -Infinity");
      await game.run(0.02);
    },
  };
  await game.run(0.02);
  return game;
}

/** Timestamps at `hz`, each up to `jitter` ms off, with a stall, a short and a long pause, and a step back. */
function makeTrace(hz, jitter) {
  let seed = hz;
  let now = 5000;
  const wobble = () => ((seed = (seed * 16807) % 2147483647) / 2147483647) * 2 - 1;
  const run = (count, after) => {
    now += after;
    return Array.from({ length: count }, () => Number(((now += 1000 / hz) + jitter * wobble()).toFixed(3)));
  };
  return [run(50, 0), run(10, 700), "reset", run(10, 9), "reset", run(15, 20_000), run(15, -30)].flat();
}

function coreSteps(trace, targetFps) {
  const inputs = [`timestamps=${trace.join(" ")}`, "policy=throttle", `target_fps=${targetFps}`];
  const { rows } = JSON.parse(kaisetsu("calc", "frame-trace", ...inputs, "--json"));
  return rows.map(({ dt }) => (dt === null ? [] : [expect.closeTo(dt, 12)]));
}

/** At each `reset`, the player leaves the tab, comes back and resumes. */
function gameSteps(page, trace) {
  return page.evaluate((trace) => {
    const { display } = window;
    return trace.flatMap((event) => {
      if (event !== "reset") return [display.refresh(event)];
      display.setHidden(true);
      display.setHidden(false);
      // Behind a menu, the scenery has resumed by itself.
      if (display.requests.size === 0) document.getElementById("pause").click();
      return [];
    });
  }, trace);
}

for (const [screen, targetFps] of [["title", 30], ["play", 60], ["over", 30]]) {
  test(`the game takes the same steps as the Rust core on the ${screen} screen`, async ({ page }) => {
    await page.addInitScript(installDisplay, false);
    for (const hz of [15, 24, 50, 59.94, 60, 75, 90, 100, 112, 119, 120, 144, 165, 175, 240, 360, 500]) {
      await page.goto(GAME);
      // Painting has no part in the timing, and is slow without a GPU.
      await page.evaluate(`draw = () => {}; state = "${screen}"; world.rainDue = -Infinity`);
      const trace = [...makeTrace(hz, 0), "reset", ...makeTrace(hz, 1.5)];
      expect(await gameSteps(page, trace), `${hz} Hz`).toEqual(coreSteps(trace, targetFps));
    }
  });
}

test("what the title screen learnt about the display is used in play", async ({ page }) => {
  await page.addInitScript(installDisplay, false);
  await page.goto(GAME);
  const title = makeTrace(144, 0.5).slice(0, 50);
  const play = ["reset", ...title.map((now) => now + 1000)];
  expect(await gameSteps(page, title)).toEqual(coreSteps(title, 30));
  await page.locator("#go").click();
  expect(await gameSteps(page, play)).toEqual(coreSteps([...title, ...play], 60).slice(title.length));
});

test("no order of events leaves two loops running, or one while paused", async ({ page }) => {
  const game = await openGame(page);
  const faults = await game.read(`{
    draw = () => {};
    syncSound = () => {};
    let now = 2000;
    let seed = 1;
    const actions = [
      () => display.refresh(now += 20),
      () => display.setHidden(true),
      () => display.setHidden(false),
      () => element("go").click(),
      () => element("pause").click(),
      () => element("mute").click(),
      () => element("language").click(),
      () => dispatchEvent(new Event("blur")),
      () => setPaused(false),
      () => (world.lives = 0),
      ensureLoop,
    ];
    Array.from({ length: 3000 }).flatMap((_, step) => {
      seed = (seed * 16807) % 2147483647;
      actions[seed % actions.length]();
      return display.requests.size === (paused ? 0 : 1) ? [] : [step];
    });
  }`);
  expect(faults).toEqual([]);
});

test("move, hide, return, wait, resume: nothing advances, and the first frame adds 0", async ({ page }) => {
  const game = await openGame(page);
  await game.start();
  await page.keyboard.down("ArrowRight");
  await game.run(0.5);
  expect(await game.read("world.player.x")).toBeCloseTo(120 + 60);
  await game.read("world.rain.push({ ...world.player, speed: 100 })");
  await game.run(0.02);
  const before = await game.read("world");
  expect(before).toMatchObject({ lives: 2, shield: 2 });

  await game.setHidden(true);
  expect(await game.pending()).toBe(0);
  expect(await game.run(20)).toEqual([]);
  await game.setHidden(false);
  await expect(page.getByRole("heading")).toHaveText("Paused");
  expect(await game.run(3)).toEqual([]);

  await page.locator("#go").click();
  expect(await game.run(0.02)).toEqual([0]);
  expect(await game.read("world")).toEqual(before);
  await game.run(0.5);
  expect(await game.read("world.player")).toEqual(before.player);
  expect(await game.read("world.shield")).toBeCloseTo(1.5);
});

const INTERRUPTIONS = {
  async "hiding the tab"(page, game) {
    await game.setHidden(true);
    await game.setHidden(false);
    await page.keyboard.press("p");
  },
  "losing the focus": (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
};

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`${name} lets go of keys and drags`, async ({ page }) => {
    const game = await openGame(page);
    await game.start();
    await page.keyboard.down("a");
    await page.mouse.move(640, 500);
    await page.mouse.down();
    await page.mouse.move(640, 200);
    await game.run(0.2);
    const player = await game.read("world.player");
    expect(player).toEqual({ x: 120, y: expect.closeTo(200 - 24) });

    await interrupt(page, game);
    await page.mouse.move(500, 100);
    expect(await game.run(0.2)).toHaveLength(10);
    expect(await game.read("world.player")).toEqual(player);
  });
}

test("sound stops when the tab is hidden or muted, and is back only after a resume", async ({ page }) => {
  const game = await openGame(page);
  await game.start();
  await game.read("window.first = audio; chime(440, 5)");
  await game.setHidden(true);
  await expect.poll(() => game.read("first.state")).toBe("closed");
  await game.setHidden(false);
  expect(await game.read("audio")).toBeNull();
  await page.keyboard.press("p");
  expect(await game.read("audio.state")).not.toBe("closed");
  await page.keyboard.press("m");
  expect(await game.read("audio")).toBeNull();
});

test("a change of language or mute while paused draws once and starts no loop", async ({ page }) => {
  const game = await openGame(page);
  await game.start();
  await page.getByRole("button", { name: "Pause" }).click();
  for (const [before, after] of [["日本語", "English"], ["音を消す", "音を出す"]]) {
    await game.read("display.draws = 0");
    await page.getByRole("button", { name: before }).click();
    await expect(page.getByRole("button", { name: after })).toBeVisible();
    expect(await game.read("[display.draws, display.requests.size]")).toEqual([1, 0]);
  }
});

for (const key of ["Enter", "Space"]) {
  test(`${key} starts the game, also after a click beside the button`, async ({ page }) => {
    const game = await openGame(page);
    await expect(page.locator("#go")).toBeFocused();
    await page.keyboard.press(key);
    expect(await game.read("state")).toBe("play");

    await page.reload();
    await page.getByRole("heading").click();
    await page.keyboard.press(key);
    expect(await game.read("state")).toBe("play");
  });
}

test("a game opened in a background tab waits", async ({ page }) => {
  const game = await openGame(page, { isHidden: true });
  expect(await game.pending()).toBe(0);
  await game.setHidden(false);
  await game.start();
  expect(await game.run(0.02)).toEqual([0.02]);
});

test("the title screen has nothing to resume, and moves again on the player's return", async ({ page }) => {
  const game = await openGame(page);
  await game.setHidden(true);
  await game.setHidden(false);
  expect(await game.run(0.02)).toEqual([0]);
  await expect(page.locator("#pause")).toHaveText("Pause");
  await page.locator("#pause").click();
  await game.setHidden(true);
  await game.setHidden(false);
  expect(await game.pending()).toBe(0);
  await expect(page.locator("#pause")).toHaveText("Animate");
});

test("Enter resumes when the tab is shown before it has the focus again", async ({ page }) => {
  const game = await openGame(page);
  await game.start();
  for (const focused of ["#field", "#mute"]) {
    await page.locator(focused).focus();
    await game.read("document.hasFocus = () => false");
    await game.setHidden(true);
    await game.setHidden(false);
    await game.read('delete document.hasFocus; dispatchEvent(new Event("focus"))');
    await page.keyboard.press("Enter");
    expect(await game.read("paused")).toBe(false);
    await game.run(0.02);
  }
});

test("all of the game fits a phone on its side", async ({ page }) => {
  await openGame(page);
  for (const [width, height] of [[844, 330], [568, 280]]) {
    await page.setViewportSize({ width, height });
    for (const part of await page.locator("canvas, #menu > *, #tools > *").all()) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  }
});

test("under reduced motion nothing moves until the player starts", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const game = await openGame(page);
  expect(await game.pending()).toBe(0);
  await game.start();
  expect(await game.pending()).toBe(1);
});

test("a train scores its length squared, and the night ends at dawn or after three hits", async ({ page }) => {
  const game = await openGame(page);
  await game.start();
  await game.read("world.strays = [0, 1, 2].map((phase) => ({ ...world.player, phase }))");
  await game.run(0.02);
  await game.read("world.strays = []; Object.assign(world.player, world.lantern)");
  await game.run(0.02);
  await game.read("world.time = NIGHT_LENGTH");
  await game.run(0.02);
  await expect(page.locator("#menu")).toContainText(/Dawn\s+Score 9\s+Best 9/);

  await game.start();
  for (const lives of [2, 1, 0]) {
    await game.read("world.shield = 0; world.rain = [{ ...world.player, speed: 0 }]");
    await game.run(0.1);
    expect(await game.read("world.lives")).toBe(lives);
  }
  await expect(page.locator("#menu")).toContainText(/Rained out\s+Score 0\s+Best 9/);
  await expect(page.getByRole("button", { name: "Fly again" })).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("a finger steers the firefly", async ({ page, context }) => {
    const game = await openGame(page);
    await game.start();
    const screen = await context.newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 300 }] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 160, y: 300 }] });
    await expect.poll(() => game.read("drag?.goal.x")).toBe(160);
    await game.run(0.5);
    expect(await game.read("world.player.x")).toBeCloseTo(160);
  });

  for (const [query, title] of [["", "Firefly Night"], ["?lang=ja", "ほたるの夜"]]) {
    test(`${title} fits and is accessible`, async ({ page }) => {
      await page.goto(GAME + query);
      await expect(page.getByRole("heading")).toHaveText(title);
      await page.locator("#pause").click();
      await expectNoOverflow(page);
      await expectAccessible(page);
    });
  }
});
