// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { assertNear, sum, zipfDocuments } from "../helpers.ts";
import { openSession } from "./session.ts";

function recount(session, topicCount) {
  const counts = new Float64Array(session.corpus.vocabulary.length * topicCount);
  for (const { words, assignments, pairs } of session.views) {
    assignments?.forEach((topic, token) => counts[words[token] * topicCount + topic]++);
    for (const { word, count, responsibility } of pairs?.() ?? []) {
      for (const [topic, share] of responsibility.entries()) {
        counts[word * topicCount + topic] += count * share;
      }
    }
  }
  return counts;
}

async function assertCounted(session, topicCount, slack = 0) {
  const counts = recount(session, topicCount);
  assert.deepEqual(await session.takeCounts(), Float32Array.from(counts));
  session.topicTotals.forEach((total, topic) =>
    assertNear(
      total,
      sum(counts.filter((_, cell) => cell % topicCount === topic)),
      slack,
      "a total",
    )
  );
}

Deno.test("After any start and sweep, the counts equal a recount", async () => {
  using _ = keepWorkers();
  const documents = fc.array(
    fc.array(fc.integer({ min: 0, max: 12 }).map(String), {
      minLength: 1,
      maxLength: 300,
      size: "max",
    }),
    { minLength: 1, maxLength: 12 },
  );
  const options = fc.record({
    algorithm: fc.constantFrom("cgs", "cvb0"),
    topicCount: fc.constantFrom(1, 3, 8, 33, 170),
    workerCount: fc.integer({ min: 1, max: 5 }),
    isSparse: fc.boolean(),
    isSmart: fc.boolean(),
    residentBytes: fc.constantFrom(undefined, 0),
  });
  await fc.assert(
    fc.asyncProperty(documents, options, async (documents, options) => {
      const isCgs = options.algorithm === "cgs";
      using session = await openSession(documents, {
        ...options,
        isSparse: isCgs && options.isSparse,
      });
      await session.begin(options.algorithm, options.isSmart ? "smart" : "random");
      for (let sweep = 1; sweep <= 4; sweep++) {
        await assertCounted(session, options.topicCount, isCgs ? 0 : 0.001);
        await session.sweep(sweep, 1);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("Sparse counts hold the most topics that a model may have", async () => {
  const documents = Array.from({ length: 8 }, () => [...Array(900).fill("often"), "seldom"]);
  using session = await openSession(documents, {
    topicCount: 10_000,
    isSparse: true,
    workerCount: 2,
  });
  await session.begin("cgs", "random");
  await session.sweep(1, 2);
  assert.deepEqual(await session.takeCounts(), Float32Array.from(recount(session, 10_000)));
  assert.ok(session.topicTotals.slice(9000).some(Boolean));
});

Deno.test("A mixture's sweeps keep each document whole, and the counts right", async () => {
  using session = await openSession([...zipfDocuments(), zipfDocuments(400).flat()], {
    topicCount: 301,
    workerCount: 2,
  });
  await session.begin("mixture", "random");
  await session.sweep(1, 3);
  await assertCounted(session, 301);
  for (const { assignments } of session.views) assert.equal(new Set(assignments).size, 1);
});

Deno.test("CVB0's counts do not drift over 1,000 sweeps", async () => {
  const documents = [...zipfDocuments(60), zipfDocuments(200).flat()];
  using session = await openSession(documents, {
    algorithm: "cvb0",
    topicCount: 6,
    workerCount: 2,
  });
  await session.begin("cvb0", "random");
  await session.sweep(1, 1000);
  await assertCounted(session, 6, 0.05);
  assertNear(sum(session.topicTotals), session.corpus.tokenCount, 0.5, "the sum of the totals");
});

Deno.test("CVB0 takes over CGS's counts, dense or sparse", async () => {
  for (const isSparse of [false, true]) {
    using session = await openSession(zipfDocuments(), { algorithms: ["cgs", "cvb0"], isSparse });
    await session.begin("cgs", "random");
    await session.sweep(1, 5);
    const before = await session.takeCounts();
    const perplexity = await session.perplexity();
    await session.begin("cvb0", "handover");
    (await session.takeCounts()).forEach((count, cell) => assertNear(count, before[cell], 0.02));
    assertNear(await session.perplexity(), perplexity, 0.01, "perplexity");
  }
});

Deno.test("Documents kept outside the kernels' memory give the same counts", async () => {
  const results = [];
  for (const residentBytes of [undefined, 0]) {
    using session = await openSession(zipfDocuments(), {
      algorithms: ["cgs", "cvb0"],
      workerCount: 2,
      residentBytes,
    });
    await session.begin("cgs", "random");
    await session.sweep(1, 5);
    await session.begin("cvb0", "handover");
    await session.sweep(6, 5);
    results.push([await session.takeCounts(), await session.perplexity(), await session.tally(1)]);
  }
  assert.deepEqual(results[0], results[1]);
});

Deno.test("A worker that fails in mid-sweep ends the job with an error", async () => {
  using session = await openSession(zipfDocuments(), { workerCount: 3 });
  await session.begin("cgs", "random");
  // This word's row lies outside the memory.
  session.views[7].tokens[3] = 0xffffff;
  await assert.rejects(session.sweep(1, 10_000), /a worker failed: RuntimeError/);
  await assert.rejects(session.perplexity(), /a worker failed/);
});
