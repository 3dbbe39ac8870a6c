// One worker's part in training. Every worker runs the same job, step by step.
//
// In a round the counts are only read: workers take batches and log their moves. Then they merge
// a queue of words each, or all into their own copies of the counts. All changes are whole
// units, so nothing depends on who did what.

import { type Algorithm, ALGORITHMS } from "../engine/algorithms.ts";
import { contextFor, rowView } from "../engine/context.ts";
import type { DocumentCursor } from "../engine/documents.ts";
import { addRow, addWordToRow } from "../engine/kernels/word_counts.ts";
import { likelihoodFor } from "../engine/likelihood.ts";
import { clearLog, forEachChunk } from "../engine/move_log.ts";
import { Histograms } from "../engine/priors.ts";
import type { Batch } from "../engine/sampler.ts";
import { randomStream } from "../internal/random.ts";
import type { Control } from "./control.ts";
import type { Greeting, Pass, TallyJob } from "./jobs.ts";
import type { Section } from "./memory_plan.ts";

const WORDS_PER_TASK = 256;

/**
 * Gives one worker's training jobs under one algorithm.
 *
 * @param askMainThread Has the main thread trade this round's changes with the other processes.
 */
export function createTrainer(
  greeting: Greeting,
  algorithm: Algorithm,
  control: Control,
  askMainThread: () => void,
) {
  const { layout, worker, memory: { buffer } } = greeting;
  const { stride, vocabularySize, workerCount, wordTopic } = layout;
  const { state, isFixedPoint, createSampler } = ALGORITHMS[algorithm];
  const plan = greeting.plan!;
  const { sections, changes, inbox, copies } = plan;
  const outside = greeting.outside && new Uint8Array(greeting.outside);
  const cells = new Uint32Array(buffer);
  const doubles = new Float64Array(buffer);
  // Passes work on this worker's copy of the word counts, if it has one. Other jobs read the shared ones.
  const context = contextFor(greeting, layout, worker, isFixedPoint);
  const copy = copies?.[worker] ?? wordTopic;
  const own = contextFor(greeting, { ...layout, wordTopic: copy }, worker, isFixedPoint);
  const sampler = createSampler(own);
  const roundTotals = rowView(context, context.roundTotals);
  const toCounts = {};
  const toChanges = { matrix: changes };
  const fromInbox = { isForeign: true };

  /** The address at which the kernels can reach a section of a batch. */
  function open(section: Section, index: number): number {
    const { offsets, windows } = sections[section];
    if (!outside) return offsets[index];
    new Uint8Array(buffer, windows[worker]).set(
      outside.subarray(offsets[index], offsets[index + 1]),
    );
    return windows[worker];
  }

  /** Copies a batch's state back to the store outside, if there is one. */
  function save(index: number): void {
    const { offsets, windows } = sections[state];
    outside?.set(
      new Uint8Array(buffer, windows[worker], offsets[index + 1] - offsets[index]),
      offsets[index],
    );
  }

  function batchAt(index: number): Batch {
    const { offsets } = sections.text;
    const start = open("text", index);
    const end = start + offsets[index + 1] - offsets[index];
    return { start, end, open: (section) => open(section, index) };
  }

  /** Shares out the first words among the workers and, if they are wanted, all batches before those. */
  function share(
    wordCount: number,
    onWord?: (word: number) => void,
    onDocument?: (document: DocumentCursor) => void,
  ): void {
    const batchCount = onDocument ? sections.text.offsets.length - 1 : 0;
    control.share(batchCount + Math.ceil(wordCount / WORDS_PER_TASK), (task) => {
      if (task < batchCount) return sampler.forEachCounted(batchAt(task), onDocument!);
      const first = (task - batchCount) * WORDS_PER_TASK;
      const end = Math.min(first + WORDS_PER_TASK, wordCount);
      for (let word = first; word < end; word++) onWord!(word);
    });
  }

  function readTotals(): void {
    const first = layout.topicTotals / 8;
    roundTotals.set(doubles.subarray(first, first + stride));
  }

  /** Adds all workers' changes to one part of the totals, which is whole cache lines. */
  function mergeTotals(part: number): void {
    const edge = (index: number): number =>
      Math.min(8 * Math.ceil(stride / 8 * index / workerCount), stride);
    const end = edge(part + 1);
    for (const { totalChanges } of layout.workers) {
      for (let topic = edge(part); topic < end; topic++) {
        doubles[layout.rankTotals / 8 + topic] += doubles[totalChanges / 8 + topic];
        doubles[totalChanges / 8 + topic] = 0;
      }
    }
  }

  function mergePart(part: number): void {
    for (const queue of copies?.keys() ?? [part]) {
      forEachChunk(cells, layout, queue, own.kernel(sampler.merge, toCounts));
    }
    mergeTotals(part);
    if (!layout.isDistributed) return;
    forEachChunk(cells, layout, workerCount + part, own.kernel(sampler.merge, toChanges));
  }

  function closeLog(): void {
    if (layout.isDistributed) control.waitForAnswer(askMainThread);
    clearLog(cells, layout);
  }

  function merge(): void {
    if (copies) control.each(() => mergePart(worker), closeLog);
    else control.share(workerCount, mergePart, closeLog);
    if (!layout.isDistributed) return;

    const end = inbox + cells[plan.inboxLength / 4];
    control.each(() => own.kernel(sampler.merge, fromInbox)(inbox, end));
    const add = own.kernel(addRow);
    share(plan.summedWords[state], (word) => add(word, changes + 4 * stride * word));
  }

  return {
    /** Runs passes over all documents, merging after each round. */
    pass({ passes }: { passes: readonly Pass[] }): void {
      // The main thread may have changed the shared counts since the last job.
      const length = copy === wordTopic ? 0 : stride * vocabularySize;
      if (copies) {
        control.each(() => cells.copyWithin(copy / 4, wordTopic / 4, wordTopic / 4 + length));
      }
      for (const { step, key } of passes) {
        const starts = step.kind === "smart" ? plan.smartRoundStarts : plan.roundStarts;
        for (let round = 0; round + 1 < starts.length; round++) {
          let isPrepared = false;
          control.share(starts[round + 1] - starts[round], (task) => {
            if (!isPrepared) {
              readTotals();
              sampler.prepare?.();
              isPrepared = true;
            }
            sampler.run(step, batchAt(starts[round] + task), key);
            save(starts[round] + task);
          });
          merge();
        }
      }
    },

    /** This worker's part of the log-likelihood. */
    likelihood(): number {
      const likelihoodOf = likelihoodFor(context);
      let sum = 0;
      readTotals();
      share(0, undefined, (document) => {
        sum += likelihoodOf(document);
      });
      return sum;
    },

    /** This worker's part of the histograms. */
    tally({ key, largestCount, hasWords }: TallyJob): Int32Array {
      const histograms = new Histograms(layout.topicCount, largestCount);
      const counts = rowView(context, context.counts);
      const add = context.kernel(addWordToRow);
      share(
        hasWords ? vocabularySize : 0,
        (word) => {
          counts.fill(0);
          add(word, context.counts);
          histograms.addWord(counts, randomStream(~key, word));
        },
        (document) =>
          histograms.addDocument(document.tokens, counts, randomStream(key, document.key)),
      );
      return histograms.cells;
    },

    /** Copies between shared arrays, to spare the main thread. */
    copy({ from, to }: Record<"from" | "to", Uint16Array>): void {
      control.share(1, () => to.set(from));
    },

    /** Adds the word counts to the plan's sums. */
    addToSums(): void {
      const add = context.kernel(addWordToRow);
      share(vocabularySize, (word) => add(word, plan.sums + 4 * stride * word));
    },
  };
}
