// What the builder's engine runs (`machine.rs`): the same calls as a page makes, and the parts of the web platform that
// the engine lacks.

import { call, load, trace } from "./javascript.js";
import { structuredClone } from "./web/clone.js";
import { TextDecoder, TextEncoder } from "./web/text.js";
import { URL, URLSearchParams } from "./web/url.js";

Object.assign(globalThis, { structuredClone, TextDecoder, TextEncoder, URL, URLSearchParams });
Object.assign(globalThis, { kaisetsu: { call, load, trace, definitions: {}, parse: JSON.parse, stringify: JSON.stringify } });
