// What a page weighs: every file that Chromium fetches for it over http, while a reader scrolls and then uses its figures.
// Usage: node tests/browser/weight-benchmark.js [--out FOLDER] [PAGE…]
// Without a folder it builds the shipped site, after `cargo build`. The default page is game-loop.html.

import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { serveFolder } from "./harness/server.js";
import { repository, Site } from "./harness/site.js";
import { fetchedFiles, total } from "./harness/weight.js";
import config from "./playwright.config.js";

const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
const shipped = values.out ? undefined : new Site(repository).build([]);
const server = await serveFolder(values.out ?? shipped.output);
const browser = await chromium.launch(config.use.launchOptions);

const row = (name, bytes, gzipped) => console.log(name.padEnd(40) + String(bytes).padStart(9) + String(gzipped).padStart(9));
for (const path of positionals.length > 0 ? positionals : ["game-loop.html"]) {
  const files = await fetchedFiles(browser, server.url + path);
  row(path, "bytes", "gzipped");
  for (const [title, some] of [["to read it", files.filter((it) => !it.isOnUse)], ["on use", files.filter((it) => it.isOnUse)]]) {
    for (const { name, bytes, gzipped } of some) row(`    ${name}`, bytes, gzipped);
    row(`  ${title}`, total(some, "bytes"), total(some, "gzipped"));
  }
  row("  in all", total(files, "bytes"), total(files, "gzipped"));
}
await browser.close();
await server.close();
await shipped?.remove();
