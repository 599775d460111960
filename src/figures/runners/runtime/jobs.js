// Gives jobs to the page's worker, one at a time. A worker that takes too long is ended, and the next job makes another.

/* global kaisetsuScript */

import { LIMITS } from "./limits.js";

/** @import { Job, Setup } from "./worker.js" */

/** What came of a job. It has neither part if it took too long. @typedef {{ answer?: any, error?: string }} Result */

/** How long a job may go on once the reader has changed its figure again. */
const OUTDATED_MS = 500;

const here = /** @type {HTMLScriptElement | null | undefined} */ (globalThis.document?.currentScript)?.src ?? "";

/** @type {(worker: Worker, message: unknown) => Promise<Result>} */
function ask(worker, message) {
  return new Promise((done) => {
    worker.onmessage = ({ data }) => done(data);
    worker.onerror = (event) => {
      event.preventDefault();
      done({ error: event.message || "the browser could not run it in a worker" });
    };
    worker.postMessage(message);
  });
}

export class Jobs {
  /** @type {Worker | undefined} */
  #worker;
  /** By who asked. Each has only its latest job here. @type {Map<unknown, { job: Job, done: (result?: Result) => void }>} */
  #waiting = new Map();
  /** @type {{ owner: unknown, outdate: () => void } | undefined} */
  #running;

  /** What a worker needs before its first figure. @type {Setup | undefined} */
  setup;
  /** The worker that has been sent it. @type {Worker | undefined} */
  #prepared;

  /**
   * Gives nothing if a newer job of the same owner has taken this one's place.
   * @type {(owner: unknown, job: Job) => Promise<Result | undefined>}
   */
  run(owner, job) {
    this.cancel(owner);
    return new Promise((done) => {
      this.#waiting.set(owner, { job, done });
      if (!this.#running) this.#work();
    });
  }

  /** @param {unknown} owner */
  cancel(owner) {
    this.#waiting.get(owner)?.done();
    this.#waiting.delete(owner);
    if (this.#running?.owner === owner) this.#running?.outdate();
  }

  async #work() {
    for (const [owner, { job, done }] of this.#waiting) {
      this.#waiting.delete(owner);
      this.#running = { owner, outdate() {} };
      const failure = this.#worker ? undefined : await this.#start();
      const result = failure ?? (await this.#timed(owner, job));
      if (!result || !("answer" in result)) {
        this.#worker?.terminate();
        this.#worker = undefined;
      }
      done(result);
    }
    this.#running = undefined;
  }

  /** @type {(owner: unknown, job: Job) => Promise<Result | undefined>} */
  #timed(owner, job) {
    return new Promise((done) => {
      setTimeout(done, 1000 * LIMITS.pageSeconds, {});
      this.#running = { owner, outdate: () => void setTimeout(done, OUTDATED_MS) };
      if (this.#waiting.has(owner)) this.#running.outdate();
      const setup = this.#prepared === this.#worker ? undefined : this.setup;
      if (setup) this.#prepared = this.#worker;
      ask(/** @type {Worker} */ (this.#worker), { job, setup }).then(done);
    });
  }

  /** A page on a disk may not make a worker from a script's address, and a strict policy forbids one from a blob. */
  async #start() {
    const blob = () => URL.createObjectURL(new Blob([`(${kaisetsuScript})()`], { type: "text/javascript" }));
    const address = location.protocol !== "file:" && new URL(here).origin === location.origin ? here : blob();
    try {
      this.#worker = new Worker(address);
      const result = await ask(this.#worker, {});
      return "answer" in result ? undefined : result;
    } catch (error) {
      return { error: String(error) };
    }
  }
}
