// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { adjustedRand, nmi, purity } from "../../bench/agreement.ts";
import { randomSource } from "../../bench/planted.ts";
import { buildCorpus, evaluate, listTopics, splitCorpus, train } from "../../mod.ts";
import { correctRounding } from "../../training/assemble.ts";
import { wardGroups } from "../../training/consensus/ward.ts";
import { LEAST_WORK } from "../../training/ranges.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { assertNear, separateTopics, sum, zipfDocuments } from "../helpers.ts";

/** The planted topics of which some topic has all its top words. */
function plantedFound(model) {
  const sources = listTopics(model, 5).map((
    { words },
  ) => [...new Set(words.map((word) => word.split("w")[0]))]);
  return new Set(sources.filter(({ length }) => length === 1).flat()).size;
}

/** Short texts of one topic each, half of whose words are common to all. */
function headlines(topics, documents, length = 7) {
  const random = randomSource(3);
  const pick = (count) => Math.floor(count ** random());
  return Array.from(
    { length: documents },
    (_, document) =>
      Array.from(
        { length },
        () => random() < 0.5 ? `common${pick(150)}` : `t${document % topics}w${pick(80)}`,
      ),
  );
}

Deno.test("Every seed finds all of some separate topics, in long texts, short ones and a mix", async () => {
  using _ = keepWorkers();
  const cases = [
    [12, separateTopics(12, 600, 80)],
    [50, separateTopics(50, 2500, 60)],
    [12, separateTopics(12, 1200, 8)],
    [12, [...separateTopics(12, 100, 80), ...separateTopics(12, 1000, 8, 1)]],
  ];
  for (const [topics, documents] of cases) {
    for (const seed of [0, 1, 2, 3]) {
      const { model } = await train(buildCorpus(documents), { topics, seed, workers: 1 });
      assert.equal(
        plantedFound(model),
        topics,
        `${topics} topics in ${documents.length} documents, seed ${seed}`,
      );
    }
  }
});

Deno.test("Short texts get the same topics under any seed, and the model is the consensus", async () => {
  const documents = headlines(15, 3000);
  const corpus = buildCorpus(documents);
  const found = [];
  for (const seed of [0, 1]) {
    const { model, consensusShare, stages } = await train(corpus, { topics: 15, seed });
    assert.deepEqual([consensusShare, stages[0].algorithm], [1, "mixture"]);
    assertNear(sum(model.topicTokens), corpus.tokenCount, 0.1, "the model's tokens");
    found.push(documents.map((tokens) => model.infer(tokens).topic));
  }
  assert.ok(adjustedRand(...found) > 0.95);
  assert.ok(purity(found[0], documents.map((_, document) => document % 15)) > 0.95);
});

Deno.test("Short texts that mix topics are predicted as well as by plain LDA", async () => {
  const { training, heldOut } = splitCorpus(buildCorpus(separateTopics(6, 700, 25)), {
    heldOut: 0.2,
  });
  const auto = await train(training, { topics: 6 });
  const plain = await train(training, { topics: 6, algorithm: "cgs" });
  assert.equal(auto.consensusShare, 0);
  const ours = await evaluate(auto.model, heldOut);
  const theirs = await evaluate(plain.model, heldOut);
  assert.ok(ours.heldOutPerplexity < 1.01 * theirs.heldOutPerplexity);
});

Deno.test("The consensus is the same on any number of workers, for short texts and for a sample", async () => {
  using _ = keepWorkers();
  for (const [documents, iterations] of [[headlines(5, 1500), 90], [zipfDocuments(500, 150), 50]]) {
    const corpus = buildCorpus(documents);
    const results = [];
    for (const workers of [1, 2, 5]) {
      const { model, stability, stages } = await train(corpus, { topics: 5, iterations, workers });
      assert.ok(stages[0].chains.sample < 1);
      results.push([model.toBytes(), stability]);
    }
    for (const result of results) assert.deepEqual(result, results[0]);
  }
});

Deno.test("Any budget of sweeps is spent exactly", async () => {
  using _ = keepWorkers();
  const corpora = [headlines(3, 60), zipfDocuments(30, 90), zipfDocuments(20, 200)].map((
    documents,
  ) => buildCorpus(documents));
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...corpora),
      fc.nat(300),
      fc.constantFrom(1, 3, 9),
      async (corpus, iterations, topics) => {
        const result = await train(corpus, { topics, iterations });
        assert.deepEqual([result.iterations, sum(result.stages.map((stage) => stage.iterations))], [
          iterations,
          iterations,
        ]);
      },
    ),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("A seeded topic takes its theme in short texts, among few topics or many", async () => {
  using _ = keepWorkers();
  const documents = headlines(12, 2400);
  const corpus = buildCorpus(documents);
  for (const topics of [5, 12, 40]) {
    const { model } = await train(corpus, {
      topics,
      seedWords: [{ name: "Seven", words: ["t7w1", "t7w2"] }],
    });
    const seeded = model.names.indexOf("Seven");
    const own = documents.filter((tokens) => tokens.includes("t7w1"));
    assert.ok(
      own.filter((tokens) => model.infer(tokens).topic === seeded).length > 0.9 * own.length,
      `${topics} topics`,
    );
    assert.ok(model.topWords(seeded, 30).filter(({ word }) => word.startsWith("t7w")).length > 8);
  }
});

