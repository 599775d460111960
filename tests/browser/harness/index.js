// What every spec imports: Playwright's `test` with our fixtures, and checks that apply to any page.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { repository, Site } from "./site.js";

export { expect };
export { binary, kaisetsu, policy, repository, Site } from "./site.js";

export const test = base.extend({
  /** `buildSite({ path: content })` builds with `--strict`, or with the flags given. */
  buildSite: [
    async ({}, use) => {
      const sites = [];
      await use((files, flags) => {
        const site = new Site();
        sites.push(site);
        return site.write({ "kaisetsu.toml": 'title = "Case"\n', ...files }).build(flags);
      });
      await Promise.all(sites.map((site) => site.remove()));
    },
    { scope: "worker" },
  ],

  /** The repository's own site, built once. */
  shippedSite: [
    async ({}, use) => {
      const site = new Site(repository);
      await use(site.build([]));
      await site.remove();
    },
    { scope: "worker", timeout: 300_000 },
  ],

  /** Exceptions and console errors. Any that a test leaves in the list fails it. */
  pageErrors: [
    async ({ context }, use) => {
      const errors = [];
      context.on("weberror", (event) => errors.push(String(event.error())));
      context.on("console", (message) => {
        const { url } = message.location();
        // The browser asks for this by itself.
        const isDefaultIcon = url.endsWith("/favicon.ico");
        if (message.type() === "error" && !isDefaultIcon) errors.push(`${message.text()} (${url})`);
      });
      await use(errors);
      expect(errors, "errors in the page").toEqual([]);
    },
    { auto: true },
  ],
});

/** Fails on any violation of WCAG 2.1 AA that axe finds in the page as it is now. */
export async function expectAccessible(page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
  // Without `resultTypes`, axe spends most of its time describing each element that passed.
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).withTags(tags).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`),
  );
  expect(found, `accessibility of ${page.url()}`).toEqual([]);
}

/** Fails if the page scrolls sideways at its present width. */
export async function expectNoOverflow(page) {
  const excess = await page.locator("html").evaluate((html) => html.scrollWidth - html.clientWidth);
  expect(excess, `pixels of overflow in ${page.url()}`).toBe(0);
}
