// What `library.rs` and `machine.rs` declare around these files.

declare const LIMITS: { steps: number; wasmSteps: number; items: number; rows: number };

/** Only in the builder. Gives a `WasmRun` as JSON. */
declare function kaisetsuRunWasm(index: number, numbers: number[]): string;
