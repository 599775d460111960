// Records a call of traced JavaScript, as the events that `calc/src/trace` describes. The probes of
// `javascript/guard/probes.rs` call the methods of a frame.

import { LIMITS } from "./limits.js";
import { snapshot } from "./snapshot.js";

/** A recording stops when it has kept, or has had to read, this many characters of values. A grid of 30 by 30 fits. */
const [MOST_KEPT, MOST_READ] = [4e6, 4e7];

/** @typedef {Record<string, () => unknown>} Readers */
/**
 * `text` is the snapshot of `value`. `first` and `last` are the lines of its scope, and `last` is 0 if that has no end.
 * @typedef {{ name: string, read: () => unknown, first: number, last: number, value?: unknown, text?: string, isHidden?: boolean }} Variable
 */

/** @type {Record<string, (a: any, b: any) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "===": (a, b) => a === b,
  "!==": (a, b) => a !== b,
  // eslint-disable-next-line eqeqeq -- the author's own operator
  "==": (a, b) => a == b,
  // eslint-disable-next-line eqeqeq -- the author's own operator
  "!=": (a, b) => a != b,
};

const quote = JSON.stringify;
const isObject = (/** @type {unknown} */ value) => typeof value === "object" && value !== null;
const handOn = (/** @type {unknown[]} */ ...values) => values.at(-1);

/** The frame of a call that is not recorded. The probes that it lacks are optional calls. */
export const IDLE = {
  /** @type {(event: string, sign: string, a: unknown, b: unknown) => boolean} */
  compare: (event, sign, a, b) => COMPARISONS[sign](a, b),
  ...{ test: handOn, key: handOn, wrote: handOn, gives: handOn, yields: handOn },
};

export class Recording {
  /** @type {string[]} */
  events = [];
  steps = 0;
  kept = 0;
  read = 0;
  isCut = false;
  top = new Frame(this, "", 0);
  stack = [this.top];

  /** @param {string | number} event */
  add(event) {
    this.isCut ||= this.steps > LIMITS.traceSteps || this.kept > MOST_KEPT || this.read > MOST_READ;
    // This ends the call, whose result nobody needs.
    if (this.isCut) throw new RangeError("the trace is full");
    this.events.push(`${event}`);
    this.kept += `${event}`.length;
  }

  toString() {
    return `[${this.events.concat(this.isCut ? ['["cut"]'] : [])}]`;
  }
}

/** One call of a function, or the top level of the file. */
class Frame {
  /** @type {Variable[]} */
  variables = [];
  /** The computed keys of assignments that are under way. @type {unknown[]} */
  keys = [];
  /** Variables to report after this line even if they are as they were. @type {Set<string>} */
  assigned = new Set();
  /** The event that will close the frame. */
  ending = '["return"]';
  /** A loop's body has begun since its head last ran. */
  isInBody = false;
  isFirstTest = true;

  /** @param {Recording} recording @param {string} name @param {number} line */
  constructor(recording, name, line) {
    this.recording = recording;
    this.opening = `["call",${quote(name)},${line}]`;
    this.line = line;
  }

  /** @param {string | number} event */
  add(event) {
    const { recording } = this;
    if (recording.stack.at(-1) !== this) {
      if (recording.stack.includes(this)) {
        // A generator that paused in `yield*` did not say so.
        while (recording.stack.at(-1) !== this) recording.stack.at(-1)?.end();
      } else {
        // A call begins, or a generator goes on.
        recording.stack.push(this);
        recording.steps += 1;
        recording.add(this.opening);
        for (const variable of this.variables) variable.text = undefined;
        this.report();
      }
    }
    if (event !== "") recording.add(event);
  }

  /**
   * Reports each variable that has changed.
   * @param {string[]} [early] Variables that already hold the next line's value.
   */
  report(early = []) {
    /** @type {Record<string, string[]>} */
    const { wrote, changed, seen } = { wrote: [], changed: [], seen: [] };
    for (const variable of this.variables) {
      const { name, text } = variable;
      if (variable.isHidden || early.includes(name)) continue;
      let value;
      try {
        value = variable.read();
      } catch {
        // It does not exist yet, such as `this` before `super()`.
        continue;
      }
      const [isAssigned, isSame] = [this.assigned.delete(name), Object.is(value, variable.value)];
      if (text && isSame && !isAssigned && !isObject(value)) continue;
      Object.assign(variable, { value, text: snapshot(value) });
      this.recording.read += `${variable.text}`.length;
      if (variable.text === text && !isAssigned) continue;
      if (text && !isSame && isObject(value)) wrote.push(`["wrote",${quote(name)}]`);
      (text || isAssigned ? changed : seen).push(`${quote(name)}:${variable.text}`);
    }
    if (seen.length > 0) this.add(`["seen",{${seen}}]`);
    if (changed.length > 0) this.add([...wrote, `{${changed}}`].join());
  }

