// The lower part of the search dialog. It runs a query, and shows the results, a status line and a button for more.

import { fold, wordsOf } from "./fold.js";
import { Hits } from "./hits.js";
import { IndexFiles } from "./index-files.js";
import { resultItem } from "./result.js";

export class ResultList {
  #list;
  #status;
  #more;
  #entryUrl;
  /** @type {IndexFiles | undefined} */
  #files;
  /** @type {Hits | undefined} */
  #hits;
  /** Counts requests, so that a slow answer cannot replace a later one. */
  #turn = 0;
  /** Whether the last request could not load what it needed. */
  hasFailed = false;

  /** @param {HTMLElement} dialog */
  constructor(dialog) {
    this.#list = /** @type {HTMLElement} */ (dialog.querySelector("[data-search-results]"));
    this.#status = /** @type {HTMLElement} */ (dialog.querySelector(".search-status"));
    this.#more = /** @type {HTMLElement} */ (dialog.querySelector(".search-more"));
    this.#entryUrl = dialog.dataset.entry ?? "";
    this.#more.addEventListener("click", () => this.#showMore());
  }

  /** What the arrow keys move through. */
  get stops() {
    return [...this.#list.querySelectorAll("a"), ...(this.#more.hidden ? [] : [this.#more])];
  }

  /** @param {string} query */
  async show(query) {
    const words = wordsOf(query);
    this.#hits = undefined;
    if (words.length === 0) {
      this.#turn++;
      this.#settle([], "hint");
      return;
    }
    await this.#fill([], async () => {
      const files = (this.#files ??= new IndexFiles(this.#entryUrl));
      const exact = new Hits(files, words, await files.candidates(words));
      // People put quotes around a phrase, which the text itself need not have.
      const bare = wordsOf(fold(query).replaceAll('"', " "));
      const hasQuotes = bare.length > 0 && fold(query).includes('"');
      return hasQuotes && (await exact.isEmpty()) ? new Hits(files, bare, await files.candidates(bare)) : exact;
    });
    this.#list.parentElement?.scrollTo(0, 0);
  }

  async #showMore() {
    const hits = this.#hits;
    if (!hits) return;
    this.#hits = undefined;
    const shown = [...this.#list.children];
    await this.#fill(shown, async () => hits);
    if (this.#hits === hits) (this.stops[shown.length] ?? this.stops.at(-1))?.focus();
  }

  /**
   * @param {Element[]} kept
   * @param {() => Promise<Hits>} find
   */
  async #fill(kept, find) {
    const turn = ++this.#turn;
    this.hasFailed = false;
    this.#list.setAttribute("aria-busy", "true");
    if (this.#list.childElementCount === 0) this.#say("searching");
    try {
      const hits = await find();
      if (turn !== this.#turn) return;
      const found = await hits.take();
      if (turn !== this.#turn) return;
      this.#hits = hits;
      const items = [...kept, ...found.map((hit) => resultItem(hit, hits.words))];
      this.#settle(items, hits.mayHaveMore ? "partial" : (["none", "one"][items.length] ?? "all"));
    } catch {
      // The site may have been published anew, so the next query starts from a fresh entry.
      this.#files = undefined;
      if (turn === this.#turn) this.#settle(kept, "failed");
    }
  }

  /**
   * @param {Element[]} items
   * @param {string} state
   */
  #settle(items, state) {
    this.#list.replaceChildren(...items);
    this.#list.removeAttribute("aria-busy");
    this.#more.hidden = state !== "partial";
    this.hasFailed = state === "failed";
    this.#list.parentElement?.querySelector(".search-retry")?.toggleAttribute("hidden", !this.hasFailed);
    this.#say(state);
  }

  /** @param {string} state The status line has the words for each as a data attribute. */
  #say(state) {
    const words = this.#status.dataset[state] ?? "";
    this.#status.textContent = words.replace("{count}", String(this.#list.childElementCount));
  }
}
