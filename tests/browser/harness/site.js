// A site in a temporary folder, built by the real binary.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { serveFolder } from "./server.js";

export const repository = resolve(import.meta.dirname, "../../..");
export const binary =
  process.env.KAISETSU ?? resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/kaisetsu");

/** The Content-Security-Policy that the manual recommends. */
export const [, policy] = /^Content-Security-Policy: (.+)$/m.exec(readFileSync(join(repository, "docs/deploying.md"), "utf8"));

/** Runs the binary and returns its standard output. Throws what it said if it fails. */
export function kaisetsu(...args) {
  if (!existsSync(binary)) throw new Error(`There is no ${binary}. Run \`cargo build\` first.`);
  const { status, stdout, stderr } = spawnSync(binary, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`kaisetsu ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

export class Site {
  #temporary = mkdtempSync(join(tmpdir(), "kaisetsu-"));
  #servers = [];

  /** Without a `folder`, the site starts empty. */
  constructor(folder) {
    this.folder = folder ?? join(this.#temporary, "site");
    this.output = join(this.#temporary, "public");
  }

  /** Takes contents by path. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), content);
    }
    return this;
  }

  build(flags = ["--strict"]) {
    kaisetsu("build", this.folder, "--out", this.output, ...flags);
    return this;
  }

  fileUrl(path = "") {
    return pathToFileURL(join(this.output, "/")).href + path;
  }

  /** Serves the output for as long as the site lives. Returns the URL of its root, ending in `/`. */
  async serve(options) {
    const server = await serveFolder(this.output, options);
    this.#servers.push(server);
    return server.url;
  }

  async remove() {
    await Promise.all(this.#servers.map((server) => server.close()));
    rmSync(this.#temporary, { recursive: true, force: true });
  }
}
