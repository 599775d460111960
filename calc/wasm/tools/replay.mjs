// Usage: node replay.mjs CALLS.json SITE FOLDER…
// Repeats native calls in the wasm of each folder, and weighs it and the site's calculator script.

import assert from "node:assert/strict";
import console from "node:console";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { runInThisContext } from "node:vm";
import { gzipSync } from "node:zlib";

const WASM_BUDGET = 80_000;
/** For the build with everything, which a page loads only if it has both a built-in calculator and a plot or the like of its own. */
const LARGEST_BUDGET = 85_000;
const SCRIPT_BUDGET = 20_000;

const [callsFile, site, ...folders] = process.argv.slice(2);
const callsByBuild = JSON.parse(readFileSync(callsFile, "utf8"));

function weigh(file, budget) {
  const size = gzipSync(readFileSync(file), { level: 9 }).length;
  assert(size <= budget, `${file} is ${size} bytes gzipped, over its budget of ${budget}`);
  console.log(`${file}: ${size} bytes gzipped, of ${budget}`);
}

const [scriptTag] = readFileSync(join(site, "index.html"), "utf8").match(/<script[^>]* data-wasm=[^>]*>/);
weigh(join(site, scriptTag.match(/ src="([^"]+)"/)[1]), SCRIPT_BUDGET);

const builds = folders.flatMap((folder) => Object.entries(callsByBuild).map((build) => [folder, ...build]));
for (const [folder, name, calls] of builds) {
  const wasm = join(folder, `${name}.wasm`);
  weigh(wasm, name === "calc" ? LARGEST_BUDGET : WASM_BUDGET);
  const glue = runInThisContext(`(() => { ${readFileSync(join(folder, "calc.js"), "utf8")}; return wasm_bindgen; })()`);
  await glue({ module_or_path: readFileSync(wasm) });
  const page = new glue.Page(false);
  for (const [index, [method, values, answer]] of calls.entries()) {
    const given = page[method](...values) ?? null;
    if (given !== answer) console.error(`${wasm} differs from the native code at call ${index}, ${method}`);
    assert.equal(given, answer);
  }
  console.log(`${wasm}: agrees with the native code on ${calls.length} calls`);
}
