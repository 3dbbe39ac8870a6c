// The sentences of the methods paragraph that say how hand codes were learned.

import type { RunRecord } from "../analysis/scores/run_record.ts";
import { countOf, formatNumber } from "../internal/format.ts";
import { cite } from "./references.ts";

/** How a run with codes made its topics, and how well they agree with people. */
export function describeCoding({ codes, settings }: RunRecord, freeTopics: number): string {
  const { codedDocuments, kappa } = codes!;
  return [
    `The codes were learned from ${countOf(codedDocuments, "hand-coded document")}`,
    `(seed ${settings.seed}). Documents were described by their TF-IDF vectors, and by their shares`,
    "in topic models of several sizes that were fitted without the codes. A linear support vector",
    `machine for each code (${cite("svm")}), fitted to the hand-coded documents, shared out the`,
    "others (in a large corpus, a random sample) among the codes, and each code's topic was made of",
    "the words of its documents.",
    freeTopics > 0 &&
    `Themes that the hand-coded documents covered least made ${countOf(freeTopics, "free topic")}.`,
    "Hand-coded documents kept their codes, and each other one got the topic with its largest",
    "inferred share.",
    Number.isFinite(kappa) &&
    "In cross-validation of all steps that use the codes, weighted so that the hand-coded " +
      "documents were as hard to code as the others, agreement with the hand codes " +
      `(kappa; ${cite("kappa")}) was ${formatNumber(kappa, 2)}.`,
  ].filter(Boolean).join(" ");
}
