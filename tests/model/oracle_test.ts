// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { buildCorpus, TopicModel } from "../../mod.ts";

const WORDS = 400;

/** A model in which each topic has a few words of its own, and a little of some others. */
function plantedModel(topics) {
  const wordTopic = new Float32Array(WORDS * topics).map((_, cell) => {
    const word = Math.floor(cell / topics);
    const topic = cell % topics;
    return word % topics === topic ? 50 + word % 7 : (word * 31 + topic * 17) % 23 === 0 ? 3 : 0;
  });
  return new TopicModel({
    vocabulary: Array.from({ length: WORDS }, (_, word) => `w${word}`),
    preprocessing: buildCorpus([["a"]]).preprocessing,
    alpha: Array.from({ length: topics }, (_, topic) => (1 + topic % 3) / topics),
    beta: 0.02,
    wordTopic,
  });
}

const normalized = (row) => {
  const sum = row.reduce((a, b) => a + b);
  return row.map((value) => value / sum);
};

/** CVB0 with the topics held still, written plainly. `pairs` holds `[word, count]`. */
function oracle(model, pairs) {
  const { alpha } = model;
  const tokens = pairs.reduce((sum, [, count]) => sum + count, 0);
  const weigh = (word, others) =>
    normalized(alpha.map((prior, k) => (others(k) + prior) * model.probability(k, word)));
  const shares = pairs.map(([word]) => weigh(word, () => 0));
  const total = () =>
    alpha.map((_, k) => pairs.reduce((sum, [, count], pair) => sum + count * shares[pair][k], 0));
  for (let pass = 0; pass < 30; pass++) {
    const before = total();
    pairs.forEach(([word], pair) => {
      const counts = total();
      shares[pair] = weigh(word, (k) => Math.max(counts[k] - shares[pair][k], 0));
    });
    if (total().every((count, k) => Math.abs(count - before[k]) <= 1e-3 * tokens)) break;
  }
  return normalized(total().map((count, k) => count + alpha[k]));
}

for (const [topics, limit] of [[1, 1e-5], [3, 1e-5], [20, 1e-5], [64, 1e-5], [200, 0.02]]) {
  Deno.test(`Inference at ${topics} topics is within ${limit} of plain CVB0`, () => {
    const model = plantedModel(topics);
    for (const length of [1, 2, 5, 12]) {
      const pairs = Array.from({ length }, (_, at) => [length + 29 * at, 1 + at % 4]);
      const { shares } = model.infer(pairs.flatMap(([word, n]) => Array(n).fill(`w${word}`)));
      const error = Math.max(...oracle(model, pairs).map((p, k) => Math.abs(p - shares[k])));
      assert.ok(error < limit, `${length} words: off by ${error}`);
    }
  });
}

Deno.test("An edited model's shares are the trained topics', added up and rescaled", () => {
  const model = plantedModel(5);
  const text = ["w0", "w1", "w2", "w3", "w3", "w4"];
  const edited = model.edit({ merge: [[3, 1]] }).edit({ drop: [2] });
  const [a, b, , d, e] = model.infer(text).shares;
  const { shares } = edited.infer(text);
  normalized([a, b + d, 0, 0, e]).forEach((p, k) => assert.ok(Math.abs(p - shares[k]) < 1e-12));
  assert.deepEqual([edited.removed, model.removed, edited.topWords(3)], [[2, 3], [], []]);
  assert.equal(edited.topicTokens[1], model.topicTokens[1] + model.topicTokens[3]);
  assert.deepEqual(TopicModel.fromBytes(edited.toBytes()).infer(text).shares, shares);
  assert.throws(() => edited.edit({ drop: [3] }), /OptionError.*3/);
  assert.throws(() => edited.edit({ drop: [0, 1, 4] }), { name: "OptionError" });
  assert.throws(() => model.edit({ merge: [[0, 1]], drop: [1] }), /OptionError.*1/);
});
