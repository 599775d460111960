// `src/pages/render/theme/assets.rs` writes `address.js`, since the name of a published script holds a hash of its text.

/** The file name of the search script, which is published in the same folder as the opener. */
export declare const SEARCH_SCRIPT: string;
