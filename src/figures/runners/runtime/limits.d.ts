// `runtime.rs` writes `limits.js` from the constants in `limits.rs`.

export declare const LIMITS: { steps: number; wasmSteps: number; items: number; traceSteps: number;
  rows: number };

declare global {
  /** Only the builder has it (`machine.rs`), since its engine cannot run wasm. Gives a `WasmRun` as JSON. */
  function kaisetsuRunWasm(index: number, numbers: number[]): string;
}