  /** Takes variables that the line does not change. @param {Readers} readers */
  sees(readers, last = 0) {
    for (const [name, read] of Object.entries(readers)) {
      // Each turn of a `for` has its own copy of the counter.
      const known = this.variables.find((it) => it.name === name && it.last === last);
      if (known) known.read = read;
      else this.variables.push({ name, read, first: this.line, last });
    }
    this.hideShadowed();
    if (this === this.recording.top) this.report();
  }

  /** Takes variables that the line has just set. @param {Readers} readers */
  gets(readers, last = 0) {
    for (const name of Object.keys(readers)) this.assigned.add(name);
    this.sees(readers, last);
    // The item of a `for … of` comes before what a body on the same line does.
    if (this.isInBody) this.report();
  }

  /** Takes the counters of a `for`, which count as set only at first. @param {Readers} readers @param {number} last */
  keeps(readers, last) {
    if (this.isFirstTest) this.gets(readers, last);
    else this.sees(readers, last);
  }

  hideShadowed() {
    const names = this.variables.map((it) => it.name);
    this.variables.forEach((variable, index) => {
      variable.isHidden = names.includes(variable.name, index + 1);
      if (variable.isHidden) variable.text = undefined;
    });
  }

  /** @type {(name: string, line: number, own: Readers, outer: Readers) => Frame} */
  call(name, line, own, outer) {
    const frame = new Frame(this.recording, name, line);
    frame.sees(outer);
    frame.gets(own);
    frame.add("");
    return frame;
  }

  /** @param {number} line @param {string[]} [early] */
  start(line, early) {
    this.report(early);
    this.add((this.line = line));
    this.recording.steps += 1;
    this.isInBody = false;
    const gone = this.variables.filter(({ first, last }) => line > 0 && last > 0 && (line < first || line > last));
    if (gone.length === 0) return;
    this.add(quote(["drop", ...gone.map((it) => it.name)]));
    this.variables = this.variables.filter((it) => !gone.includes(it));
    this.hideShadowed();
  }

  /** Several statements on one line are one step. @param {number} line */
  at(line) {
    if (line !== this.line) this.start(line);
    this.isFirstTest = true;
  }

  /** @param {number} line @param {string[]} [early] */
  head(line, early) {
    if (line === this.line && !(line > 0 && this.isInBody)) return;
    this.start(line, early);
    this.isFirstTest = false;
  }

  /** @param {number} line @param {string[]} names What a `for … of` has just set. */
  turn(line, names) {
    this.head(line, names);
    this.isInBody = true;
  }

  /** @param {number} line */
  part(line) {
    this.add(`["part",${line}]`);
  }

  /** @type {<T>(event: string, label: string, value: T) => T} */
  test(event, label, value) {
    // What the line has done so far comes first: `i = 1 · 1 < 3 → true`.
    this.report();
    this.add(`["${event}",${snapshot(isObject(value) || value)}${label && `,${quote(label)}`}]`);
    return value;
  }

  /** @type {(event: string, sign: string, a: unknown, b: unknown) => boolean} */
  compare(event, sign, a, b) {
    const answer = COMPARISONS[sign](a, b);
    this.report();
    this.add(`["${event}",${answer},${snapshot(a)},"${sign}",${snapshot(b)}]`);
    return answer;
  }

  /** @type {<T>(key: T) => T} */
  key(key) {
    this.keys.push(key);
    return key;
  }

  /** `null` in the path stands for a computed key. @type {<T>(path: (string | null)[], value: T) => T} */
  wrote(path, value) {
    const keys = path.toReversed().map((name) => snapshot(name ?? this.keys.pop()));
    if (this.line > 0) {
      this.add(`["wrote",${keys.reverse()}]`);
      this.assigned.add(`${path[0]}`);
    }
    return value;
  }

  /** @type {<T>(value: T) => T} */
  gives(value) {
    this.ending = `["return",${snapshot(value)}]`;
    return value;
  }

  /** @type {<T>(value: T) => T} */
  yields(value) {
    this.gives(value);
    this.end();
    return value;
  }

  /** @param {unknown} error */
  threw(error) {
    this.ending = `["throw",${snapshot(error)}]`;
  }

  end() {
    this.report();
    this.add(this.ending);
    this.recording.stack.pop();
    // For a generator that goes on.
    [this.ending, this.line] = ['["return"]', -1];
  }
}
