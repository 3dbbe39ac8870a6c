import { WORD_BITS } from "../engine/documents.ts";
import { MAX_KERNEL_BYTES } from "../engine/layout.ts";
import { optionName } from "../internal/errors.ts";
import type { MemoryPlan } from "../workers/memory_plan.ts";

/** The most words that a packed token can name. */
const MAX_WORDS = 2 ** WORD_BITS;

/** The most tokens of one word, so that its counts fit 31 bits in any unit. */
const MAX_FREQUENCY = 2 ** 30 - 1;

function gibibytes(bytes: number): string {
  return `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}

/** Refuses a job that cannot fit, before anything is allocated for it. */
export function checkMemory(
  plan: MemoryPlan,
  greatestFrequency: number,
  limit = Infinity,
): void {
  const { topicCount, vocabularySize } = plan.layout;
  const refuse = (reason: string): never => {
    throw new RangeError(
      `Cannot train ${topicCount} topics on ${vocabularySize} words as ${reason}`,
    );
  };
  if (vocabularySize > MAX_WORDS) {
    refuse(`the limit is ${MAX_WORDS} words: raise ${optionName("minDf")}`);
  }
  if (greatestFrequency > MAX_FREQUENCY) {
    refuse(`a word has more than the limit of ${MAX_FREQUENCY} tokens: make it a stop word`);
  }
  // CGS keeps less for each document than CVB0 does.
  const useCgs = plan.sections.cgs ? "" : `${optionName("algorithm", "cgs")}, `;
  const remedy = `use ${useCgs}fewer ${optionName("topics")} or a higher ${optionName("minDf")}`;
  // The model's own matrix is made while the counts are still held.
  const needed = plan.kernelBytes + plan.outsideBytes + 4 * topicCount * vocabularySize;
  if (needed > limit) {
    refuse(`that needs ${gibibytes(needed)} of memory and there is ${gibibytes(limit)}: ${remedy}`);
  }
  if (plan.kernelBytes > MAX_KERNEL_BYTES) {
    refuse(
      `the counts and one round's moves need ${gibibytes(plan.kernelBytes)} of memory ` +
        `and the limit is 4 GiB: ${remedy}, or more ${optionName("rounds")}`,
    );
  }
}
