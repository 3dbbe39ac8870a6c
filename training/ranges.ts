// Cuts a loop into ranges, and shares those among the workers. No result depends on the cuts.

import type { Ranks } from "../cluster/ranks.ts";
import type { WorkOptions } from "../internal/options/work.ts";
import { runTasks, type Task } from "../workers/tasks.ts";

/** A range of a loop's items. */
export type Range = readonly [first: number, end: number];

/** The workers that share a loop, and the ranks that share its sums. */
export type Work = WorkOptions & { ranks: Ranks };

/** The one table of whole numbers that all ranges add to, with {@linkcode addTo}. */
export interface Summed {
  readonly sums: Int32Array;
}

/** A loop's number of items, and about how long all of them take one thread. */
interface Loop {
  readonly count: number;
  readonly nanoseconds: number;
  /** The cells of the table that each range sums for itself, if there is one. */
  readonly cells?: number;
}

/**
 * Less work than `sent` stays on the calling thread. A range must be worth its worker's warming up, and
 * several times the cost of its own table. All are in nanoseconds.
 */
export const LEAST_WORK = { sent: 1e6, range: 10e6, cell: 10 };

/** An abort cannot stop a range that has begun, so none should take longer than this. */
const MAX_NANOSECONDS = 2e8;

/** Fewer workers share a loop where their own tables would have more cells than this together. */
const MAX_CELLS = 2 ** 26;

/** Calls a task for ranges that cover a loop, and gives the results in order. */
export function shareOut<Result, Common>(
  task: Task<Range, Result, Common>,
  common: Common,
  { count, nanoseconds, cells = 0 }: Loop,
  { workers = 1, signal }: WorkOptions,
): Promise<Awaited<Result>[]> {
  const worthwhile = nanoseconds / (LEAST_WORK.range + LEAST_WORK.cell * cells);
  const used = Math.floor(Math.min(workers, MAX_CELLS / cells)) || 1;
  const wanted = used * Math.ceil(nanoseconds / used / MAX_NANOSECONDS);
  const length = Math.floor(Math.min(worthwhile, wanted, count)) || 1;
  const edge = (range: number): number => Math.floor(range * count / length);
  const ranges = Array.from({ length }, (_, range): Range => [edge(range), edge(range + 1)]);
  // Training's workers are running already, so even a little work is worth sending.
  const milliseconds = nanoseconds + cells < LEAST_WORK.sent ? 0 : Infinity;
  return runTasks(task, ranges, { workers: used, signal, common, milliseconds });
}

/** Shares out a task that adds to a table, and gives the sums of all ranges and all ranks. */
export async function sumOver<Common>(
  task: Task<Range, void, Common & Summed>,
  common: NoInfer<Common>,
  loop: Required<Loop>,
  work: Work,
): Promise<Int32Array> {
  const sums = sharedArray(Int32Array, loop.cells);
  await shareOut(task, { ...common, sums }, loop, work);
  work.ranks.sum(sums);
  return sums;
}

/** An array of zeros that all workers can write to. */
export function sharedArray<T>(
  Type: { new (buffer: ArrayBufferLike): T; BYTES_PER_ELEMENT: number },
  length: number,
): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

/** A copy of some numbers that all workers can read and write to. */
export function sharedCopy<T extends { set(values: ArrayLike<number>): void }>(
  Type: Parameters<typeof sharedArray<T>>[0],
  values: ArrayLike<number>,
): T {
  const copy = sharedArray(Type, values.length);
  copy.set(values);
  return copy;
}

/** Adds one range's whole numbers to those of all ranges. */
export function addTo(sums: Int32Array, own: Int32Array): void {
  for (let cell = 0; cell < own.length; cell++) {
    if (own[cell] !== 0) Atomics.add(sums, cell, own[cell]);
  }
}
