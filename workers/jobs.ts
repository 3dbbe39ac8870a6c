// The messages between the pool and its workers.

import type { Algorithm } from "../engine/algorithms.ts";
import type { Layout } from "../engine/layout.ts";
import type { Step } from "../engine/sampler.ts";
import type { KernelMemory } from "../engine/wasm/module.ts";
import type { MemoryPlan } from "./memory_plan.ts";

/** What a pool's workers share. Only training has a plan, and perhaps a store outside the memory. */
export interface SetUp extends KernelMemory {
  readonly layout: Layout;
  readonly plan?: MemoryPlan;
  readonly outside?: SharedArrayBuffer;
}

/** A pool's first message to a worker. */
export type Greeting = SetUp & { kind: "greet"; worker: number };

/** A pass over all documents, with the key of its random streams. */
export interface Pass {
  readonly step: Step;
  readonly key: number;
}

/** What histograms to make. */
export interface TallyJob {
  /** The key of the random streams that round CVB0's counts. */
  readonly key: number;
  readonly largestCount: number;
  /** Whether this process tallies the words, which all processes have. */
  readonly hasWords: boolean;
}

export type TrainingJob =
  | { kind: "pass"; passes: readonly Pass[] }
  | { kind: "copy"; from: Uint16Array; to: Uint16Array }
  | { kind: "tally" } & TallyJob
  | { kind: "likelihood" | "addToSums" };

/** Work for all workers. */
export type Job = TrainingJob & { algorithm: Algorithm };

/** What a worker is sent. It learns a task before it is called on to run it. */
export type Message =
  | Greeting
  | Job
  | { kind: "learn"; name: string; common: unknown }
  | { kind: "call"; input: unknown };

/** What a worker sends. */
export type Answer = { result: unknown } | { failure: string } | { asks: true };
