// The start of a page's script of code. The same script runs twice: on the page, which only looks replies up, and in a
// worker, which runs the author's code and can be ended if that never does.

import { answerOnPage } from "./page.js";
import { serve } from "./worker.js";

Object.assign(globalThis, { kaisetsuCode: "document" in globalThis ? answerOnPage() : serve() });
