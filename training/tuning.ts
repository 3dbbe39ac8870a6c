// The choices that suit the work to a processor. They depend on the corpus alone, never on the machine.

import type { Ranks } from "../cluster/ranks.ts";
import type { Passages } from "./passages.ts";

/** A worker pays for its waits at the barriers once it has this many tokens in a round. */
const TOKENS_PER_WORKER = 1000;

/** The workers that one chain can keep busy in each process. */
export function usefulWorkers({ total }: Passages, rounds: number, ranks: Ranks): number {
  return Math.min(total.tokens / TOKENS_PER_WORKER, total.passages) / rounds / ranks.size;
}

/** Whether CGS should keep its counts sparse. */
export function isSparseQuicker(topics: number, { total, frequencies }: Passages): boolean {
  // The dense kernel also pays for every topic once in each document, which short ones feel.
  const work = topics * (1 + 3 * total.passages / total.tokens);
  // The sparse one pays for the topics that a token's word has: about the root of its frequency.
  const listed = frequencies.reduce(
    (sum, frequency) => sum + frequency * Math.min(Math.sqrt(frequency), topics),
    0,
  ) / total.tokens;
  return work > Math.max(135, 5 * listed);
}
