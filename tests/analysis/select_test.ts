// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { findTurn } from "../../analysis/selection/compare.ts";
import { nextSize, recommend } from "../../analysis/selection/select.ts";
import { plantedLines } from "../../bench/planted.ts";
import { matchRows } from "../../model/matching.ts";
import { buildCorpus, compare, diffModels, select, train } from "../../mod.ts";
import { separateTopics, sum, zipfDocuments } from "../helpers.ts";
import { modelOf } from "../report/fixtures.ts";
import { refuses } from "./tables.ts";

Deno.test("select recommends the planted number of topics", async () => {
  const overlapping = [...plantedLines({ documents: 600, length: 60, topics: 6, words: 307 })].map((
    line,
  ) => line.split(" "));
  for (
    const [documents, planted, topics] of [[separateTopics(4, 300), 4, [2, 4, 8]], [
      overlapping,
      6,
      [12, 3, 5, 6, 8],
    ]]
  ) {
    const { recommended, recurrence, candidates } = await select(buildCorpus(documents), {
      topics,
    });
    assert.equal(recommended, planted, JSON.stringify(candidates));
    assert.deepEqual(recurrence.map(({ seeds }) => seeds), Array(planted).fill(2));
    assert.ok(
      candidates.at(-1).stability < candidates.find((size) => size.topics === planted).stability,
    );
  }
});

Deno.test("Topics are matched one to one, for the largest sum", async () => {
  const best = (rows, free) =>
    rows.length === 0
      ? 0
      : Math.max(...free.map((column) =>
        rows[0][column] + best(rows.slice(1), free.filter((other) => other !== column))
      ));
  const square = fc.integer({ min: 1, max: 6 }).chain((size) => {
    const length = { minLength: size, maxLength: size };
    return fc.array(fc.array(fc.nat(9), length), length);
  });
  await fc.assert(
    fc.property(square, (gains) => {
      const columns = matchRows(gains).map(([, column]) => column);
      assert.equal(new Set(columns).size, gains.length);
      assert.equal(
        sum(columns.map((column, row) => gains[row][column])),
        best(gains, [...gains.keys()]),
      );
    }),
    { seed: 1 },
  );
});

Deno.test("Over a thousand topics are matched too, each with its like", () => {
  const columnOf = (row) => (7 * row + 3) % 1103;
  const table = Array.from(
    { length: 1100 },
    (_, row) =>
      new Float32Array(1103).map((_, column) =>
        column === columnOf(row) ? 0.5 + row % 5 / 10 : (row + column) % 4 / 10
      ),
  );
  assert.deepEqual(matchRows(table), table.map((_, row) => [row, columnOf(row)]));
  assert.deepEqual([matchRows([]), matchRows([[]])], [[], []]);
});

Deno.test("diffModels matches by words, across vocabularies, sizes and edits", () => {
  const first = modelOf([{ a: 3, b: 1 }, { c: 2 }]);
  const second = modelOf([{ x: 4 }, { c: 5 }, { b: 1, a: 1 }]);
  const pairs = (
    { matches, onlyA, onlyB },
  ) => [matches.map(({ a, b, overlap }) => [a, b, overlap]), onlyA, onlyB];
  assert.deepEqual(pairs(diffModels(first, second)), [[[0, 2, 0.75], [1, 1, 1]], [], [0]]);
  assert.deepEqual(pairs(diffModels(second, first)), [[[1, 1, 1], [2, 0, 0.75]], [0], []]);
  assert.deepEqual(pairs(diffModels(first, second.edit({ drop: [0, 1] }))), [
    [[0, 2, 0.75]],
    [1],
    [],
  ]);
  assert.throws(() => diffModels(first, "run"), TypeError);
});

Deno.test("The default sizes close in on the point where more topics stop helping", () => {
  for (let planted = 2; planted <= 59; planted++) {
    const scored = (topics) => ({
      topics,
      stability: 0.9,
      scoredTokens: 1e5,
      distinctTopics: topics,
      heldOutPerplexity: 100 * Math.max(planted / topics, 1),
    });
    const candidates = [5, 10, 20, 40].map(scored);
    for (let size; (size = nextSize(candidates));) {
      candidates.push(scored(size));
      candidates.sort((a, b) => a.topics - b.topics);
    }
    assert.equal(recommend(candidates).recommended, planted);
    assert.ok(candidates.length <= 11);
  }
});

