// What the page's script of code declares (`src/figures/runners/runtime/`), and what `src/figures/calculators/trace.rs` writes.

/** A site, and its arguments. */
export type CodeCall = [number, unknown[]];

export interface TraceDefinition {
  figure: number;
  slot: number;
  /** For each function that can run the excerpt's lines, the index of the excerpt's file in it. */
  parts: Record<number, number>;
  call: CodeCall;
  /** For the viewer. */
  subject: object;
}

export interface CodeRuntime {
  calls: CodeCall[] | undefined;
  sites: { function: number }[];
  trace(site: number, given: unknown[], part: number, owner: unknown): Promise<string | undefined>;
}
