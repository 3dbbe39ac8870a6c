// The ways to give tokens their assignments outside a sweep.

import { assignmentBytes, endOf, firstToken, keyOf, tokenCountOf, wordOf } from "./documents";
import { scratchRow, topicCount } from "./layout";
import { logMove, NO_TOPIC } from "./moves";
import { advance, below, openStream, ORDER_STREAM, permute, START_STREAM, uniform } from "./random";
import { addFloat, clearRow, drawTopic } from "./vectors";
import { weighNewToken } from "./weights";

// A smart start counts the document's other tokens of a word only this far to either side, so that
// one word said many thousand times costs no more than other text.
const NEIGHBOURS: i32 = 64;

/** Gives each token a uniform topic. */
export function startCgsRandom(document: usize, end: usize, assignment: usize): void {
  for (; document < end; document = endOf(document)) {
    let random = openStream(START_STREAM, keyOf(document));
    for (let token = firstToken(document); token < endOf(document); token += 4, assignment += 2) {
      const topic = below(random = advance(random), topicCount);
      store<u16>(assignment, topic);
      logMove(wordOf(load<u32>(token)), NO_TOPIC, topic);
    }
  }
}

/** Adds a document's tokens in a seeded shuffle, drawing each by the counts so far. */
export function startCgsSmart(document: usize, end: usize, state: usize): void {
  const counts = scratchRow(0), weights = scratchRow(1), cumulative = scratchRow(2);
  for (; document < end; state += assignmentBytes(document), document = endOf(document)) {
    const length = tokenCountOf(document), tokens = firstToken(document);
    const order = openStream(ORDER_STREAM, keyOf(document));
    let random = openStream(START_STREAM, keyOf(document));
    for (let index: u32 = 0; index < length; index++) store<u16>(state + (index << 1), NO_TOPIC);
    clearRow(counts);

    for (let step: u32 = 0; step < length; step++) {
      const index = permute(step, length, order), word = wordOf(load<u32>(tokens + (index << 2)));
      clearRow(weights);
      for (let side = -1; side <= 1; side += 2) {
        for (let distance = 1; distance <= NEIGHBOURS; distance++) {
          const other = index + side * distance;
          if (other >= length || wordOf(load<u32>(tokens + (other << 2))) != word) break;
          const topic = <u32>load<u16>(state + (other << 1));
          if (topic != NO_TOPIC) addFloat(weights + (topic << 2), 1);
        }
      }
      weighNewToken(word, counts, weights, cumulative);
      const topic = drawTopic(cumulative, uniform(random = advance(random)));
      store<u16>(state + (index << 1), topic);
      addFloat(counts + (topic << 2), 1);
      logMove(word, NO_TOPIC, topic);
    }
  }
}

/** Counts assignments that were put in place from outside. */
export function restoreCgs(document: usize, end: usize, assignment: usize): void {
  for (; document < end; document = endOf(document)) {
    for (let token = firstToken(document); token < endOf(document); token += 4, assignment += 2) {
      logMove(wordOf(load<u32>(token)), NO_TOPIC, load<u16>(assignment));
    }
  }
}
