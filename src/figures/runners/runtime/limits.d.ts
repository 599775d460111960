// `runtime.rs` writes `limits.js` from the constants in `limits.rs`.

export declare const LIMITS: {
  steps: number;
  wasmSteps: number;
  tracedWasmSteps: number;
  pageSeconds: number;
  items: number;
  traceSteps: number;
  inResult: number;
  /** The names of the globals that code may use. */
  builtIns: string[];
};

declare global {
  /** The whole of a page's script of code (`library.rs`). */
  function kaisetsuScript(): void;
  /** Only the builder's engine has it (`web.rs`). */
  function kaisetsuNative(question: string): string;
}
