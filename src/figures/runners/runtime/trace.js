// Records what traced lines compute, and tells what each line should show: for the whole call, or for one turn.
//
// A position is a file and a line in one number. A probe is one value on a line, known by its offset in the file.

import { textOf } from "./values.js";

/** Turns that the reader can step through. Later ones count only in the view of the whole call. */
export const MOST_TURNS = 1000;
/** Of the values that one probe has had, how many are listed before the last. */
const FIRST_VALUES = 4;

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

/** @typedef {{ position: number, probe: number, label: string, text: string, isTest: boolean }} Entry */
/** @typedef {{ last: Entry, first: string[], count: number, runs: [string, number][] }} Total */
/** @typedef {{ frames: Frame[], totals: Map<string, Total>, ran: Set<number>, isCut: boolean }} Recording */

/** One call of a function, one turn of a loop, or the top level. Its methods are what traced code calls. */
export class Frame {
  /**
   * @param {(position: number) => void} step Counts a step.
   * @param {Recording} [recording] Without one, values are only handed on.
   */
  constructor(step, recording) {
    this.step = step;
    this.recording = recording;
    /** @type {Frame | undefined} */
    this.parent = undefined;
    /** Names the function or loop. */
    this.region = "";
    this.first = 0;
    this.last = 0;
    this.isTurn = false;
    /** @type {Map<string, Entry>} */
    this.entries = new Map();
    /** @type {Set<number>} */
    this.ran = new Set();
    this.at = !recording ? step : (/** @type {number} */ position) => {
      step(position);
      this.ran.add(position);
      recording.ran.add(position);
    };
  }

  /** @type {(offset: number, first: number, last: number) => Frame} */
  call(offset, first, last) {
    const { recording } = this;
    if (!recording) return this;
    const frame = Object.assign(new Frame(this.step, recording), { parent: this, region: `${first} ${offset}`, first, last });
    if (recording.frames.length <= MOST_TURNS) recording.frames.push(frame);
    else recording.isCut = true;
    return frame;
  }

  /** The loop's test lies between the last two offsets. @type {(offset: number, first: number, last: number, from: number, to: number) => Frame} */
  turn(offset, first, last, from, to) {
    if (!this.recording) return this;
    if (this.recording.isCut) return (this.recording.frames[0].spare ??= new Frame(this.step, this.recording));
    const frame = Object.assign(this.call(offset, first, last), { isTurn: true });
    for (const [key, entry] of this.entries) {
      if (entry.probe < from || entry.probe >= to || entry.position < first || entry.position > last) continue;
      frame.entries.set(key, entry);
      this.entries.delete(key);
    }
    return frame;
  }

  /** Takes the turns that are not kept. @type {Frame | undefined} */
  spare;

  /** @type {<T>(position: number, probe: number, label: string, value: T) => T} */
  set(position, probe, label, value) {
    if (this.recording) this.note(position, probe, `${label} = `, textOf(value), false);
    return value;
  }

  /** `value` is what `i++` gave, and `change` leads from that to `i`. @type {(position: number, probe: number, label: string, value: any, change: number) => any} */
  count(position, probe, label, value, change) {
    this.set(position, probe, label, typeof value === "bigint" ? value + BigInt(change) : value + change);
    return value;
  }

  /** @type {<T>(position: number, probe: number, label: string, value: T) => T} */
  test(position, probe, label, value) {
    if (this.recording) this.note(position, probe, `${label} → `, textOf(value), true);
    return value;
  }

  /** @type {(position: number, probe: number, sign: string, a: any, b: any) => boolean} */
  compare(position, probe, sign, a, b) {
    const result = COMPARISONS[sign](a, b);
    if (!this.recording) return result;
    // Two numbers that differ must not be shown alike.
    const needsDigits = typeof a === "number" && typeof b === "number" && a !== b && textOf(a) === textOf(b);
    const [left, right] = [a, b].map((side) => (needsDigits ? String(side) : textOf(side)));
    this.note(position, probe, `${left} ${sign} ${right} → `, String(result), true);
    return result;
  }

  /** @type {<T>(position: number, probe: number, value: T) => T} */
  give(position, probe, value) {
    if (this.recording) this.note(position, probe, "return ", textOf(value), false);
    return value;
  }

