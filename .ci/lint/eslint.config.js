// Paths are relative to the repository, where `.ci/lint/run` starts ESLint.

import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";
import { bundles, topLevelNames } from "./bundles.js";

export default [
  { ignores: ["target/", "public/", "docs/public/", "static/wasm/", "**/test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["static/**/*.js", "src/**/*.js", "content/**/*.{js,html}"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["src/serve/**/*.js"], languageOptions: { sourceType: "module" } },
  { files: ["content/**/*.html"], plugins: { html } },
  // The files of a bundle share one scope, so each may use what another declares.
  ...bundles.map(({ files, given }) => ({
    files,
    languageOptions: {
      globals: Object.fromEntries(
        [...given, ...files.flatMap(topLevelNames)].map((name) => [name, "writable"]),
      ),
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
    },
  })),
  {
    files: ["tests/**/*.js", ".ci/**/*.js", "**/*.mjs"],
    // Tests hand functions to the browser, and Playwright wants `{}` where a fixture needs nothing.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
