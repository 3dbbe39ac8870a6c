// The functions that workers run for this folder, through workers/tasks.ts.

export { cutTexts } from "../analysis/excerpts/cutter.ts";
export { countTogether } from "../analysis/scores/cooccurrence.ts";
export { findCopies, weighSlice } from "../analysis/scores/copies.ts";
export { testSample } from "../analysis/scores/permutation.ts";
export { testTopic, weighTokens } from "../analysis/wording/counts.ts";
export { completeSlice } from "../model/completion.ts";
export { inferSlice } from "../model/inferrer.ts";
export { inferDocuments, inferRows } from "./rows.ts";
