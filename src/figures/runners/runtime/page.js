// Answers the calculators' calls on the page itself, where none of the author's code runs. A call is looked up. One that
// has no reply yet is pending: the figure keeps its old results, the worker is asked, and the figure is updated again.

import { Jobs } from "./jobs.js";
import { pack, unpack } from "./packed.js";
import { ENDLESS, FAILED, functionAt, isFull, keyOf, PENDING, reply, tables } from "./tables.js";

/** @import { Result } from "./jobs.js" */
/** @import { Wire } from "./values.js" */
/** @import { Setup } from "./worker.js" */

export function answerOnPage() {
  /** @type {Map<string, Uint8Array>} */
  const replies = new Map();
  /** What the update in hand lacks: calls for the worker, and answers that are being loaded. */
  let [calls, loads] = [/** @type {Map<string, [number, Uint8Array]>} */ (new Map()), /** @type {Set<Promise<void>>} */ (new Set())];
  /** If the worker failed at this update, the reply to all that it lacks. @type {Uint8Array | undefined} */
  let failure;
  /** By the figure's index, a token for its latest update. @type {object[]} */
  const latest = [];
  const jobs = new Jobs();

  const code = {
    ...tables,
    /** While this is set, each call is added to it. @type {[number, Wire[]][] | undefined} */
    calls: undefined,
    connect: (/** @type {Setup} */ setup) => void (jobs.setup = setup),
    isWaiting: () => calls.size + loads.size > 0,

    /** @type {(site: number, bytes: Uint8Array) => Uint8Array} */
    callPacked(site, bytes) {
      code.calls?.push([site, unpack(bytes)]);
      const { runner, definition } = functionAt(site);
      if (runner.lacks) {
        const load = runner.lacks(definition, unpack(bytes));
        if (!load) return reply(site, bytes);
        loads.add(load);
      } else {
        const key = keyOf(site, bytes);
        const known = replies.get(key) ?? failure;
        if (known) return known;
        // The bytes lie in the wasm's memory, which is used again and may move.
        calls.set(key, [site, bytes.slice()]);
      }
      return pack(PENDING, 0, null);
    },

    /**
     * Runs `update` now, and again whenever replies that it lacked have come, unless a newer one has been run by then.
     * @type {(figure: number, texts: () => string[], update: () => void) => Promise<void>}
     */
    async untilAnswered(figure, texts, update) {
      const token = (latest[figure] = {});
      /** @type {Result | undefined} */
      let result = { answer: undefined };
      for (let round = 0; result && latest[figure] === token; round++) {
        [calls, loads] = [new Map(), new Set()];
        failure = "answer" in result ? undefined : pack(result.error ? FAILED : ENDLESS, 0, result.error ?? "");
        update();
        const [job, loading] = [{ calls: [...calls.values()], figure, texts: texts() }, Promise.all(loads)];
        failure = undefined;
        if (!code.isWaiting()) return jobs.cancel(figure);
        if (job.calls.length > 0) {
          result = await jobs.run(figure, job);
          if (round === 0 && isFull(replies)) replies.clear();
          for (const [key, known] of result?.answer ?? []) replies.set(key, known);
        }
        await loading;
      }
    },

    /**
     * The events of a call, or nothing if there are none or `owner` has asked for another since.
     * @type {(site: number, given: Wire[], part: number, owner?: unknown) => Promise<string | undefined>}
     */
    async trace(site, given, part, owner = {}) {
      const { runner, definition } = functionAt(site);
      if (!runner.lacks) return (await jobs.run(owner, { trace: [site, given, part] }))?.answer;
      await runner.lacks(definition, given, part);
      return runner.trace(definition, given, part);
    },
  };
  return code;
}
