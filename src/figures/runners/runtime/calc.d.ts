// `runtime.rs` embeds `static/wasm/calc.js` under this name.

export * from "../../../../static/wasm/calc.js";
