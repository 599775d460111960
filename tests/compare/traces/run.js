// Compares traces with the record of Node's inspector, on functions of real npm packages: the same lines, in the same
// order and at the same depth of calls, with the same local variables and results.
// Usage, after `cargo build` and `npm install --prefix tests/compare/traces`: node tests/compare/traces/run.js [FILTER]

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { runInNewContext } from "node:vm";
import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { Site } from "../../browser/harness/site.js";
import { CASES } from "./cases.js";
import { inspect } from "./inspector.js";

const packages = join(import.meta.dirname, "node_modules");
const cases = CASES.filter(([file]) => file.includes(process.argv[2] ?? ""));

/**
 * The debugger stops at places, and a trace has lines. This finds the statement of a place, and the lines that cannot be
 * compared: only the debugger stops when a `for … of` has no more items, only a trace at `do` and at a declaration with
 * no value, and a statement on the line of its function's header is part of the header's step.
 */
function outlineOf(text) {
  const [statements, silent, eachLoops, declarations, counters] = [[], new Set(), new Map(), [], []];
  fullAncestor(parse(text, { ecmaVersion: "latest", sourceType: "module", locations: true }), (node, _, around) => {
    const [parent, line] = [around.at(-2), node.loc.start.line];
    const isPart = (parent?.expression === true && parent.body === node) || (parent?.type === "DoWhileStatement" && parent.test === node);
    if (/Function/.test(node.type)) statements.push({ ...node.loc, line: 0 });
    if (isPart || (/Statement|VariableDeclaration/.test(node.type) && node.type !== "BlockStatement")) {
      statements.push({ ...node.loc, line });
      if (around.slice(0, -1).findLast((it) => /Function/.test(it.type))?.loc.start.line === line) silent.add(line);
    }
    if (node.type === "DoWhileStatement" || node.declarations?.every((it) => !it.init && !/^For/.test(parent.type))) silent.add(line);
    if (/For(Of|In)/.test(node.type)) eachLoops.set(line, node.loc.end.line);
    if (node.update?.argument && node.test) counters.push({ name: node.update.argument.name, test: node.test.loc });
    if (node.type === "VariableDeclarator" && parent.kind !== "var") declarations.push({ name: node.id.name, line, block: around.at(-3).loc });
  });
  const order = (a, b) => a.line - b.line || a.column - b.column;
  const statementAt = (line, column) => statements.find(({ start, end }) => order(start, { line, column }) <= 0 && order({ line, column }, end) <= 0)?.line;
  // Before a `const` in a loop, the debugger shows its value from the turn before. And in some `for` loops it first
  // stops at the test, when the counter has been updated already.
  const isOutOfTime = (name, { line, column }) =>
    declarations.some((it) => it.name === name && it.block.start.line < line && line <= it.line) ||
    counters.some((it) => it.name === name && it.test.start.line === line && it.test.start.column <= column && column <= it.test.end.column);
  return { statementAt, silent, eachLoops, isOutOfTime };
}

function plain(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  const content = value.items ?? value.pairs ?? value.fields;
  if ("$" in value) return content ? plain(content) : value.$;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, plain(field)]));
}

/** The steps of the call that a built page traces, in the inspector's form. */
function traced(site, page) {
  const html = readFileSync(join(site.output, page), "utf8");
  const { call, parts } = JSON.parse(/data-trace="([^"]+)"/.exec(html)[1].replaceAll("&quot;", '"'));
  const code = runInNewContext(`${readFileSync(join(site.output, /assets\/code-\w+\.js/.exec(html)[0]), "utf8")};kaisetsuCode`);
  const [steps, frames] = [[], [{ variables: {} }]];
  for (const event of JSON.parse(code.trace(...call, Object.values(parts)[0]))) {
    const [frame, depth] = [frames.at(-1), frames.length - 1];
    const start = (line) => depth > 0 && line !== frame.line && steps.push({ depth, line: (frame.line = line), variables: { ...frame.variables } });
    if (typeof event === "number") start(event);
    else if (!Array.isArray(event) || event[0] === "seen") Object.assign(frame.variables, plain(event[1] ?? event));
    else if (event[0] === "call") frames.push({ variables: {} });
    else if (event[0] === "drop") event.slice(1).forEach((name) => [frame, steps.at(-1)].forEach((it) => delete it?.variables?.[name]));
    else if (event[0] === "return") steps.push({ depth, result: event.length > 1 ? plain(event[1]) : "undefined" }) && frames.pop();
    else if (event[0] === "cut") throw new Error("the trace is cut");
  }
  return steps;
}

