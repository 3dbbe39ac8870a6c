// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import {
  buildCorpus,
  buildCorpusFor,
  evaluate,
  listTopics,
  recordRun,
  splitCorpus,
  train,
} from "../../mod.ts";
import { assertNear, separateTopics } from "../helpers.ts";
import { modelOf } from "../report/fixtures.ts";
import { onRanks } from "./ranks.ts";

const on = (model, ...texts) =>
  evaluate(model, buildCorpusFor(texts.map((text) => text.split(" ")), model));
const counts = (prefix, length, count = 100) =>
  Object.fromEntries(Array.from({ length }, (_, word) => [`${prefix}${word}`, count - word]));

Deno.test("Held-out perplexity is the value worked by hand", async () => {
  const model = modelOf([{ a: 9, b: 1 }, { a: 2, b: 8 }]);
  const result = await on(model, "a zzzz b");
  // "a" is seen, and has responsibility 9.01 : 2.01. "b" is scored.
  const share = (9.01 / 11.02 + 0.1) / 1.2;
  assertNear(result.heldOutPerplexity, 10.02 / (share * 1.01 + (1 - share) * 8.01), 1e-3);
  assert.deepEqual([result.tokens, result.scoredTokens, result.unknownTokens], [2, 1, 1]);
  await assert.rejects(on(model, "a", "zzzz"), RangeError);
});

Deno.test("Coherence and diversity are the values worked by hand", async () => {
  const model = modelOf([{ a: 9, b: 8, c: 7 }, { a: 5, d: 4 }]);
  const { topicSummaries: [first, second], diversity, npmi } = await on(
    model,
    "a b",
    "a b a",
    "a c",
    "b b",
  );
  // Of four documents, a is in 3, b in 3 and c in 1; a and b share 2, a and c 1, b and c none.
  const expected = (Math.log(8 / 9) / Math.log(2) + Math.log(4 / 3) / Math.log(4) - 1) / 3;
  assertNear(first.npmi, expected, 1e-12);
  assertNear(first.umass, (Math.log(3 / 3) + Math.log(2 / 3) + Math.log(1 / 4)) / 3, 1e-12);
  // The texts lack d, so its pair scores no more than any other could.
  assert.deepEqual([second.npmi, second.umass], [-1, Math.log(1 / 4)]);
  assertNear(npmi, (expected - 1) / 2, 1e-12);
  assert.equal(diversity, 4 / 5);
});

Deno.test("Dead and duplicated topics are named, and sound ones are not", async () => {
  const kinds = async (topics) =>
    (await on(modelOf(topics), "a0 a1")).warnings.map(({ kind, topics }) => [kind, topics]);
  assert.deepEqual(await kinds([counts("a", 20), counts("b", 20)]), []);
  assert.deepEqual(await kinds([counts("a", 20), counts("b", 20), { a0: 3 }]), [["dead", [2]]]);
  const others = ["c", "d", "e", "f"].map((prefix) => counts(prefix, 20, 300));
  const sharing = (
    shared,
  ) => [counts("a", 20), { ...counts("a", shared), ...counts("b", 20 - shared) }, ...others];
  assert.deepEqual(await kinds(sharing(10)), []);
  assert.deepEqual(await kinds(sharing(11)), [["duplicate", [0, 1]]]);
});

Deno.test("Topics that an edit removed are not listed, and prediction is as before", async () => {
  const model = modelOf([counts("a", 20), counts("b", 20), counts("c", 20), counts("d", 20)]);
  const edited = model.edit({ merge: [[0, 2]], drop: [1] });
  const text = "a0 b1 c2 d3";
  const { topicSummaries, warnings, deadTopics, heldOutPerplexity } = await on(edited, text);
  assert.deepEqual(topicSummaries.map(({ topic }) => topic), [0, 3]);
  assert.deepEqual(listTopics(edited).map(({ topic }) => topic), [0, 3]);
  assert.deepEqual([warnings, deadTopics], [[], []]);
  assert.equal(heldOutPerplexity, (await on(model, text)).heldOutPerplexity);
});

Deno.test("With ten short documents and 50 topics, unused topics are dead and have no words", async () => {
  const corpus = buildCorpus(separateTopics(2, 10, 4));
  for (const algorithm of ["auto", "cgs", "cvb0"]) {
    const dead = listTopics((await train(corpus, { topics: 50, algorithm })).model).filter((
      topic,
    ) => topic.dead);
    assert.ok(dead.length >= 25, `${algorithm} has ${dead.length} dead topics`);
    assert.ok(dead.every(({ words }) => words.length === 0));
  }
});

Deno.test("heldOut trains on the rest and scores as evaluate does", async () => {
  const corpus = buildCorpus([...separateTopics(4, 100), []]);
  const options = { topics: 4, seed: 3, iterations: 40 };
  const result = await train(corpus, { ...options, heldOut: 0.2 });
  const { training, heldOut } = splitCorpus(corpus, { heldOut: 0.2, seed: 3 });
  assert.deepEqual(result.model.toBytes(), (await train(training, options)).model.toBytes());
  assert.equal(
    (await recordRun(corpus, result)).heldOutPerplexity,
    (await evaluate(result.model, heldOut)).heldOutPerplexity,
  );
});

Deno.test("An evaluation on several ranks counts the documents of all", async () => {
  const model = modelOf([{ a: 9, b: 1 }, { a: 2, b: 8 }]);
  const corpus = buildCorpusFor([["a", "b"], ["b", "b", "a"], ["a", "a"]], model);
  const alone = await evaluate(model, corpus, { workers: 1 });
  const results = await onRanks(corpus, 2, (own) => evaluate(model, own, { workers: 1 }));
  assert.deepEqual(results, [alone, alone]);
});
