// The plain scripts that the builder joins into one scope each. Run from the repository.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { parse } from "espree";

/** The files directly in a folder whose names end in `suffix`. */
export function filesIn(folder, suffix) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(suffix)).map((name) => `${folder}/${name}`);
}

/** `given` names what generated code declares in the same scope. */
export const bundles = [
  { folder: "static/js", given: [] },
  { folder: "static/js/calc", given: ["wasm_bindgen", "kaisetsuWasm"] },
  { folder: "static/js/trace", given: ["kaisetsuCode"] },
  { folder: "src/code/runtime", given: ["LIMITS", "kaisetsuRunWasm"] },
  { folder: "static/js/search", given: [] },
]
  .map((bundle) => ({ ...bundle, files: filesIn(bundle.folder, ".js") }))
  .filter(({ files }) => files.length > 0);

export function topLevelNames(file) {
  const { body } = parse(readFileSync(file, "utf8"), { ecmaVersion: "latest" });
  return body.flatMap((node) => node.declarations ?? node).flatMap((node) => node.id?.name ?? []);
}
