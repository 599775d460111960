// Takes a file and a call, and returns what V8's debugger sees when it steps through the file: each line as it starts,
// with the local variables at that moment, and each result.

import { Session } from "node:inspector";

/** A value as plain JSON, with no names of classes. */
function plain(value, around = []) {
  if (typeof value === "function") return "ƒ";
  if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (around.includes(value)) return "↻";
  const inner = (item) => plain(item, [...around, value]);
  if (value instanceof Map) return [...value].map((pair) => pair.map(inner));
  if (Symbol.iterator in value) return Array.from(value, inner);
  const fields = Object.entries(Object.getOwnPropertyDescriptors(value)).filter(([, it]) => it.enumerable);
  return Object.fromEntries(fields.map(([key, it]) => [key, it.get ? "…" : inner(it.value)]));
}

/** `statementAt` gives the line on which the statement at a line and column starts. */
export function inspect(path, call, statementAt) {
  const [session, steps, scripts, lines] = [new Session(), [], new Set(), []];
  const ask = (method, options) => {
    let answer;
    session.post(method, options, (error, result) => (answer = result));
    return answer;
  };
  let held;
  globalThis.hold = (value) => void (held = plain(value));
  const valueOf = ({ objectId, value, unserializableValue }) => {
    if (!objectId) return plain(unserializableValue ? Number(unserializableValue) : value);
    ask("Runtime.callFunctionOn", { objectId, functionDeclaration: "function () { hold(this) }" });
    return held;
  };

  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => params.url.endsWith(path) && scripts.add(params.scriptId));
  session.on("Debugger.paused", ({ params: { callFrames } }) => {
    const [frame] = callFrames;
    const depth = callFrames.filter(({ location }) => scripts.has(location.scriptId)).length;
    if (frame.functionName === "finish") return ask("Debugger.resume");
    lines.length = depth + 1;
    if (scripts.has(frame.location.scriptId)) {
      const line = statementAt(frame.location.lineNumber + 1, frame.location.columnNumber);
      if (line && line !== lines[depth]) {
        const scopes = frame.scopeChain.slice(0, frame.scopeChain.findIndex(({ type }) => type === "local") + 1);
        const variables = scopes.reverse().flatMap(({ object }) => ask("Runtime.getProperties", { objectId: object.objectId }).result);
        const known = variables.filter(({ value }) => value).map(({ name, value }) => [name, valueOf(value)]);
        steps.push({ depth, line, column: frame.location.columnNumber, variables: { ...Object.fromEntries(known), this: valueOf(frame.this.className === "global" ? {} : frame.this) } });
        lines[depth] = line;
      }
      if (frame.returnValue) {
        steps.push({ depth, result: valueOf(frame.returnValue) });
        lines.length = depth;
      }
    }
    ask("Debugger.stepInto");
  });
  ask("Debugger.enable");
  const finish = () => {};
  ask("Debugger.pause");
  call();
  finish();
  session.disconnect();
  return steps;
}
