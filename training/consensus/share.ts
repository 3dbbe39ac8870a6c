// How much of the model is the consensus itself.
//
// On short texts, counts that keep each document whole agree better with people than LDA's do, and
// predict about as well. That fails in two ways. Where the texts really mix topics, those counts
// predict far worse. Where the chains disagree, as on a few hundred answers, their mean is a blur.

import { sum } from "../../internal/mean.ts";
import type { ModelData } from "../../model/format.ts";
import { completeDocuments } from "../../model/held_out.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { AGREEMENT, clamp, PERPLEXITY_RATIO, PROBE_DOCUMENTS } from "../constants.ts";
import { samplePassages } from "../passages.ts";
import type { RecipeRun } from "../schedule.ts";

function weightAt(value: number, { full, none }: typeof AGREEMENT): number {
  return clamp((value - none) / (full - none), 0, 1);
}

/** From 0 to 1: how far the consensus can stand in for the chain that started from it. */
export async function trustIn(
  { consensus, state, passages, session }: RecipeRun,
  chain: ModelData,
): Promise<number> {
  const agreement = weightAt(state.agreement!, AGREEMENT);
  if (agreement === 0) return 0;
  const probe = samplePassages(passages, Math.min(PROBE_DOCUMENTS / passages.total.passages, 1));
  const corpus = {
    ...probe,
    documentCount: probe.keys.length,
    tokenCount: sum(probe.lengths),
    preprocessing: { ...chain.preprocessing, chunk: 0 },
  };
  const perplexityOf = async (wordTopic: Float32Array): Promise<number> => {
    const model = new TopicModel({ ...chain, wordTopic });
    return (await completeDocuments(model, corpus, session.work))
      .heldOutPerplexity ?? 1;
  };
  return agreement *
    weightAt(
      await perplexityOf(consensus!) / await perplexityOf(chain.wordTopic),
      PERPLEXITY_RATIO,
    );
}