  /** @type {(position: number, probe: number, label: string, text: string, isTest: boolean) => void} */
  note(position, probe, label, text, isTest) {
    const { totals } = /** @type {Recording} */ (this.recording);
    const [key, entry] = [`${position} ${probe} ${isTest}`, { position, probe, label, text, isTest }];
    this.entries.set(key, entry);
    const total = totals.get(key) ?? { last: entry, first: [], count: 0, runs: [] };
    totals.set(key, Object.assign(total, { last: entry, count: total.count + 1 }));
    if (total.first.length < FIRST_VALUES) total.first.push(text);
    const run = total.runs.find(([known]) => known === text);
    if (run) run[1] += 1;
    else if (total.runs.length <= 2) total.runs.push([text, 1]);
  }
}

/**
 * All that a probe saw: `total = 1, 3, 6`, or `true ×3, false`.
 * @param {Total} total
 * @returns {Entry}
 */
function summed({ last, first, count, runs }) {
  if (count === 1) return last;
  const label = last.isTest ? "" : last.label;
  if (runs.length === 1 || (last.isTest && runs.length === 2)) {
    return { ...last, label, text: runs.map(([text, times]) => (times > 1 ? `${text} ×${times}` : text)).join(", ") };
  }
  // Long values leave room for fewer.
  const shown = first.slice(0, Math.min(count - 1, Math.floor(20 / (last.text.length + 2))));
  return { ...last, label, text: [...shown, ...(shown.length < count - 1 ? ["…"] : []), last.text].join(", ") };
}

/** One traced call, as one excerpt shows it. */
export class Trace {
  /**
   * @param {Recording} recording
   * @param {Record<number, number>} owners For each traced line, the first line of the statement that covers it.
   * @param {{ start: number, lines: number[] }} excerpt `start` is the position of its file.
   */
  constructor(recording, owners, { start, lines }) {
    this.recording = recording;
    this.owners = owners;
    this.start = start;
    this.lines = lines;
    const shown = recording.frames.filter(({ first, last }) => lines.some((line) => first <= start + line && start + line <= last));
    /** @type {Map<string, Frame[]>} */
    this.regions = new Map();
    for (const frame of shown) this.regions.set(frame.region, this.regions.get(frame.region) ?? []).get(frame.region)?.push(frame);
    // A function that is called again and again, by itself or by `map`, has turns too.
    this.turns = shown.filter((frame) => frame.isTurn || this.regions.get(frame.region)?.[1]);
  }

  /**
   * `skipped` lines did not run in the whole call, and `idle` ones not in this turn.
   * @param {number} turn From 1; 0 is the whole call.
   */
  show(turn) {
    const { recording, owners, start, lines } = this;
    const frames = turn ? this.framesAround(this.turns[turn - 1]) : undefined;
    const entries = frames
      ? [...new Map(frames.flatMap((frame) => [...frame.entries])).values()]
      : [...recording.totals.values()].map(summed);
    entries.sort((a, b) => a.probe - b.probe);
    const textAt = (/** @type {number} */ line) =>
      entries.filter(({ position }) => position === start + line).map(({ label, text }) => label + text).join(" · ");
    const runnable = lines.filter((line) => start + line in owners);
    return {
      texts: Object.fromEntries(lines.map((line) => [line, textAt(line)]).filter(([, text]) => text)),
      skipped: runnable.filter((line) => !recording.ran.has(owners[start + line])),
      idle: runnable.filter((line) => frames?.every((frame) => !frame.ran.has(owners[start + line]))),
    };
  }

  /**
   * The frames to show for a turn, outer ones first: the turn, those that it is inside, and the nearest frame of
   * each other function or loop.
   * @param {Frame} turn
   */
  framesAround(turn) {
    const { frames } = this.recording;
    /** @type {Map<string, Frame>} */
    const chosen = new Map();
    for (let frame = /** @type {Frame | undefined} */ (turn); frame; frame = frame.parent) chosen.set(frame.region, frame);
    const own = frames.indexOf(turn);
    const nextTurn = frames.findIndex((frame, index) => index > own && frame.region === turn.region);
    const earlier = new Set(nextTurn < 0 ? frames : frames.slice(0, nextTurn));
    for (const [region, all] of this.regions) {
      const within = all.filter(({ parent }) => parent && chosen.get(parent.region) === parent);
      const nearest = within.findLast((frame) => earlier.has(frame)) ?? within[0];
      if (nearest && !chosen.has(region)) chosen.set(region, nearest);
    }
    const ordered = new Set(chosen.values());
    return frames.filter((frame) => ordered.has(frame));
  }
}
