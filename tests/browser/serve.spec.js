// An author's first minutes: `init`, `serve`, and edits that reach an open page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test as base, binary, expect, expectAccessible, kaisetsu, Site } from "./harness/index.js";

const CHAPTER = "content/index.md";
const SOURCE = "sample/braking.js";

const test = base.extend({
  /** The site that `init` makes, with `edit`, `start` and `stop`. */
  site: async ({ context }, use) => {
    const site = new Site();
    let server;
    kaisetsu("init", site.folder);
    site.edit = (name, old, text) => {
      const before = readFileSync(join(site.folder, name), "utf8");
      expect(before).toContain(old);
      site.write({ [name]: before.replace(old, text) });
    };
    site.start = async (port = "0") => {
      server = spawn(binary, ["serve", site.folder, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
      return String(await once(server.stdout, "data")).trim();
    };
    site.stop = () => server.kill() && once(server, "exit");
    await use(site);
    await Promise.all(context.pages().map((page) => page.close()));
    await site.stop();
    await site.remove();
  },
});

const field = (page, name) => page.locator(`[data-calc][data-live] [name=${name}]`);
const errors = (page) => page.getByRole("dialog", { name: /The build was stopped/ });

test("an edit reloads the page, which keeps its place and what the reader typed", async ({ page, site }) => {
  await page.goto(`${await site.start()}#the-code`);
  await field(page, "speed").fill("100");
  await page.evaluate(() => scrollTo({ top: 700, behavior: "instant" }));

  for (const [old, text] of [
    ["Move a slider", "Drag a slider"],
    ["Drag a slider", "Push a slider"],
  ]) {
    site.edit(CHAPTER, old, text);
    await expect(page.locator("main")).toContainText(text);
    await expect(field(page, "speed")).toHaveValue("100");
    await expect(field(page, "total")).toHaveText("88.4");
    await expect(page.locator("main")).toContainText("At 100 km/h");
    expect(await page.evaluate(() => scrollY)).toBe(700);
  }
});

test("a new default shows in the fields that the reader left alone", async ({ page, site }) => {
  await page.goto(await site.start());
  await page.getByRole("button", { name: "Wet road" }).click();
  site.edit(SOURCE, "1.2; // seconds\nconst DECELERATION = 7", "2; // seconds\nconst DECELERATION = 8");
  await expect(field(page, "reaction")).toHaveValue("2");
  await expect(field(page, "deceleration")).toHaveValue("4");
});

test("choices and switches are kept too, even when a calculator is added above", async ({ page, site }) => {
  const inputs = "lanes = { value = 1, choices = [1, 2, 3] }\nice = { value = false }\n";
  site.edit(CHAPTER, "[inputs]\n", `[inputs]\n${inputs}`);
  await page.goto(await site.start());
  await field(page, "lanes").selectOption({ index: 2 });
  await field(page, "ice").check();
  site.edit(CHAPTER, "## The code", "```calc frame-skip\n```\n\n## The code");
  await expect(field(page, "hz")).toBeVisible();
  await expect(field(page, "lanes")).toHaveJSProperty("selectedIndex", 2);
  await expect(field(page, "ice")).toBeChecked();
});

test("an error shows as text over the last good page, and clears when fixed", async ({ page, site }) => {
  await page.goto(await site.start());
  const broken = (formula) => `Unbuilt.\n\n\`\`\`calc id=broken\n[outputs]\ny = "${formula}"\n\`\`\`\n\n`;
  site.edit(CHAPTER, "## The code", `${broken("<b>All</b> of it")}## The code`);
  await expect(errors(page)).toContainText("<b>All</b> of it");
  await expect(errors(page)).toContainText("content/index.md:");
  await expect(page.locator("main")).toContainText("The whole distance");
  await expect(page.locator("main")).not.toContainText("Unbuilt.");
  await expectAccessible(page);

  await page.reload();
  await errors(page).getByRole("button", { name: "Close" }).click();
  await expect(errors(page)).toBeHidden();
  await expect(page.getByText("This page is out of date")).toBeVisible();
  await page.getByRole("button", { name: "Show the errors" }).click();
  await expect(errors(page)).toContainText("of it");
  await page.keyboard.press("Escape");
  site.edit(CHAPTER, "</b> of it", "</b> the way");
  await expect(errors(page)).toContainText("the way");

  site.edit(CHAPTER, broken("<b>All</b> the way"), "");
  await expect(errors(page)).toBeHidden();
  await expect(page.getByText("This page is out of date")).toBeHidden();
});

test("a site that has never built shows its errors, and then itself", async ({ page, site, pageErrors }) => {
  site.edit("kaisetsu.toml", "title", "titel");
  await page.goto(await site.start());
  await expect(errors(page)).toContainText("did you mean `title`?");
  site.edit("kaisetsu.toml", "titel", "title");
  await expect(page.locator("h1")).toHaveText("How far to stop?");
  await expect(errors(page)).toBeHidden();
  expect(pageErrors.splice(0).filter((error) => !error.includes("503"))).toEqual([]);
});

test("more tabs than the browser has connections all reload, whichever closes", async ({ context, site }) => {
  const url = `${await site.start()}next.html`;
  const tabs = [];
  while (tabs.length < 8) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto(url, { timeout: 15_000 });
  }
  await tabs.shift().close();
  site.edit("content/next.md", "## Publish", "## Go public");
  for (const tab of tabs) await expect(tab.locator("main")).toContainText("Go public");
});

test("an open page finds a server that was started again", async ({ page, site, pageErrors }) => {
  const url = await site.start();
  await page.goto(url);
  await expect(field(page, "speed")).toBeVisible();
  await site.stop();
  await expect(page.getByText("The preview has stopped")).toBeVisible();
  site.edit(CHAPTER, "Move a slider", "Drag a slider");
  await site.start(new URL(url).port);
  await expect(page.locator("main")).toContainText("Drag a slider");
  expect(pageErrors.splice(0).filter((error) => !error.includes("/.kaisetsu/status"))).toEqual([]);
});

test("the place survives a save that empties the file first, and a rename", async ({ page, site }) => {
  const text = `# Long\n\n${Array.from({ length: 80 }, (_, index) => `Paragraph ${index} here.\n\n`).join("")}`;
  site.write({ "content/long.md": text });
  const url = await site.start();
  await page.goto(`${url}long.html`);
  await page.evaluate(() => scrollTo({ top: 1500, behavior: "instant" }));
  const expectPlace = async () => {
    await expect(page.locator("main")).toContainText("Paragraph 79");
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(1500);
  };

  site.write({ "content/long.md": "" });
  await expect(page.locator("main")).not.toContainText("Paragraph");
  site.write({ "content/long.md": text });
  await expectPlace();

  renameSync(join(site.folder, "content/long.md"), join(site.folder, "content/longer.md"));
  await expect(page).toHaveURL(`${url}longer.html`);
  await expectPlace();
});
