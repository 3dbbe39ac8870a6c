// The functions that workers run for this folder, through workers/tasks.ts.

export { readPaper } from "./readers/paper_task.ts";
export { tokenizeTexts } from "./tokenize/task.ts";
export { samplePairs, strongPairs } from "./vocabulary/pairs.ts";
export { joinAndCount, keepIndexed, maskRuns } from "./vocabulary/rewrite.ts";
