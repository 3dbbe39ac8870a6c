// The number of topics where the user gives none: the usual number, or fewer for a small corpus.

import { optionName } from "../internal/errors.ts";
import { countOf, formatNumber } from "../internal/format.ts";
import { mean } from "../internal/mean.ts";
import { clamp, SMALL_CORPUS } from "./constants.ts";
import { verdictAt } from "./stability.ts";
import type { Training } from "./training.ts";

/** With fewer documents than this for each, topics come back only because they are documents. */
const DOCUMENTS_PER_TOPIC = 5;

/** Two topics say next to nothing, so the tokens alone never lead to fewer than this. */
const FEWEST_TOPICS = 3;

/**
 * Tries one size, and keeps it if its topics are solid on average. Otherwise it takes as many as
 * were solid, or as the tokens support. It says why if that is fewer than usual.
 *
 * @param stabilityAt Trains so many topics, and gives their stability.
 */
export async function chooseTopicCount(
  { settings: { topics: usual }, passages: { total }, seeds }: Training,
  stabilityAt: (topics: number) => Promise<readonly number[]>,
): Promise<{ topics: number; reason?: string }> {
  // Seeded topics need a free one beside them, or they would have to hold every other theme.
  const floor = Math.min(Math.max(seeds.topics.length + 1, 2), usual);
  const limit = clamp(total.passages / DOCUMENTS_PER_TOPIC, floor, usual);
  // The themes that can be told apart grow about as the root of the tokens. Stability changes
  // slowly with the size, so it takes half as many topics to make a difference.
  const supported = Math.min(usual * Math.sqrt(total.tokens / SMALL_CORPUS), limit / 2);
  const most = Math.round(limit);
  const least = Math.round(clamp(supported, Math.max(FEWEST_TOPICS, floor), limit));

  const isSolid = (stability: number): boolean => verdictAt(stability) === "solid";
  const trial = least < most && await stabilityAt(most);
  let topics = most;
  let cause = "the documents are too few for more";
  if (trial && !isSolid(mean(trial))) {
    const solid = trial.filter(isSolid).length;
    topics = Math.max(solid, least);
    cause =
      `a trial of ${most} topics on these ${countOf(total.tokens, "token")} found ${solid} solid ` +
      `(mean stability ${formatNumber(mean(trial), 2)})`;
  }
  return topics === usual ? { topics } : {
    topics,
    reason: `Using ${countOf(topics, "topic")} in place of ${usual}, as ${cause}. ` +
      `Set ${optionName("topics")} for another number.`,
  };
}
