// Runs the specs in this folder, one at a time, in the Chromium that is installed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("There is no chromium on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testMatch: "*.spec.js",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? findChromium(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
