// How much of the model is the consensus itself.
//
// On short texts, counts that keep each document whole agree better with people than LDA's do, and
// predict about as well. That fails in two ways. Where the texts really mix topics, those counts
// predict far worse. Where the chains disagree, as on a few hundred answers, their mean is a blur.

import type { ModelData } from "../../model/format.ts";
import { completePassages } from "../../model/held_out.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { clamp } from "../corpus_shape.ts";
import { samplePassages } from "../passages.ts";
import type { Training } from "../training.ts";
import type { Consensus } from "./pool.ts";

/** The documents on which both are scored. */
const PROBE_DOCUMENTS = 2000;

/** The values at which the consensus counts fully, and not at all. */
type Range = Record<"full" | "none", number>;

/** The chains' agreement, and the consensus's perplexity over that of the chain which started from it. */
const AGREEMENT: Range = { full: 0.42, none: 0.34 };
const PERPLEXITY_RATIO: Range = { full: 1.1, none: 1.14 };

function weightAt(value: number, { full, none }: Range): number {
  return clamp((value - none) / (full - none), 0, 1);
}

/** From 0 to 1: how far the consensus can stand in for the chain that started from it. */
export async function trustIn(
  consensus: Pick<Consensus, "wordTopic" | "agreement">,
  chain: ModelData,
  { passages, ranks, options }: Training,
): Promise<number> {
  const agreement = weightAt(consensus.agreement, AGREEMENT);
  if (agreement === 0) return 0;
  const probe = samplePassages(
    passages,
    Math.min(PROBE_DOCUMENTS / passages.total.passages, 1),
    ranks,
  );
  const block = Array.from(probe.keys, (_, passage) => [probe.tokensOf(passage)]);
  const perplexityOf = async ({ wordTopic }: Pick<ModelData, "wordTopic">): Promise<number> => {
    const model = new TopicModel({ ...chain, wordTopic });
    const work = { ranks, workers: 1, signal: options.signal };
    return (await completePassages(model, [block], chain.preprocessing.ordered, work))
      .heldOutPerplexity ?? 1;
  };
  return agreement *
    weightAt(await perplexityOf(consensus) / await perplexityOf(chain), PERPLEXITY_RATIO);
}
