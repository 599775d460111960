// `runtime.rs` writes `limits.js` from the constants in `limits.rs`.

export declare const LIMITS: { steps: number; wasmSteps: number; tracedWasmSteps: number; items: number; traceSteps: number; inResult: number };
