// Finds the topic shares of packed documents, under topics that are held still.

import { FEW_TOPICS, widthFor } from "./active_topics.ts";
import { type KernelContext, rowView } from "./context.ts";
import { DocumentCursor } from "./documents.ts";
import { inferDocument, pairRecordBytes } from "./kernels/inference.ts";

/** Active topics are chosen only once, from a rough estimate, so there are more than in training. */
const ACTIVE_TOPIC_FACTOR = 4;

function inferenceWidth(pairs: number, stride: number): number {
  return stride <= FEW_TOPICS
    ? stride
    : widthFor(pairs, { stride, activeTopicFactor: ACTIVE_TOPIC_FACTOR });
}

/** The bytes of working space that a document with so many pairs needs. */
export function inferenceBytes(pairs: number, stride: number): number {
  return pairs * pairRecordBytes(inferenceWidth(pairs, stride));
}

/** Writes a row of 64-bit shares at `out` for each document from `start` to `end`. */
export type InferBatch = (start: number, end: number, out: number, workingSpace: number) => void;

/** Makes one worker's inference, for a memory whose matrix holds the words' probabilities. */
export function createInference(context: KernelContext): InferBatch {
  const { stride, topicCount, memory } = context;
  return (start, end, out, workingSpace) => {
    // The memory may have grown since the last call, so the views are made here.
    const alpha = rowView(context, context.alpha);
    const active = rowView(context, context.counts);
    const others = rowView(context, context.weights);
    const topics = new Uint16Array(memory.buffer, context.topics, stride);
    const shares = new Float64Array(memory.buffer);
    const document = new DocumentCursor(memory.buffer);
    let row = out / 8;
    for (let at = start; at < end; at = document.end) {
      const width = inferenceWidth(document.open(at).pairs, stride);
      const counts = width === stride ? active : others;
      if (document.pairs === 0) counts.fill(0);
      else {
        context.kernel(inferDocument, width)(at, workingSpace);
        for (let lane = 0; width < stride && lane < width; lane++) {
          others[topics[lane]] = active[lane];
        }
      }
      let sum = 0;
      for (let topic = 0; topic < topicCount; topic++) {
        shares[row + topic] = Math.max(counts[topic], 0) + alpha[topic];
        sum += shares[row + topic];
      }
      for (let topic = 0; topic < topicCount; topic++) shares[row + topic] /= sum;
      row += topicCount;
    }
  };
}
