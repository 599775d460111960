// Compares what figures compute with what Node computes, on numeric functions of real npm packages.
// Usage, after `cargo build` and `npm ci --prefix tests/compare`: node tests/compare/run.js [FOLDER]
// FOLDER holds `node_modules`, and defaults to this one.
//
// Every export of the listed files is tried with each shape of arguments, and counts if Node gives numbers.

import { readdirSync, readFileSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { binary, Site } from "../browser/harness/site.js";

const packages = resolve(process.argv[2] ?? import.meta.dirname, "node_modules");
const filesIn = (folder, pattern) => readdirSync(join(packages, folder)).filter((name) => pattern.test(name)).map((name) => `${folder}/${name}`);

/** Each file to run, and the one that Node loads for it where that differs. */
const FILES = [
  ["retry/lib/retry.js"],
  ["d3-ease/dist/d3-ease.mjs"],
  ["d3-array/dist/d3-array.mjs"],
  ["financial/src/index.ts", "financial/dist/index.js"],
  ["three/src/math/MathUtils.js"],
  ["three/src/extras/core/Interpolations.js"],
  ["three/src/extras/DataUtils.js"],
  ["gl-matrix/cjs/vec3.js"],
  ["gl-matrix/cjs/common.js"],
  ["bezier-easing/src/index.js"],
  ...filesIn("eases", /-(in|out)\.js$/).map((file) => [file]),
  ...filesIn("simple-statistics/src", /^\w+\.js$/).map((file) => [file]),
  ...filesIn("popmotion/dist/es/utils", /\.mjs$/).map((file) => [file]),
  ...filesIn("lodash", /^(add|ceil|clamp|divide|floor|inRange|max|mean|min|multiply|round|subtract|sum|toInteger)\.js$/).map((file) => [file]),
  ["jstat/dist/jstat.js"],
  ["d3-interpolate/dist/d3-interpolate.mjs"],
  ["robust-predicates/index.js"],
  ["es-toolkit/dist/math/index.mjs"],
  ...filesIn("ramda/es", /^(add|clamp|dec|divide|inc|last|max|mean|median|min|modulo|multiply|negate|product|subtract|sum)\.js$/).map((file) => [file]),
  ...filesIn("underscore/modules", /^(first|indexOf|isEqual|last|max|min|size|sortedIndex)\.js$/).map((file) => [file]),
  ...filesIn("culori/src/easing", /\.js$/).map((file) => [file]),
];
const SHAPES = [
  "f(a, b, c, d).valueOf()",
  "f([a, b, c, d, 2, 7], a).valueOf()",
  "f([a, b, c], [d, c, a]).valueOf()",
  "f(a, b, c, d)(a).valueOf()",
  "f(c, { factor: b, minTimeout: 1000 * a, maxTimeout: 60000 }).valueOf()",
  "f(a, b, c, d, b, a, d, c).valueOf()",
];
const INPUTS = [[0.3, 2, 5, 1], [0.75, 3, 12, 0.5], [0.05, 10, 4, 0.25], [0.5, 1.5, 8, 0.9], [0.9, 7, 3, 0.1]];

/** Nothing unless each input gives a finite number or a boolean, and the same one twice. */
function inNode(f, shape) {
  const call = new Function("f", "a", "b", "c", "d", `return ${shape}`);
  const all = () => INPUTS.map((input) => call(f, ...input)).map((it) => (typeof it === "boolean" ? Number(it) : it));
  try {
    // Some functions never end on arguments of the wrong shape.
    const results = runInNewContext("all()", { all }, { timeout: 300 });
    return results.every(Number.isFinite) && String(results) === String(all()) ? results : undefined;
  } catch {
    return undefined;
  }
}

async function casesOf([file, loaded = file]) {
  const module = await import(pathToFileURL(join(packages, loaded)));
  // jStat is a function, and has its other functions as properties.
  const isWhole = typeof module.default === "function" && Object.keys(module.default).length < 10;
  const exports = isWhole ? { default: module.default } : { ...module.default, ...module };
  return Object.entries(exports).flatMap(([name, f]) => {
    // A setter would change the package for the functions that are tried after it.
    if (typeof f !== "function" || name.startsWith("set") || /rand|shuffle|sample$|seed|UUID/i.test(name + file)) return [];
    const shape = SHAPES.find((shape) => inNode(f, shape));
    return shape ? [{ file, name, shape, expected: inNode(f, shape) }] : [];
  });
}

const cases = (await Promise.all(FILES.map(casesOf))).flat();
const site = new Site().write({ "kaisetsu.toml": `title = "Compare"\nsearch = false\nsource_root = "code"\n` });
spawnSync("mkdir", [join(site.folder, "code")]);
spawnSync("cp", ["-r", ...new Set(cases.map(({ file }) => join(packages, file.split("/")[0]))), join(site.folder, "code")]);

/**
 * The claims hold only if the build gets Node's very bits. Every line of the function's own file is traced.
 * Each case has its own name for the function, since equal messages are reported only once.
 */
function chapter({ file, name, shape, expected }, index, isChecked) {
  site.write({ [`code/case${index}.js`]: `import { ${name} as f } from "./${file}";\n` });
  const claims = INPUTS.map((input, at) => `f${index}(${input}) == ${expected[at]}`);
  const excerpt = isChecked ? "" : `~~~excerpt ${file} trace=c.y\n~~~\n`;
  return `# Case\n\n${excerpt}\n~~~calc id=c\nclaims = ${JSON.stringify(isChecked ? claims : [])}
[code]\nf${index} = { file = "case${index}.js", run = "(a, b, c, d) => ${shape}" }\n[inputs]\nx = ${INPUTS[0][0]}\n[outputs]\ny = "f${index}(x, ${INPUTS[0].slice(1)})"\n~~~\n`;
}

cases.forEach((each, index) => site.write({ [`content/${index}.md`]: chapter(each, index, true) }));
const { stdout } = spawnSync(binary, ["check", "--json", site.folder], { encoding: "utf8", maxBuffer: 1 << 28 });
const problems = JSON.parse(stdout).filter(({ severity }) => severity === "error");
for (const [index, each] of cases.entries()) {
  const own = problems.filter((problem) => JSON.stringify(problem).includes(`content/${index}.md`));
  const isNear = (problem) => {
    const want = each.expected[INPUTS.findIndex((input) => problem.message.includes(`(${input})`))];
    const got = Number(problem.detail[0].split(" is ")[1]);
    return Math.abs(want - got) <= 1e-12 * Math.abs(want);
  };
  const isRefused = own.some(({ code }) => code !== "calc-claim");
  each.verdict = isRefused ? "refused" : own.length === 0 ? "same bits" : own.every(isNear) ? "same to 12 digits" : "wrong";
  if (isRefused || each.verdict === "wrong") console.log(`${each.verdict}: ${each.file} ${each.name}: ${own[0].message}`);
  // A traced page holds its whole file, so two functions of each must do. A file of exports alone has no lines to trace.
  const hasCode = /function|=>/.test(readFileSync(join(packages, each.file), "utf8"));
  // To trace how this one fills its tables takes seconds, and on a busy machine passes the limit on time.
  const isSlow = each.file.endsWith("DataUtils.js");
  each.isTraced = !isRefused && hasCode && !isSlow && cases.slice(0, index).filter((other) => other.file === each.file).length < 2;
  site.write({ [`content/${index}.md`]: each.isTraced ? chapter(each, index, false) : "# Left out\n" });
}

// The published script, in Node's own engine: plain, and while it records a trace.
site.build([]);
let [traced, differing] = [0, 0];
for (const [index, each] of cases.entries()) {
  if (!each.isTraced) continue;
  const [script] = readFileSync(join(site.output, `${index}.html`), "utf8").match(/assets\/code-\w+\.js/);
  // With no `document`, the script takes itself for the page's worker.
  const worker = { onmessage: null, TextDecoder, TextEncoder, URL, URLSearchParams, DOMException, structuredClone, atob, btoa };
  const { runners, functions } = runInNewContext(`${readFileSync(join(site.output, script), "utf8")}; kaisetsuCode`, worker);
  const [runner, { definition }] = [runners["javascript.js"], functions[0]];
  const plain = INPUTS.map((input) => Number(runner.call(definition, input, []).value));
  const traces = INPUTS.flatMap((input) => definition.modules.map((_, part) => runner.trace(definition, input, part)));
  const isSound = traces.some((it) => it !== "[]") && !traces.some((it) => /\["throw"[^[]*\]\]$/.test(it));
  traced += 1;
  if (String(plain) === String(each.expected) && isSound) continue;
  differing += 1;
  console.log(`differs when published or traced: ${each.file} ${each.name}`);
}
await site.remove();

const count = (verdict) => cases.filter((each) => each.verdict === verdict).length;
const names = new Set(cases.map(({ file }) => file.split("/")[0]));
console.log([...names].map((name) => `${name}: ${cases.filter(({ file }) => file.startsWith(`${name}/`)).length}`).join(", "));
console.log(`${cases.length} functions of ${names.size} packages, ${INPUTS.length} inputs each, against Node ${process.version}`);
for (const verdict of ["same bits", "same to 12 digits", "refused", "wrong"]) console.log(`${verdict}: ${count(verdict)}`);
console.log(`published and traced: ${traced}, of which ${differing} differ from Node`);
process.exitCode = count("wrong") + differing > 0 ? 1 : 0;
