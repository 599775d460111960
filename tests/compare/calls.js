// Makes each call of calls.txt in Node, and as two figures: one that names the package's own file, and one whose file
// imports the package. Usage, after `cargo build` and `npm ci --prefix tests/compare`: node tests/compare/calls.js [FOLDER]
// FOLDER holds `calls.txt` and `node_modules`, and defaults to this one.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { binary, Site } from "../browser/harness/site.js";

/** By the rule, another export of their main files may change what a call needs. So naming that file asks for `initial`. */
const MAY_ASK = ["d3-scale", "fastest-levenshtein", "geolib", "js-base64", "remeda"];

const here = resolve(process.argv[2] ?? import.meta.dirname);
const blocks = readFileSync(join(here, "calls.txt"), "utf8").split(/\n(?! )/).filter((block) => /^[^#]/.test(block));
const site = new Site();
site.write({ "kaisetsu.toml": `title = "Calls"\nsearch = false\nsource_root = ${JSON.stringify(relative(site.folder, here))}\n` });
mkdirSync(join(here, "test-results"), { recursive: true });

// A package is found from the folder that holds it.
writeFileSync(join(here, "test-results/find.mjs"), "export const find = import.meta.resolve;");
const { find } = await import(pathToFileURL(join(here, "test-results/find.mjs")));

const cases = [];
for (const [name, ...calls] of blocks.map((block) => block.trim().split(/\n +/))) {
  const module = await import(find(name));
  const own = relative(here, fileURLToPath(find(name)));
  const isModule = /^export\b|[;}]export ?\{/m.test(readFileSync(join(here, own), "utf8"));
  const importer = `test-results/${name.replace(/\W/g, "")}.js`;
  writeFileSync(join(here, importer), isModule ? `import * as M from "${name}";` : `const M = require("${name}");`);
  for (const call of calls) {
    const expected = JSON.stringify(new Function("M", `return ${call}`)(isModule ? module : module.default));
    const run = (code) => `() => JSON.stringify(${code}) === ${JSON.stringify(expected)}`;
    cases.push({ name, call, way: "named", file: own, run: run(call.replaceAll(/\bM\b/g, "module.exports")) });
    cases.push({ name, call, way: "imported", file: importer, run: run(call) });
  }
}
// Each case has its own name for the function, since equal messages are reported only once.
for (const [index, { file, run }] of cases.entries()) {
  const code = `[code]\nf${index} = { file = "${file}", run = ${JSON.stringify(run)} }`;
  site.write({ [`content/${index}.md`]: `# Case\n\n~~~calc\nclaims = ["f${index}() == 1"]\n${code}\n~~~\n` });
}

// An error that two cases share is reported for one, so what passes is checked again without those that failed.
for (let left = [...cases.keys()]; left.length > 0; ) {
  const { stdout } = spawnSync(binary, ["check", "--json", site.folder], { encoding: "utf8", maxBuffer: 1 << 28 });
  const problems = JSON.parse(stdout).filter(({ severity }) => severity === "error");
  const before = left.length;
  left = left.filter((index) => {
    const [each, problem] = [cases[index], problems.find((it) => JSON.stringify(it).includes(`content/${index}.md`))];
    each.verdict = !problem ? "agree" : problem.code === "calc-claim" ? "wrong" : "refused";
    if (problem) console.log(`${each.verdict}, ${each.way}: ${each.name} ${each.call}\n    ${problem.message}`);
    if (problem) rmSync(join(site.folder, `content/${index}.md`));
    return !problem;
  });
  if (problems.length === 0) break;
  if (left.length === before) throw new Error(`no case owns this error: ${problems[0].message}`);
  // Only a case of the same package can share an error.
  const failed = new Set(cases.filter(({ verdict }) => verdict !== "agree").map(({ name }) => name));
  for (const index of left.filter((it) => !failed.has(cases[it].name))) site.write({ [`content/${index}.md`]: "# Done\n" });
}
await site.remove();

const count = (way, verdict) => cases.filter((each) => each.way === way && each.verdict === verdict).length;
console.log(`${cases.length / 2} calls of ${blocks.length} packages, against Node ${process.version}`);
for (const way of ["named", "imported"]) console.log(way, ...["agree", "refused", "wrong"].map((verdict) => `${verdict}: ${count(way, verdict)}`));
const isExpected = ({ name, way, verdict }) => verdict === "agree" || (verdict === "refused" && way === "named" && MAY_ASK.includes(name));
process.exitCode = cases.every(isExpected) ? 0 : 1;
