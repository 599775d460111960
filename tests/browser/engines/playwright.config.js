// Runs the main tests in the Firefox and the WebKit that are installed. Playwright is only the test runner here:
// it drives no builds of those browsers but its own, so browser.js drives them over WebDriver.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: "*.engine.js",
  outputDir: "../test-results",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
