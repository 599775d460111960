// Looks up the answers of recorded code. They lie in small scripts beside this one, which are loaded when they are
// first needed. A script can be loaded from `file://` too, where nothing can be fetched.

/**
 * One list for the answers, and then one for the traces of each file. A list has each script's name, with the ranks
 * of the first arguments in it. `recorded/pieces.rs` writes them.
 * @typedef {{ lists: [string, number[]][][] }} RecordedFunction
 */

const here = /** @type {HTMLScriptElement | null | undefined} */ (globalThis.document?.currentScript)?.src;

/** By the script's name: from the arguments to the text of the reply. @type {Map<string, Map<string, string>>} */
const pieces = new Map();
/** @type {Map<string, Promise<void>>} */
const loading = new Map();

/** @param {unknown[]} wire */
function keyOf(wire) {
  return JSON.stringify(wire, (key, value) => (key === "$number" ? String(Number(value)) : value));
}

/** @type {(name: string, text: string) => void} */
function receive(name, text) {
  const rows = text.split("\n").map((row) => row.split("\t"));
  pieces.set(name, new Map(rows.map(([wire, reply]) => [keyOf(JSON.parse(wire)), reply])));
}
Object.assign(globalThis, { kaisetsuAnswers: receive });

/** @type {(value: unknown) => number} */
function rank(value) {
  if (typeof value === "number") return value;
  const parts = typeof value === "string" ? [...value].map((letter) => letter.codePointAt(0)) : value;
  return Array.isArray(parts) ? parts.reduce((sum, part) => (sum * 31 + rank(part)) % 1000003, 0) : 0;
}

/** The name of the script that has these arguments, if any has. @type {(definition: RecordedFunction, wire: unknown[], part?: number) => string | undefined} */
function pieceOf({ lists }, wire, part = -1) {
  const ranks = wire.map(rank);
  return lists[part + 1]?.findLast(([, first]) => {
    const differs = first.findIndex((known, index) => known !== ranks[index]);
    return differs < 0 || first[differs] < ranks[differs];
  })?.[0];
}

/**
 * Nothing if the reply can be looked up now, or else a promise of that.
 * @type {(definition: RecordedFunction, wire: unknown[], part?: number) => Promise<void> | undefined}
 */
export function lacks(definition, wire, part) {
  const name = pieceOf(definition, wire, part);
  if (!name || pieces.has(name)) return undefined;
  const load = () =>
    new Promise((done) => {
      const script = Object.assign(document.createElement("script"), { src: new URL(name, here).href });
      script.onload = script.onerror = () => {
        script.remove();
        loading.delete(name);
        // After a failure the figure says so, and a later edit tries again.
        if (!pieces.has(name)) {
          pieces.set(name, new Map());
          setTimeout(() => pieces.delete(name), 1000);
        }
        done(undefined);
      };
      document.head.append(script);
    });
  return loading.get(name) ?? loading.set(name, load()).get(name);
}

/** @type {(definition: RecordedFunction, wire: unknown[], part?: number) => string | undefined} */
export function trace(definition, wire, part) {
  return pieces.get(pieceOf(definition, wire, part) ?? "")?.get(keyOf(wire));
}

/** @type {(definition: RecordedFunction, wire: unknown[]) => { steps: number, value?: unknown, stop?: { kind: string, message: string } }} */
export function call(definition, wire) {
  const [value, message] = JSON.parse(trace(definition, wire) ?? '[null, "the recorded answer could not be loaded"]');
  return message === undefined ? { steps: 0, value } : { steps: 0, stop: { kind: "thrown", message } };
}
