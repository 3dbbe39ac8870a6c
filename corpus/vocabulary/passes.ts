// Learning a vocabulary is a generator that asks for its passes over the tokens to be run. So one
// piece of code serves a caller who waits, and one who has workers.

import { Yielder } from "../../internal/event_loop.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { moving } from "../../internal/worker.ts";
import { workersFor } from "../../workers/pool.ts";
import { runTasks, type Task } from "../../workers/tasks.ts";
import type { Block } from "../storage/block.ts";

/** A pass is cut into at most this many parts. Each brings back a count for every word. */
export const PARTS = 16;
/** A pass over this many tokens takes some 20 ms, and so does compiling it on one more worker. */
const PART_TOKENS = 1 << 19;

interface Pass {
  readonly task: Task<unknown, unknown, unknown>;
  readonly inputs: readonly unknown[];
  readonly common: unknown;
  readonly tokens: number;
}

/** Steps, between which the event loop may have a turn. */
export type Learning<T> = Generator<Pass | void, T, unknown>;

/** Some blocks, and the number of this rank's documents before them. */
export interface Part {
  readonly blocks: Block[];
  readonly first: number;
}

/** Calls a task for each input. Together they go through so many tokens. */
export function* pass<Input, Result, Common>(
  task: Task<Input, Result, Common>,
  inputs: readonly Input[],
  common: Common,
  tokens: number,
): Learning<Result[]> {
  return (yield { task, inputs, common, tokens } as Pass) as Result[];
}

/** Hands a part's tokens, and any other arrays, to another thread along with a message. */
export function withBlocks<T extends { blocks: Block[] }>(value: T, ...more: ArrayBufferView[]): T {
  return moving(value, ...value.blocks.flatMap(({ tokens, ends }) => [tokens, ends]), ...more);
}

/** Lends all blocks, in parts, to a task that may change them and must give them back. */
export function* passOverBlocks<Result extends { blocks: Block[] }, Common>(
  task: Task<Part, Result, Common>,
  blocks: readonly Block[],
  common: Common,
): Learning<Result[]> {
  const total = blocks.reduce((sum, { tokens }) => sum + tokens.length, 0);
  const parts: Part[] = [];
  let first = 0;
  let room = 0;
  for (const { tokens, ends } of blocks) {
    if (room <= 0) {
      parts.push({ blocks: [], first });
      room = Math.max(total / PARTS, PART_TOKENS);
    }
    parts.at(-1)!.blocks.push({ tokens, ends });
    room -= tokens.length;
    first += ends.length;
  }
  const results = yield* pass(task, parts.map((part) => withBlocks(part)), common, total);
  results.flatMap(({ blocks }) => blocks).forEach((block, at) => Object.assign(blocks[at], block));
  return results;
}

/** Takes all steps on this thread, without a pause. */
export function learnNow<T>(learning: Learning<T>): T {
  let step = learning.next();
  while (!step.done) {
    const pass = step.value;
    step = learning.next(pass && pass.inputs.map((input) => pass.task(input, pass.common)));
  }
  return step.value;
}

/** Takes the steps with pauses for timers and signals, and runs long passes on workers. */
export async function learnOnWorkers<T>(learning: Learning<T>, options: WorkOptions): Promise<T> {
  const { signal } = options;
  const yielder = new Yielder(signal);
  let results: unknown;
  for (;;) {
    signal?.throwIfAborted();
    const { done, value } = learning.next(results);
    if (done) return value;
    if (yielder.isDue()) await yielder.yieldToEventLoop();
    if (!value) continue;
    const { task, inputs, common, tokens } = value;
    const milliseconds = 20 * tokens / PART_TOKENS;
    const workers = Math.min(workersFor(options, Infinity), Math.ceil(tokens / PART_TOKENS));
    results = await runTasks(task, inputs, { workers, signal, common, milliseconds });
  }
}
