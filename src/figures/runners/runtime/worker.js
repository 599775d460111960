// The worker in which a page runs the author's code. Takes a job from `jobs.js`, and posts the answer.
//
// A simulation makes thousands of calls, each from the result of the last, and the page can ask for only one at a time.
// So the worker has its own copy of the calculators' wasm. It works the whole figure out, and sends every reply. On a
// page of plain calculators, `wasm_bindgen` is left out and the worker answers only the calls that it is sent.

import { wasm_bindgen } from "./calc.js";
import { pack } from "./packed.js";
import { functionAt, isFull, keyOf, PENDING, reply, tables } from "./tables.js";

/** @import { Wire } from "./values.js" */

/** @typedef {{ wasm: BufferSource, figures: [number, Uint8Array][], spans: Uint8Array[] }} Setup */
/** @typedef {{ calls: [number, Uint8Array][], figure: number, texts: string[] } | { trace: [number, Wire[], number] }} Job */

export function serve() {
  /** @type {Map<string, Uint8Array>} */
  const remembered = new Map();
  /** The replies that the job in hand has used. @type {Map<string, Uint8Array>} */
  let used = new Map();
  /** @type {import("./calc.js").WasmPage | undefined} */
  let page;
  let spanCount = 0;

  /** @type {(site: number, bytes: Uint8Array) => Uint8Array} */
  function callPacked(site, bytes) {
    if (functionAt(site).runner.lacks) return pack(PENDING, 0, null);
    const key = keyOf(site, bytes);
    const known = remembered.get(key) ?? reply(site, bytes);
    remembered.set(key, known);
    used.set(key, known);
    return known;
  }

  /** @param {Setup} setup */
  async function start({ wasm, figures, spans }) {
    if (!wasm_bindgen) return;
    await wasm_bindgen({ module_or_path: wasm });
    page = new wasm_bindgen.Page(true);
    for (const figure of figures) page.add_figure(...figure);
    spanCount = spans.filter((span) => page?.add_span(span)).length;
  }

  /** @param {Job} job */
  function answer(job) {
    if ("trace" in job) {
      const [site, given, part] = job.trace;
      const { runner, definition } = functionAt(site);
      return runner.trace(definition, given, part);
    }
    if (isFull(remembered)) remembered.clear();
    used = new Map();
    for (const call of job.calls) callPacked(...call);
    if (!page) return used;
    job.texts.forEach((text, input) => page?.type_into(job.figure, input, text));
    page.compute(job.figure);
    for (let span = 0; span < spanCount; span++) page.span_text(span);
    return used;
  }

  onmessage = async ({ data: { setup, job } }) => {
    try {
      if (setup) await start(setup);
      postMessage({ answer: job && answer(job) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };
  return { ...tables, callPacked };
}