/** Gives how many values were compared, or throws at the first difference. */
function compare(ours, theirs, isOutOfTime) {
  let count = 0;
  // Calls that the file makes while it loads come first, and the inspector starts after them.
  ours.slice(-theirs.length).forEach((own, index) => {
    const other = theirs[index];
    const fail = (what) => {
      throw new Error(`${what} differs at step ${index}:\n  trace     ${JSON.stringify(own).slice(0, 600)}\n  inspector ${JSON.stringify(other).slice(0, 600)}`);
    };
    if (own.line !== other.line || own.depth !== other.depth) fail("the line");
    if (!isDeepStrictEqual(own.result, other.result)) fail("the result");
    for (const [name, value] of Object.entries(other.variables ?? {})) {
      // The debugger also lists inner functions, variables before their declarations, and a `this` that is not used.
      if (!(name in own.variables) && (["undefined", "ƒ"].includes(value) || ["this", "arguments"].includes(name))) continue;
      if (isOutOfTime(name, other)) continue;
      if (!isDeepStrictEqual(own.variables[name], value)) fail(`\`${name}\``);
      count += 1;
    }
  });
  if (ours.length < theirs.length || theirs.length === 0) throw new Error(`${ours.length} steps, and the inspector has ${theirs.length}`);
  return count;
}

const site = new Site().write({ "kaisetsu.toml": 'title = "Traces"\nsearch = false\n' });
for (const name of new Set(cases.map(([file]) => file.split("/")[0]))) cpSync(join(packages, name), join(site.folder, name), { recursive: true });
cases.forEach(([file, call], index) => site.write({
  [`call${index}.mjs`]: `import f from "./${file}";\nconst call = () => ${call};\nexport const go = () => (call(), 1);\n`,
  [`content/${index}.md`]: `# ${index}\n\n~~~excerpt ${file} trace=c.y\n~~~\n\n~~~calc id=c\n[code]\ngo = { file = "call${index}.mjs", symbol = "go" }\n[outputs]\ny = "go()"\n~~~\n`,
}));
site.build([]);

const total = { agree: 0, steps: 0, values: 0 };
for (const [index, [file]] of cases.entries()) {
  const { statementAt, silent, eachLoops, isOutOfTime } = outlineOf(readFileSync(join(site.folder, file), "utf8"));
  const { go } = await import(pathToFileURL(join(site.folder, `call${index}.mjs`)));
  const isLastLook = ({ line, depth }, at, all) => {
    const next = eachLoops.has(line) && all.slice(at + 1).find((it) => it.depth === depth);
    return next && !(line < next.line && next.line <= eachLoops.get(line));
  };
  const comparable = (steps) => steps.filter(({ line }) => !silent.has(line)).filter((...it) => !isLastLook(...it));
  try {
    const theirs = comparable(inspect(file, go, statementAt));
    total.values += compare(comparable(traced(site, `${index}.html`)), theirs, isOutOfTime);
    total.steps += theirs.length;
    total.agree += 1;
  } catch (error) {
    console.log(`${file}: ${error.message}`);
  }
}
console.log(`${total.agree} of ${cases.length} agree, in ${total.steps} steps and ${total.values} values`);
process.exitCode = total.agree === cases.length ? 0 : 1;
await site.remove();
