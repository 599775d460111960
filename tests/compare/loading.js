// Runs each program of tests/cli/code/loading.txt as a figure, and whole: in Node, or in Chromium if it is a page.
// Usage, after `cargo build` and `.ci/browser`'s installation: node tests/compare/loading.js [FILE]

import { execFile, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { binary, repository, Site } from "../browser/harness/site.js";
import config from "../browser/playwright.config.js";

const { chromium } = createRequire(join(repository, "tests/browser/"))("@playwright/test");
const tsc = join(repository, ".ci/lint/node_modules/.bin/tsc");

/** @type {[name: string, text: string][][]} */
const programs = readFileSync(process.argv[2] ?? join(repository, "tests/cli/code/loading.txt"), "utf8")
  .split(/\n(?! )/)
  .filter((block) => /^[^#]/.test(block))
  .map((block) => (block.startsWith("---") ? block : `--- a.js\n${block}`).split(/^ *--- /m).slice(1))
  .map((files) => files.map((file) => file.split(/\n([^]*)/).slice(0, 2)));

const site = new Site().write({ "kaisetsu.toml": `title = "Loading"\nsearch = false\n` });
for (const [index, files] of programs.entries()) {
  const [[first]] = files;
  const ending = first.endsWith(".html") ? "" : "\n;console.log(f(3));";
  for (const [name, text] of files) {
    site.write({ [`${index}/${name}`]: text, [`whole/${index}/${name}`]: text + (name === first ? ending : "") });
  }
  const code = `[code]\nf${index} = { file = "${index}/${first}", symbol = "f" }`;
  site.write({ [`content/${index}.md`]: `# Case\n\n~~~calc\nclaims = ["f${index}(3) == 7"]\n${code}\n~~~\n` });
}

const wholePaths = programs.map(([[first]], index) => join(site.folder, `whole/${index}/${first}`));
spawnSync(tsc, ["--noCheck", "--ignoreConfig", "--module", "commonjs", "--moduleDetection", "force", ...wholePaths.filter((path) => path.endsWith(".ts"))]);
// The figures are checked while the programs run whole.
const checked = promisify(execFile)(binary, ["check", "--json", site.folder]).catch((failure) => failure);

const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage();
// A page on the disk may not load modules, so the files are handed to the browser under an address.
await page.route("**", (route) => {
  const path = decodeURIComponent(new URL(route.request().url()).pathname);
  return existsSync(path) ? route.fulfill({ path }) : route.abort();
});
async function whole(path) {
  if (path.endsWith(".html")) {
    await page.goto(`http://localhost${pathToFileURL(path).pathname}`);
    // Two frames, so that timers and the like have run.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done, 20)))));
    return page.evaluate("String(f(3))").catch(String);
  }
  return spawnSync(process.execPath, ["--import", pathToFileURL(path.replace(/\.ts$/, ".js")).href, "--eval", ""], { encoding: "utf8", timeout: 20_000 }).stdout.trim().split("\n").at(-1);
}

const results = [];
for (const [index, path] of wholePaths.entries()) results.push(String(programs[index]).includes("/* after f */") ? "7" : await whole(path));
const problems = JSON.parse((await checked).stdout);
const counts = { agree: 0, refused: 0, wrong: 0, "not 7 when run whole": 0 };
for (const [index, files] of programs.entries()) {
  const isOwn = (problem) => new RegExp(`[" ](content/${index}\\.md|${index}/)`).test(JSON.stringify(problem));
  const problem = problems.find((problem) => problem.severity === "error" && isOwn(problem));
  let verdict = !problem ? "agree" : problem.code === "calc-claim" ? "wrong" : "refused";
  if (results[index] !== "7") verdict = "not 7 when run whole";
  counts[verdict] += 1;
  const isExpected = verdict === (String(files).includes("// refused") ? "refused" : "agree");
  if (!isExpected) process.exitCode = 1;
  if (!isExpected) console.log(`${verdict}: ${files[0][1].trim().slice(0, 200)}\n    ${problem?.message ?? ""}`);
}
await browser.close();
await site.remove();

console.log(`${programs.length} programs, against Node ${process.version} and Chromium ${browser.version()}`, counts);
