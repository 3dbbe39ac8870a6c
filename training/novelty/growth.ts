// Which of an earlier model's topics are larger in the new documents.

import { sum } from "../../internal/mean.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { afterEdits, type Changes, sharesOf } from "./changes.ts";
import { divergence, type Usage } from "./surprise.ts";

/** A topic grew if its share is so many times what it was, at this chance of a false alarm in a run. */
const GROWTH = { ratio: 1.5, falseAlarms: 0.05 };

/**
 * The topics whose share of the new documents is well above their earlier one, beyond chance.
 *
 * @param usage How the earlier model reads the new documents. It has to agree, as training on a few
 * short texts can favour a topic by itself.
 */
export function findGrown(
  model: TopicModel,
  { tokens, earlierTokens }: Pick<Changes, "tokens" | "earlierTokens">,
  usage: Usage,
): number[] {
  const [trained, inferred, earlierShares] = [tokens, usage.tokens, earlierTokens]
    .map((list) => sharesOf(afterEdits(model, list)));
  const newPart = sum(tokens) / (sum(tokens) + sum(earlierTokens));
  const limit = Math.log(model.topics.length / GROWTH.falseAlarms);
  return model.topics.filter((topic) => {
    const share = Math.min(trained[topic], inferred[topic]);
    const earlier = earlierShares[topic];
    const pooled = newPart * share + (1 - newPart) * earlier;
    // The earlier share is a sample's too.
    const perDocument = divergence(share, pooled) +
      (1 - newPart) / newPart * divergence(earlier, pooled);
    return earlier > 0 && share >= GROWTH.ratio * earlier &&
      usage.effectiveDocuments * perDocument > limit;
  });
}
