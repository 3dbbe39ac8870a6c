// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { scoreCoherence } from "../../analysis/scores/coherence.ts";
import { isNoise } from "../../analysis/scores/noise.ts";
import { randomSource } from "../../bench/planted.ts";
import { buildCorpus, recordRun, select, train } from "../../mod.ts";
import { onRanks } from "./ranks.ts";

/** Answers of 2 to 13 words. A share of the words is from the answer's theme, and the rest are common. */
function answers({ count = 300, themed = 0, isUniform = false, seed = 0 } = {}) {
  const random = randomSource(seed);
  const pick = (size) => Math.floor(isUniform ? size * random() : size ** random());
  return Array.from({ length: count }, () => {
    const theme = Math.floor(6 * random());
    return Array.from(
      { length: 2 + 12 * random() },
      () => random() < themed ? `t${theme}w${pick(40)}` : `w${pick(500)}`,
    );
  });
}

Deno.test("Random words hold no topics, however they are drawn or copied", async () => {
  for (let seed = 0; seed < 4; seed++) {
    const skewed = answers({ seed });
    const kinds = [
      skewed,
      answers({ seed, isUniform: true }),
      skewed.map((words) => [...new Set(words)]),
      [...skewed, ...skewed],
      [...skewed, ...skewed.slice(0, 20).map((words, at) => [...words, `w${at}`])],
      [...skewed, ...skewed.slice(0, 20).map(([word]) => [..."abcdefghijkl", word])],
    ];
    for (const [kind, documents] of kinds.entries()) {
      assert.equal(await isNoise(buildCorpus(documents)), true, `Seed ${seed}, kind ${kind}`);
    }
  }
});

Deno.test("Faint themes in 300 short answers are not taken for noise, on any ranks", async () => {
  for (let seed = 0; seed < 8; seed++) {
    assert.ok(!await isNoise(buildCorpus(answers({ themed: 0.3, seed }))));
  }
  const corpus = buildCorpus(answers({ themed: 0.5, count: 200 }));
  assert.deepEqual(
    await onRanks(corpus, 10, (own) => isNoise(own)),
    Array(10).fill(false),
  );
  // No rank's thirty answers would be enough to tell alone.
  assert.deepEqual(
    await onRanks(buildCorpus(answers()), 10, (own) => isNoise(own)),
    Array(10).fill(true),
  );
});

Deno.test("Too little text to tell is not noise", async () => {
  assert.ok(!await isNoise(buildCorpus(answers({ count: 40 }))));
  assert.ok(!await isNoise(buildCorpus([answers({ count: 1000 }).flat()])));
});

Deno.test("One long document is judged by its passages", async () => {
  const themed = Array.from(
    { length: 60 },
    (_, seed) =>
      answers({ count: 14, seed }).flat().map((word, at) => at % 2 ? word : `${word}t${seed % 3}`),
  );
  assert.ok(!await isNoise(buildCorpus([themed.flat()], { chunk: 100 })));
  assert.ok(await isNoise(buildCorpus([answers({ count: 800 }).flat()], { chunk: 100 })));
});

Deno.test("Rare words that never meet are less coherent than any that do", async () => {
  const corpus = buildCorpus([...Array(20).fill(["a"]), ["a", "b"], ["c"], ["d"]], { minDf: 1 });
  const lists = ["ab", "cd"].map((pair) => [...pair].map((it) => corpus.vocabulary.indexOf(it)));
  const [seldom, never] = await scoreCoherence(lists, corpus);
  assert.ok(never.umass < seldom.umass && never.npmi < seldom.npmi);
});

Deno.test("On noise, a run's record warns and select recommends nothing", async () => {
  const options = { iterations: 30, workers: 1 };
  for (const themed of [0, 0.8]) {
    const corpus = buildCorpus(answers({ themed }));
    const { warnings } = await recordRun(corpus, await train(corpus, { ...options, topics: 6 }));
    assert.equal(warnings.some(({ kind }) => kind === "noise"), themed === 0);
  }
  const { recommended, reason, recurrence } = await select(buildCorpus(answers()), {
    ...options,
    topics: [1, 2],
  });
  assert.deepEqual([recommended, recurrence], [null, []]);
  assert.match(reason, /no topics/);
});
