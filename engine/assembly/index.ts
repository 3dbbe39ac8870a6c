// The kernels' exports. engine/kernel.ts has their TypeScript types.

export { sweepCgsDense } from "./cgs_dense";
export { drawByFactor, endRun, prepareCgsSparse, sweepCgsSparse } from "./cgs_sparse";
export { restoreCgs, startCgsRandom, startCgsSmart } from "./cgs_start";
export { sweepCvb0 } from "./cvb0";
export { restoreCvb0, startCvb0FromCgs, startCvb0Random, startCvb0Smart } from "./cvb0_start";
export { infer } from "./inference";
export { flushTotals, readTotals } from "./moves";
export { addWordsTo, likelihood, tallyDocuments, tallyWords } from "./statistics";
export { addRow, addTokens, mergeCgs, mergeCvb0 } from "./word_counts";
