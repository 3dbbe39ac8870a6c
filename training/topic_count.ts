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

/** The size that is tried, and the fewest topics that are taken if it fails. */
function sizeRange(
  { settings: { topics: usual }, passages: { total }, seeds }: Training,
): { most: number; least: number } {
  // Seeded topics need a free one beside them, or they would have to hold every other theme.
  const floor = Math.min(Math.max(seeds.count + 1, 2), usual);
  const most = clamp(total.passages / DOCUMENTS_PER_TOPIC, floor, usual);
  // The themes that can be told apart grow about as the root of the tokens. Stability changes
  // slowly with the size, so it takes half as many topics to make a difference.
  const supported = Math.min(usual * Math.sqrt(total.tokens / SMALL_CORPUS), most / 2);
  const least = clamp(supported, Math.max(FEWEST_TOPICS, floor), most);
  return { most: Math.round(most), least: Math.round(least) };
}

/**
 * Tries one size, and keeps it if its topics are solid on average. Otherwise it takes as many as
 * were solid, or as the tokens support. It says why if that is fewer than usual.
 *
 * @param stabilityAt Trains so many topics, and gives their stability.
 */
export async function chooseTopicCount(
  training: Training,
  stabilityAt: (topics: number) => Promise<readonly number[]>,
): Promise<{ topics: number; reason?: string }> {
  const { settings: { topics: usual }, passages: { total } } = training;
  const { most, least } = sizeRange(training);
  const fewer = (topics: number, cause: string): { topics: number; reason: string } => ({
    topics,
    reason: `Using ${countOf(topics, "topic")} in place of ${usual}, as ${cause}. ` +
      `Set ${optionName("topics")} for another number.`,
  });
  const isSolid = (stability: number): boolean => verdictAt(stability) === "solid";
  const trial = least < most ? await stabilityAt(most) : undefined;
  if (!trial || isSolid(mean(trial))) {
    return most === usual ? { topics: most } : fewer(most, "the documents are too few for more");
  }
  const solid = trial.filter(isSolid).length;
  return fewer(
    Math.max(solid, least),
    `a trial of ${most} topics on these ${countOf(total.tokens, "token")} found ${solid} solid ` +
      `(mean stability ${formatNumber(mean(trial), 2)})`,
  );
}
