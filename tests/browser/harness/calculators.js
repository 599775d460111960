// A site with every kind of calculator, for the specs and the benchmark of calculators.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./site.js";

const chapter = readFileSync(join(repository, "calc/wasm/sample/content/index.md"), "utf8");

export const calculatorSite = {
  "kaisetsu.toml": 'title = "Figures"\ntranslations = ["ja"]\n',
  "content/index.md": chapter,
  "content/ja/index.md": chapter,
  "content/plain.md": "# Plain\n\nHalf is `{calc} 1 / 2`.\n",
  "content/ja/plain.md": "# 本文だけ\n\n半分は `{calc} 1 / 2` です。\n",
};

/** A loop whose lines are traced, beside a plot that calls it for each bar. */
export const tracedSite = {
  "retry.js": `const LONGEST = 8;

function totalWait(attempts) {
  let total = 0;
  let wait = 0.5;
  for (let n = 1; n < attempts; n++) {
    if (wait > LONGEST) {
      wait = LONGEST;
    }
    total += wait;
    wait *= 2;
  }
  return total;
}
`,
  "content/traced.md": `# Traced

~~~excerpt retry.js symbol=totalWait trace=retry.total
- \`wait *= 2\`: Each wait is twice the last.
~~~

~~~calc id=retry
[code]
totalWait = { file = "retry.js", symbol = "totalWait" }
[inputs]
attempts = { value = 6, min = 1, max = 100, step = 1 }
[outputs]
total = "totalWait(attempts)"
[[plot]]
x = "attempts"
y = [{ formula = "total", style = "bars" }]
~~~

Twice that is \`{calc} 2 * retry.totalWait(retry.attempts)\`.
`,
};

/** Exports `go`, which gives its argument, and loops for ever on 0. */
const SPIN = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 127, 1, 127, 3, 2, 1, 0, 7, 6, 1, 2, 103, 111, 0, 0];
SPIN.push(10, 14, 1, 12, 0, 3, 64, 32, 0, 69, 13, 0, 11, 32, 0, 11);

/** A figure whose code throws for n = 1, and never ends for n = 2 (JavaScript) and n = 0 (wasm). */
export const failingSite = {
  "m.wasm": Buffer.from(SPIN),
  "bad.js": "function f(n) {\n  if (n === 1) throw new Error('<b>no</b> luck');\n  while (n === 2);\n  return n;\n}\n",
  "content/bad.md": `# Bad\n\n\`\`\`excerpt bad.js trace=bad.y\n\`\`\`\n\n\`\`\`calc id=bad
[code]\nf = { file = "bad.js", symbol = "f" }\ng = { wasm = "m.wasm", export = "go" }
[inputs]\nn = 3\n[outputs]\ny = "f(n)"\nz = "g(n)"\n\`\`\`\n`,
};

/** The parts of one calculator. */
export function calculator(page, name) {
  const figure = page.locator(`[data-calc="${name}"]`);
  const field = (input) => figure.locator(`[name="${input}"]:not(output)`);
  const beside = (input, selector) => field(input).locator("../..").locator(selector);
  return {
    figure,
    field,
    slider: (input) => beside(input, "[type=range]"),
    message: (input) => beside(input, ".calc-message"),
    output: (output) => figure.locator(`output[name="${output}"]`),
    button: (label) => figure.getByRole("button", { name: label, exact: true }),
    chart: figure.locator(".calc-area").first(),
    announcer: figure.locator("[data-announcer]"),
  };
}

export async function openLive(page, url) {
  await page.goto(url);
  await page.locator("[data-live]").first().waitFor();
}

/** Code that only a worker can stop, that engines would answer differently, and that a simulation calls in a chain. */
export const workerSite = {
  "hard.js": `export const matches = (n) => /^(a+)+$/.test("a".repeat(n) + "!") || ((n) => { for (const all = Array(1e6).fill(0); n > 30; ) all.includes(1); return n; })(n);
export const shuffled = (n) => [1, 2, 3, 4, 5, 6].sort(() => Math.random() - 0.5).join("") + new URL("é?n=" + n, "https://a.test").href;
export const next = (n) => (n * 31 + 7) % 1009;
`,
  "content/hard.md": `# Hard

~~~calc id=hard
[code]
matches = { file = "hard.js", symbol = "matches" }
shuffled = { file = "hard.js", symbol = "shuffled" }
next = { file = "hard.js", symbol = "next" }
[inputs]
n = 3
[simulation]
state = { m = "n" }
update = ["m = next(m)"]
steps = 900
[outputs]
y = "matches(n)"
order = "shuffled(n)"
last = "final(m)"
~~~
`,
};
