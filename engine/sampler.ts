// What a worker asks of an algorithm.

import type { Algorithm } from "./algorithms.ts";
import type { DocumentCursor } from "./documents.ts";
import type { mergeCgs } from "./kernels/cgs_moves.ts";

/** Some packed documents, from one address up to another. */
export interface Batch {
  readonly start: number;
  readonly end: number;
  /** Gives the address of the state that an algorithm keeps for them. Call it once for each. */
  open(algorithm: Algorithm): number;
}

/** Words that draw their documents to some topics at the start. */
export type SeedWords = ReadonlyMap<number, readonly number[]>;

/** What one pass over the documents does. */
export type Step =
  /** A sweep. `age` counts the sweeps that its algorithm has made before it. */
  | { readonly kind: "sweep"; readonly age: number }
  /** A start among the first `topicCount` topics, at random. */
  | { readonly kind: "random"; readonly topicCount: number; readonly seedWords?: SeedWords }
  /** A start that draws each token by the counts so far. */
  | { readonly kind: "smart" }
  /** A start of CVB0 from CGS's assignments. */
  | { readonly kind: "handover" }
  /** Counts a state that was loaded. */
  | { readonly kind: "restore" };

/** One worker's sampler. */
export interface Sampler {
  /** Reads what holds for a round. */
  prepare?(): void;
  /** Takes a step on some documents, and logs their moves. The key picks their random streams. */
  run(step: Step, batch: Batch, key: number): void;
  /** Generates the kernel that applies logged moves. */
  readonly merge: typeof mergeCgs;
  /** Visits some documents, each with its topic counts in the worker's `counts` row. */
  forEachCounted(batch: Batch, visit: (document: DocumentCursor) => void): void;
}
