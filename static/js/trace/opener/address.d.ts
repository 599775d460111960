// `src/pages/render/theme/scripts.rs` writes `address.js`, since the name of a published script holds a hash of its text.

/** The file name of the script of traces, which is published in the same folder as the opener. */
export declare const TRACE_SCRIPT: string;
