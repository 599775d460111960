// Runs a strict `tsc --checkJs` on every scope of the JavaScript source. Run from the repository.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { bundles, filesIn } from "./bundles.js";

const OPTIONS =
  "--noEmit --allowJs --checkJs --strict --skipLibCheck --target es2023 --module preserve --lib es2023,dom,dom.iterable";
const temporary = mkdtempSync(join(tmpdir(), "kaisetsu-types-"));

/** Writes a page's inline scripts to a file of their own, on the same lines. */
function scriptOf(page) {
  const parts = readFileSync(page, "utf8").split(/<script>([^]*?)<\/script>/);
  const script = join(temporary, `${basename(page)}.js`);
  writeFileSync(script, parts.map((part, index) => (index % 2 ? part : part.replace(/[^\n]/g, ""))).join(""));
  return script;
}

const loose = ["content", "src"].flatMap((top) =>
  readdirSync(top, { recursive: true }).map((path) => join(top, path)),
);
const scopes = [
  ...bundles.map(({ folder, files }) => [...files, ...filesIn(folder, ".d.ts")]),
  ...loose.filter((file) => file.endsWith(".js") && !bundles.some(({ files }) => files.includes(file))).map((file) => [file]),
  ...loose.filter((file) => file.endsWith(".html")).map((page) => [scriptOf(page)]),
];
const tsc = join(import.meta.dirname, "node_modules/.bin/tsc");
for (const files of scopes) {
  // As a module, a file on its own may reuse a name that the DOM has.
  const scoping = ["--moduleDetection", files.length === 1 ? "force" : "legacy"];
  if (spawnSync(tsc, [...OPTIONS.split(" "), ...scoping, ...files], { stdio: "inherit" }).status !== 0)
    process.exitCode = 1;
}
rmSync(temporary, { recursive: true });
