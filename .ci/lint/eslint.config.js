// Paths are relative to the repository, where `.ci/lint/run` starts ESLint.

import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

export default [
  { ignores: ["target/", "public/", "docs/public/", "static/wasm/", "**/test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**/*.js", "src/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["content/**/*.{js,html}"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["content/**/*.html"], plugins: { html } },
  {
    files: ["tests/**/*.js", ".ci/**/*.js", "**/*.mjs"],
    // Tests hand functions to the browser, and Playwright wants `{}` where a fixture needs nothing.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
];
