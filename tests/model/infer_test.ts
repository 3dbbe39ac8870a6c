// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { buildCorpus, buildCorpusFor, infer, readCorpus, TopicModel, train } from "../../mod.ts";
import { assertNear, folderWith, separateTopics, sum } from "../helpers.ts";
import { modelOf } from "../report/fixtures.ts";

Deno.test("Unknown words are ignored, and a text of them alone is empty", () => {
  const model = modelOf([{ apple: 30, pear: 10 }, { tide: 20 }]);
  assert.deepEqual(model.infer("apple zzzz"), model.infer("apple"));
  assert.deepEqual(model.infer("zzzz qqqq"), {
    status: "empty",
    tokens: 0,
    topic: null,
    shares: null,
  });
  // One token's responsibility is its probability in each topic, as alpha is even.
  const first = 30.01 / 40.03;
  const second = 0.01 / 20.03;
  assertNear(model.infer("apple").shares[0], (first / (first + second) + 0.1) / 1.2, 1e-6);
});

Deno.test("A text gets the same numbers alone, in a batch on any workers, and after loading", async () => {
  const documents = separateTopics(6, 2500);
  const corpus = buildCorpus(documents);
  const { model } = await train(corpus, { topics: 6, iterations: 30 });
  const loaded = TopicModel.fromBytes(model.toBytes());
  const alone = documents.map((tokens) => loaded.infer(tokens.join(" ")).shares);
  assert.deepEqual(model.infer(documents[9]).shares, alone[9]);
  for (const workers of [1, 3]) {
    assert.deepEqual(
      (await Array.fromAsync(infer(model, corpus, { workers }))).map(({ shares }) => shares),
      alone,
    );
  }
});

Deno.test("Shares sum to 1 and find the planted topic, at any number of topics", async () => {
  const corpus = buildCorpus(separateTopics(3, 100));
  for (const topics of [3, 100, 257]) {
    const { model } = await train(corpus, { topics, iterations: 40 });
    const { shares, topic } = model.infer(["t1w0", "t1w1"]);
    assertNear(sum(shares), 1, 1e-9);
    assert.match(model.topWords(topic, 1)[0].word, /^t1/);
  }
});

Deno.test("Passages' shares come back on their document, by length", async () => {
  const documents = separateTopics(3, 60, 100);
  const { model } = await train(buildCorpus(documents, { chunk: 40 }), {
    topics: 3,
    iterations: 40,
  });
  const parts = [[0, 33], [33, 66], [66, 100]].map((range) =>
    model.infer(documents[0].slice(...range))
  );
  model.infer(documents[0]).shares.forEach((share, topic) =>
    assertNear(share, sum(parts.map(({ shares, tokens }) => shares[topic] * tokens / 100)), 1e-9)
  );
});

Deno.test("A file's rows keep their ids and columns, and raw text is treated as in training", async () => {
  using folder = folderWith({
    "old.csv": `text\n${"The batteries died quickly\nA tasty loaf of bread\n".repeat(9)}`,
    "new.csv": "id,__proto__,text\n007,x,BATTERY!\nconstructor,y,\n",
  });
  const { model } = await train(await readCorpus(folder.path("old.csv")), { topics: 2 });
  const rows = await Array.fromAsync(infer(model, folder.path("new.csv")));
  assert.deepEqual(rows.map(({ id, status, columns }) => [id, status, columns.get("__proto__")]), [
    ["007", "ok", "x"],
    ["constructor", "empty", "y"],
  ]);
  assert.ok(model.topWords(rows[0].topic, 3).some(({ word }) => word === "battery"));
});

Deno.test("A corpus with another vocabulary is refused", async () => {
  const model = modelOf([{ apple: 3 }, { tide: 2 }]);
  await assert.rejects(Array.fromAsync(infer(model, buildCorpus([["tide"]]))), RangeError);
  assert.equal(
    (await Array.fromAsync(infer(model, buildCorpusFor([["tide"]], model))))[0].topic,
    1,
  );
});
