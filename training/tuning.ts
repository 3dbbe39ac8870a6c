// The choices that suit the work to a processor. They depend on the corpus alone, never on the machine.

import type { Ranks } from "../cluster/ranks.ts";
import type { Passages } from "./passages.ts";

/** A worker pays for its waits for the others once it has this many tokens in a round. */
const TOKENS_PER_WORKER = 1000;

/** A round has a queue from each worker to each, which costs about as much as this many tokens. */
const TOKENS_PER_QUEUE = 100;

/** The workers that one chain can keep busy in each process. */
export function usefulWorkers({ total }: Passages, rounds: number, ranks: Ranks): number {
  const [tokens, passages] = [total.tokens, total.passages].map((all) => all / rounds / ranks.size);
  return Math.min(tokens / TOKENS_PER_WORKER, Math.sqrt(tokens / TOKENS_PER_QUEUE), passages);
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
