// The number of topics where the user gives none: the usual number, or fewer for a small corpus.

import { optionName } from "../internal/errors.ts";
import { countOf, formatNumber } from "../internal/format.ts";
import { mean } from "../internal/mean.ts";
import { SMALL_CORPUS } from "./corpus_shape.ts";
import { verdictAt } from "./stability.ts";
import type { Training } from "./training.ts";

/** With fewer documents than this for each, topics come back only because they are documents. */
const DOCUMENTS_PER_TOPIC = 5;

/** Two topics say next to nothing, so the tokens alone never lead to fewer than this. */
const FEWEST_TOPICS = 3;

/** The sizes to try, largest first. The last is taken however its topics fare. */
function sizesToTry({ settings, passages: { total }, seeds }: Training): number[] {
  const usual = settings.topics;
  // Seeded topics need a free one beside them, or they would have to hold every other theme.
  const floor = Math.min(Math.max(seeds.count + 1, 2), usual);
  const most = Math.max(Math.min(total.passages / DOCUMENTS_PER_TOPIC, usual), floor);
  // The themes that can be told apart grow about as the root of the tokens.
  const supported = usual * Math.sqrt(total.tokens / SMALL_CORPUS);
  const least = Math.min(Math.max(supported, FEWEST_TOPICS, floor), most);
  const between = most > 2 * least ? [Math.sqrt(most * least)] : [];
  return [...new Set([most, ...between, least].map(Math.round))];
}

/**
 * Chooses the most topics that are solid on average, and says why if that is fewer than usual.
 *
 * @param stabilityAt Trains so many topics, and gives their stability.
 */
export async function chooseTopicCount(
  training: Training,
  stabilityAt: (topics: number) => Promise<readonly number[]>,
): Promise<{ topics: number; reason?: string }> {
  const { settings: { topics: usual }, passages: { total } } = training;
  const sizes = sizesToTry(training);
  const unstable: string[] = [];
  while (sizes.length > 1) {
    const stability = mean(await stabilityAt(sizes[0]));
    if (verdictAt(stability) === "solid") break;
    unstable.push(`${formatNumber(stability, 2)} at ${sizes.shift()} topics`);
  }
  const [topics] = sizes;
  if (topics === usual) return { topics };
  const cause = unstable.length === 0
    ? "the documents are too few for more"
    : `${countOf(total.tokens, "token")} are too few for more to come back under another seed ` +
      `(mean stability ${unstable.join(" and ")})`;
  const reason = `Using ${countOf(topics, "topic")} in place of ${usual}, as ${cause}. ` +
    `Set ${optionName("topics")} for another number.`;
  return { topics, reason };
}
