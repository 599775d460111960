// Takes a Playwright project's name, starts that Firefox or WebKit, and offers the few actions that the tests need.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { test as base, expect } from "@playwright/test";
import { By, Capabilities, WebDriver } from "selenium-webdriver";
import http from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { Site } from "../harness/site.js";

export { expect };

const ENGINES = {
  firefox: { driver: "geckodriver", capabilities: { browserName: "firefox" } },
  webkit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

class Tab {
  constructor(driver) {
    this.driver = driver;
  }

  /** Errors that happen after the page has loaded are kept for `errors`. */
  async open(url) {
    await this.driver.get("about:blank");
    await this.driver.get(url);
    await this.run(() => {
      globalThis.errors = [];
      addEventListener("error", (event) => globalThis.errors.push(event.message));
      addEventListener("unhandledrejection", (event) => globalThis.errors.push(String(event.reason)));
    });
  }

  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  /** An assertion that waits for the script's result. While one page gives way to another, there is none. */
  expect(script, ...values) {
    return expect.poll(() => this.run(script, ...values).catch(String));
  }

  expectText(selector) {
    return this.expect((selector) => document.querySelector(selector)?.textContent, selector);
  }

  /** Whole, and under neither the masthead nor anything else. */
  expectInSight(selector) {
    return this.expect((selector) => {
      const element = document.querySelector(selector);
      const { top, bottom, left } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight && element.contains(document.elementFromPoint(left + 3, top + 5));
    }, selector).toBe(true);
  }

  async find(selector) {
    await this.expect((selector) => document.querySelector(selector) !== null, selector).toBe(true);
    return this.driver.findElement(By.css(selector));
  }

  /** With the real pointer, and without WebDriver's own scrolling. */
  async click(selector) {
    const origin = await this.#brought(selector);
    await this.driver.actions().move({ origin, duration: 0 }).click().perform();
  }

  async drag(selector, x, y) {
    // In the middle of the window, so that the pointer has room to move.
    const origin = await this.#brought(selector, "center");
    await this.driver.actions().move({ origin }).press().move({ origin: "pointer", x, y }).release().perform();
  }

  async fill(selector, text) {
    const field = await this.find(selector);
    await this.run((field) => (field.focus(), field.select()), field);
    await this.driver.actions().sendKeys(text).perform();
  }

  async #brought(selector, block = "nearest") {
    const element = await this.find(selector);
    await this.run((element, block) => element.scrollIntoView({ block }), element, block);
    return element;
  }
}

export const test = base.extend({
  driver: [
    async ({}, use, { project }) => {
      const { driver: program, capabilities } = ENGINES[project.name];
      const port = await findFreePort("127.0.0.1");
      const server = spawn(program, ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
      await once(server, "spawn");
      const url = `http://127.0.0.1:${port}`;
      await expect.poll(() => fetch(`${url}/status`).then(({ ok }) => ok, String)).toBe(true);
      const driver = WebDriver.createSession(new http.Executor(new http.HttpClient(url)), new Capabilities(capabilities));
      try {
        await driver.getSession();
        await use(driver);
        await driver.quit();
      } finally {
        server.kill();
      }
    },
    { scope: "worker", timeout: 180_000 },
  ],

  /** `buildSite({ path: content })`, as in the Chromium tests. */
  buildSite: [
    async ({}, use) => {
      const sites = [];
      await use((files) => (sites[sites.length] = new Site()).write(files).build());
      await Promise.all(sites.map((site) => site.remove()));
    },
    { scope: "worker" },
  ],

  tab: async ({ driver }, use) => {
    await driver.manage().window().setRect({ width: 1280, height: 800 });
    const tab = new Tab(driver);
    await use(tab);
    expect(await tab.run(() => globalThis.errors ?? []), "errors in the page").toEqual([]);
  },
});
