// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { PoolWorker } from "../../workers/spare_workers.ts";
import { runTasks, streamTasks } from "../../workers/tasks.ts";
import { copyCells } from "../../training/tasks.ts";

const ON_WORKERS = { milliseconds: Infinity, workers: 2 };

Deno.test("Little work is done in place, and no further ahead than it is read", async () => {
  const seen = [];
  const add = (input, common) => seen.push(input) + common;
  const results = streamTasks(add, [7, 8, 9], { milliseconds: 0, common: 10 });
  assert.equal((await results.next()).value, 11);
  assert.deepEqual(seen, [7]);
  assert.equal(PoolWorker.taken.size, 0);
});

Deno.test("A task that throws fails its call, and leaves no worker", async () => {
  await assert.rejects(runTasks(copyCells, [null, null, null], ON_WORKERS), /a worker failed/);
  assert.equal(PoolWorker.taken.size, 0);
});

Deno.test("An abort ends tasks with its reason, and leaves no worker", async () => {
  const stop = new AbortController();
  function* inputs() {
    yield null;
    assert.equal(PoolWorker.taken.size, 1);
    stop.abort(new RangeError());
  }
  const options = { ...ON_WORKERS, signal: stop.signal };
  await assert.rejects(runTasks(copyCells, inputs(), options), RangeError);
  assert.equal(PoolWorker.taken.size, 0);
});

/** A stream that has given its first result, and whose reader has paused. */
async function pausedStream(second, signal) {
  const common = {};
  const options = { milliseconds: Infinity, workers: 1, common, signal };
  const results = streamTasks(copyCells, [[0, 0], second, [0, 0]], options);
  await results.next();
  return results;
}

Deno.test("An abort ends a stream's workers while its reader is away", async () => {
  const stop = new AbortController();
  const results = await pausedStream([0, 0], stop.signal);
  stop.abort(new RangeError());
  assert.equal(PoolWorker.taken.size, 0);
  await assert.rejects(results.next(), RangeError);
});

Deno.test("What cannot be sent fails its call, and leaves no worker", async () => {
  const results = await pausedStream(() => {});
  await assert.rejects(results.next(), { name: "DataCloneError" });
  const options = { ...ON_WORKERS, common: () => {} };
  await assert.rejects(runTasks(copyCells, [[0, 0]], options), { name: "DataCloneError" });
  assert.equal(PoolWorker.taken.size, 0);
});
