// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { buildCorpus, OptionError, TopicModel, train } from "../../mod.ts";
import { assertNear, separateTopics, sum } from "../helpers.ts";

const old = buildCorpus(separateTopics(4, 200, 70));
const trained = (await train(old, { topics: 4 })).model;
const from = new TopicModel({ ...trained, names: ["A", "B", "C", "D"] });
const sourceOf = (model, topic) => model.topWords(topic, 1)[0].word.split("w")[0];

Deno.test("Going on keeps the topics' numbers, names and tokens, and learns new words", async () => {
  const documents = separateTopics(4, 900, 70, 1).map((tokens) =>
    tokens.map((word) => word === "t2w3" ? "fresh" : word)
  );
  const corpus = buildCorpus(documents);
  for (const algorithm of ["auto", "cgs", "cvb0"]) {
    const { model, drift } = await train(corpus, { from, topics: 4, algorithm, iterations: 30 });
    assert.deepEqual(model.names, from.names);
    for (const topic of from.alpha.keys()) {
      assert.equal(sourceOf(model, topic), sourceOf(from, topic));
    }
    assert.equal(model.infer(["fresh"]).topic, from.infer(["t2w3"]).topic);
    assert.equal(model.infer(["t2w3"]).topic, from.infer(["t2w3"]).topic);
    assertNear(sum(model.topicTokens), old.tokenCount + corpus.tokenCount, 1, "the model's tokens");
    assert.ok(Math.min(...drift) > 0.85);
  }
});

Deno.test("A new theme takes an added topic, or else makes an old one drift", async () => {
  const corpus = buildCorpus(separateTopics(5, 400, 70, 2));
  const added = await train(corpus, { from, topics: 5 });
  assert.equal(sourceOf(added.model, 4), "t4");
  assert.ok(Math.min(...added.drift) > 0.85);
  assert.ok(Math.min(...(await train(corpus, { from, topics: 4 })).drift) < 0.75);
});

Deno.test("An edited model goes on with its edit, and wrong options are refused", async () => {
  const { model } = await train(old, {
    from: from.edit({ merge: [[0, 2]], drop: [3] }),
    topics: 3,
    iterations: 8,
  });
  assert.deepEqual(model.topics, [0, 1, 4]);
  await assert.rejects(train(old, { from, topics: 3 }), OptionError);
  await assert.rejects(
    train(old, { from, seedWords: [{ name: "x", words: ["t0w0"] }] }),
    OptionError,
  );
});