Deno.test("A seed may be a phrase, or end in a star", async () => {
  const corpus = buildCorpus([
    ...Array(20).fill(["fake_news", "hoax"]),
    ...Array(20).fill(["vaccine", "vaccination"]),
    ...Array(20).fill(["goal", "team"]),
  ]);
  const seedWords = [{ name: "Lies", words: ["fake news"] }, {
    name: "Health",
    words: ["Vaccin*", "zebra*"],
  }];
  const { model, missingSeedWords } = await train(corpus, { topics: 3, seedWords });
  assert.deepEqual(missingSeedWords, ["zebra*"]);
  assert.deepEqual(
    ["hoax", "vaccination", "goal"].map((word) => model.names[model.infer([word]).topic]),
    ["Lies", "Health", null],
  );
});

Deno.test("Ward's method joins what a search through all pairs joins", async () => {
  const points = fc.uniqueArray(fc.integer({ min: 0, max: 1e6 }), { minLength: 2, maxLength: 14 });
  await fc.assert(
    fc.property(points, fc.nat(), (places, choice) => {
      const groupCount = 1 + choice % places.length;
      const xs = places.map((place) => Math.sin(place));
      const groups = xs.map((_, point) => [point]);
      const weights = places.map((place) => 1 + place % 3);
      const weight = (group) => sum(group.map((point) => weights[point]));
      const centre = (group) =>
        sum(group.map((point) => weights[point] * xs[point])) / weight(group);
      const cost = ([a, b]) =>
        weight(a) * weight(b) / (weight(a) + weight(b)) * (centre(a) - centre(b)) ** 2;
      while (groups.length > groupCount) {
        const [[a, b]] = groups.flatMap((a, index) => groups.slice(0, index).map((b) => [a, b]))
          .sort((x, y) => cost(x) - cost(y));
        b.push(...a);
        groups.splice(groups.indexOf(a), 1);
      }
      const found = wardGroups(
        Float32Array.from(xs.flatMap((x) => xs.map((y) => (x - y) ** 2))),
        Float64Array.from(weights),
        groupCount,
      );
      assert.equal(new Set(found).size, groupCount);
      for (const group of groups) assert.equal(new Set(group.map((point) => found[point])).size, 1);
    }),
    { seed: 1 },
  );
});

Deno.test("Counts are corrected for rounding, and refused when they are far off", () => {
  const counts = Float32Array.of(5.1, 5.1);
  correctRounding(counts, Float64Array.of(10));
  assert.deepEqual([...counts], [5, 5]);
  assert.throws(
    () => correctRounding(Float32Array.of(4464, 0), Float64Array.of(70_000)),
    /70000.*4464/,
  );
});

Deno.test("The measures of agreement have the values worked by hand", () => {
  const topics = [0, 0, 1, 1];
  const categories = ["a", "a", "a", "b"];
  assert.equal(purity(topics, categories), 0.75);
  // The entropies are 1, 0.8113 and, together, 1.5 bits. One pair of six is together in both, as by chance.
  assertNear(nmi(topics, categories), 2 * 0.3113 / 1.8113, 1e-4);
  assert.equal(adjustedRand(topics, categories), 0);
  assert.equal(adjustedRand(topics, ["x", "x", "y", "y"]), 1);
});

Deno.test("Where the chains disagree, the model is the kept chain's", async () => {
  const random = randomSource(2);
  const answers = Array.from(
    { length: 300 },
    () => Array.from({ length: 8 }, () => `w${Math.floor(400 ** random())}`),
  );
  assert.equal((await train(buildCorpus(answers), { topics: 6 })).consensusShare, 0);
});

Deno.test("Loops that are shared among workers give what the calling thread gives", async () => {
  const usual = { ...LEAST_WORK };
  const corpus = buildCorpus([...headlines(4, 150), ...zipfDocuments(15, 70)]);
  const results = [];
  try {
    for (const nanoseconds of [Infinity, 1]) {
      Object.assign(LEAST_WORK, { sent: nanoseconds, range: 1, cell: 0 });
      const { model, stability } = await train(corpus, { topics: 4, iterations: 100, workers: 3 });
      assert.equal(stability.length, 4);
      results.push([model.toBytes(), stability]);
    }
  } finally {
    Object.assign(LEAST_WORK, usual);
  }
  assert.deepEqual(results[1], results[0]);
});
