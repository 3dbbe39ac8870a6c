// What dense and sparse CGS both keep of the document in hand.
//
// Each topic has a vector: the document's count twice, alpha, and the rest of the totals. A move then
// takes one load and one store, and the factor's two sums are one addition.

import type { KernelContext } from "../context.ts";
import type { Arena } from "../layout.ts";
import { elementOf, floatsAt, type Index, intAt, shortAt } from "../wasm/memory.ts";
import { type Cell, variable } from "../wasm/statements.ts";
import type { F32x4, I32 } from "../wasm/values.ts";
import { writeMove } from "./cgs_moves.ts";
import { firstTokenOf, tokenCountOf, wordOf } from "./tokens.ts";

/** The bytes of a token's assignment. */
export const ASSIGNMENT_BYTES = 2;

/** The bytes of a topic's vector. */
export const TOPIC_BYTES = 16;

/** A token in hand: as it is packed, and its assignment. */
export interface Token {
  readonly packed: I32;
  readonly from: I32;
}

/** Generates the steps through one document's tokens. Its fields and rows begin at `start`. */
export class CgsDocument {
  readonly start: number;
  /** The address of the topics' vectors. */
  readonly topics: number;
  /** The addresses of the next token and of its assignment, and the tokens from there to the end. */
  readonly tokenAt: Cell<I32>;
  readonly assignmentAt: Cell<I32>;
  readonly tokensLeft: Cell<I32>;

  /** @param one What adds a token to a topic's vector: 1, 1, 0, 0. */
  constructor({ stride }: KernelContext, scratch: Arena, readonly one: Cell<F32x4>) {
    this.start = scratch.take(12);
    this.tokenAt = intAt(this.start, 0);
    this.assignmentAt = intAt(this.start, 1);
    this.tokensLeft = intAt(this.start, 2);
    this.topics = scratch.take(TOPIC_BYTES * stride);
  }

  /** Goes to a document's first token. */
  enter(document: I32, assignments: I32): void {
    this.tokenAt.set(firstTokenOf(document));
    this.assignmentAt.set(assignments);
    this.tokensLeft.set(tokenCountOf(document));
  }

  /** Reads the token that lies so many steps on. */
  read(step: I32): Token {
    return {
      packed: variable(intAt(this.tokenAt, step)),
      from: variable(shortAt(this.assignmentAt, step)),
    };
  }

  /** Gives that token its new topic, and writes the move. */
  assign(step: I32, { packed, from }: Token, to: I32, moves: Cell<I32>): void {
    shortAt(this.assignmentAt, step).set(to);
    writeMove(moves, wordOf(packed), from, to);
  }

  advance(steps: I32): void {
    this.tokenAt.set(elementOf(this.tokenAt, steps, 4));
    this.assignmentAt.set(elementOf(this.assignmentAt, steps, ASSIGNMENT_BYTES));
    this.tokensLeft.set(this.tokensLeft.sub(steps));
  }

  /** Changes a topic's count by one token, and gives its new factor in the first lane. */
  changeCount(topic: I32, change: 1 | -1): F32x4 {
    const cell = floatsAt(this.topics, topic);
    const vector = variable(change > 0 ? cell.add(this.one) : cell.sub(this.one));
    cell.set(vector);
    // This is `factorsOf` for one topic, with the numerator in lane 0 and the denominator in lane 1.
    const sums = variable(vector.add(vector.shuffle(vector, 2, 3, 0, 1)));
    return variable(sums.div(sums.shuffle(sums, 1, 0, 3, 2)));
  }
}

/** Stores the vectors of the four topics at an index of the rows. */
export function storeTopics(
  topics: number,
  vector: Index,
  counts: F32x4,
  alpha: F32x4,
  rest: F32x4,
): void {
  const first = elementOf(topics, vector, 4 * TOPIC_BYTES);
  for (const lane of [0, 2]) {
    const tails = variable(alpha.shuffle(rest, lane, lane + 4, lane + 1, lane + 5));
    floatsAt(first, lane).set(counts.shuffle(tails, lane, lane, 4, 5));
    floatsAt(first, lane + 1).set(counts.shuffle(tails, lane + 1, lane + 1, 6, 7));
  }
}