Deno.test("Sizes that predict better by repeating topics are not recommended", () => {
  const scored = (topics) => ({
    topics,
    stability: 0.9,
    scoredTokens: 1e5,
    distinctTopics: Math.min(topics, 12),
    heldOutPerplexity: 1000 / topics,
  });
  const candidates = [5, 10, 20, 40].map(scored);
  assert.equal(nextSize(candidates), 12);
  const { recommended, reason } = recommend(candidates.toSpliced(2, 0, scored(12)));
  assert.equal(recommended, 12);
  assert.match(reason, /At 20, 40, the added topics are dead or repeat/);
});

Deno.test("A size that holds every theme is found, though a smaller one predicts better", () => {
  const scored = (topics) => ({
    topics,
    stability: topics === 50 ? 0.98 : 0.7,
    scoredTokens: 1e5,
    distinctTopics: Math.min(topics, 50),
    heldOutPerplexity: topics < 50 ? 5000 / topics : 145,
  });
  assert.equal(nextSize([20, 40, 60].map(scored)), 50);
  assert.equal(nextSize([20, 40, 50, 60].map(scored)), undefined);
  assert.equal(recommend([20, 40, 50, 60].map(scored)).recommended, 50);
});

Deno.test("A small held-out set does not justify more topics for a small gain, and a tiny one justifies none", () => {
  const sizes = (scoredTokens) =>
    [5, 40].map((topics) => ({
      topics,
      scoredTokens,
      stability: 0.7,
      distinctTopics: topics,
      heldOutPerplexity: 400 - topics / 2,
    }));
  assert.deepEqual([150, 300, 20_000].map((tokens) => recommend(sizes(tokens)).recommended), [
    null,
    5,
    40,
  ]);
});

Deno.test("select recommends nothing when no size is stable", () => {
  const candidates = [5, 10].map((topics) => ({
    topics,
    stability: 0.4,
    scoredTokens: 1e5,
    heldOutPerplexity: 1000 / topics,
  }));
  assert.deepEqual([recommend(candidates).recommended, nextSize(candidates)], [null, undefined]);
});

Deno.test("select and compare refuse wrong options before they train", async () => {
  const corpus = buildCorpus(separateTopics(2, 20));
  await refuses(select(corpus, { topics: [2, 0] }), '"topics"');
  await refuses(
    select(corpus, { seedWords: [] }),
    '"seedWords"',
  );
  await refuses(
    compare(corpus, { algorithm: "cgs" }),
    '"algorithm"',
  );
});

Deno.test("The turn is the first, or the second in a row, to set no new minimum", () => {
  const history = [9, 9, 9, 7, 8, 6, 6, 7, 5].map((trainingPerplexity, index) => ({
    iteration: index + 1,
    trainingPerplexity,
  }));
  assert.deepEqual([1, 2, 3].map((patience) => findTurn(history, patience)?.iteration), [
    5,
    8,
    undefined,
  ]);
});

Deno.test("compare gives the four runs that train gives", async () => {
  const corpus = buildCorpus(zipfDocuments());
  const options = { topics: 4, iterations: 60, alpha: 0.5, beta: 0.5 };
  const { runs } = await compare(corpus, options);
  assert.equal(new Set(runs.map(({ algorithm, init }) => algorithm + init)).size, 4);
  for (const { algorithm, init, turn, history, wordsAtTurn } of runs) {
    assert.equal(history.length, 60);
    const { model, trainingPerplexity } = await train(corpus, {
      ...options,
      algorithm,
      init,
      iterations: turn?.iteration ?? 60,
    });
    assert.equal(trainingPerplexity, (turn ?? history.at(-1)).trainingPerplexity);
    assert.deepEqual(
      wordsAtTurn?.[0],
      turn ? model.topWords(0, 20).map(({ word }) => word) : undefined,
    );
  }
});
