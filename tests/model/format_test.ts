// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import * as fc from "npm:fast-check@5.0.1";
import { buildCorpus, TopicModel, train } from "../../mod.ts";
import { assertNear } from "../helpers.ts";

// Every later release must open this file. Never replace it: add one for each new format.
const FIXTURE = Deno.readFileSync(new URL("../fixtures/model-format-1.lda", import.meta.url));

Deno.test("A model of format 1 opens whole", () => {
  const model = TopicModel.fromBytes(FIXTURE);
  assert.deepEqual(model.names, ["Sea", null]);
  assert.deepEqual(model.vocabulary, ["harbor", "oven", "tide", "climate_change", "loaf"]);
  assert.deepEqual([model.alpha, model.beta], [[0.5, 0.25], 0.125]);
  assert.deepEqual([...model.wordTopic], [9, 0, 0, 8, 7.5, 0.5, 4, 0, 0, 3]);
  // Its stop words, lemmas and phrases all still apply.
  const { tokens, shares } = model.infer("The Tides of climate change, and loaves");
  assert.equal(tokens, 3);
  assertNear(shares[0], (2 + 0.5) / (3 + 0.75), 0.02);
});

Deno.test("Saving and loading changes nothing", async () => {
  const { preprocessing } = buildCorpus([["a"]]);
  const word = fc.oneof(
    fc.string({ unit: "binary", minLength: 1 }),
    fc.constantFrom("__proto__", "constructor", "\ud800"),
  );
  const data = fc.tuple(fc.uniqueArray(word, { minLength: 1 }), fc.integer({ min: 1, max: 6 }))
    .chain(([vocabulary, topics]) => {
      const many = (item, length) => fc.array(item, { minLength: length, maxLength: length });
      return fc.record({
        vocabulary: fc.constant(vocabulary),
        alpha: many(fc.double({ min: 1e-6, max: 10, noNaN: true }), topics),
        beta: fc.double({ min: 1e-6, max: 10, noNaN: true }),
        names: many(fc.option(fc.string()), topics),
        wordTopic: many(fc.float({ min: 0, max: 1e6, noNaN: true }), topics * vocabulary.length)
          .map((counts) => Float32Array.from(counts)),
      });
    });
  await fc.assert(
    fc.property(data, (data) => {
      const model = new TopicModel({ ...data, preprocessing });
      // The bytes may come from the middle of a larger buffer.
      assert.deepEqual(
        TopicModel.fromBytes(Uint8Array.of(0, ...model.toBytes()).subarray(1)),
        model,
      );
    }),
    { seed: 1 },
  );
});

Deno.test("A file that is cut, flipped, newer or foreign gets a message that says which", () => {
  const refusalOf = (bytes) => {
    try {
      TopicModel.fromBytes(bytes);
    } catch (error) {
      assert.ok(error instanceof SyntaxError);
      return error.message;
    }
    assert.fail("The file was opened");
  };
  for (const length of [0, 5, 20, FIXTURE.length >> 1, FIXTURE.length - 1]) {
    assert.match(refusalOf(FIXTURE.subarray(0, length)), new RegExp(`\\b${length}\\b`));
  }
  // Wherever a byte is wrong, the cause is the same.
  const flipped = Array.from(FIXTURE, (byte, at) => refusalOf(FIXTURE.with(at, byte ^ 4)));
  assert.equal(new Set(flipped).size, 1);
  const newer = FIXTURE.with(8, 77);
  new DataView(newer.buffer).setUint32(28, crc32(newer.subarray(0, 28)), true);
  assert.match(refusalOf(newer), /\b77\b/);
  const foreign = new TextEncoder().encode("id,text\n1,hello");
  assert.notEqual(refusalOf(foreign), flipped[0]);
  assert.notEqual(refusalOf(foreign), refusalOf(FIXTURE.subarray(0, foreign.length)));
});

Deno.test("A model's size does not follow its number of documents", async () => {
  const sizes = [];
  for (const length of [1000, 100_000]) {
    const corpus = buildCorpus(
      Array.from({ length }, (_, index) => [`a${index % 100}`, `b${index % 37}`]),
    );
    sizes.push((await train(corpus, { topics: 5, iterations: 2 })).model.toBytes().length);
  }
  assertNear(sizes[1], sizes[0], sizes[0] / 20);
});

Deno.test("An edited model of format 2 opens whole", () => {
  const bytes = Deno.readFileSync(new URL("../fixtures/model-format-2.lda", import.meta.url));
  const model = TopicModel.fromBytes(bytes);
  assert.deepEqual(model.targets, [0, 1, 0, null]);
  assert.deepEqual([model.names, model.alpha], [["Sea", "Bread", null, null], [0.75, 0.25, 0, 0]]);
  assert.deepEqual([...model.wordTopic], [10, 0, 0, 0, 0, 8, 0, 0, 8.5, 0, 0, 0, 0, 3, 0, 0]);
  assert.deepEqual(model.preprocessing.forms, [["harbor", "harbour"]]);
  assert.deepEqual(model.spans("The harbor tides").map(({ word }) => word), [0, 2]);
});

Deno.test("A topic that holds only traces of its words still lists them, and an empty one does not", () => {
  const { preprocessing } = TopicModel.fromBytes(FIXTURE);
  const wordTopic = Float32Array.of(0.2, 0, 0.4, 0, 0.1, 0);
  const model = new TopicModel({
    vocabulary: ["a", "b", "c"],
    preprocessing,
    alpha: [1, 1],
    beta: 0.1,
    wordTopic,
  });
  assert.deepEqual([0, 1].map((topic) => model.topWords(topic, 2).map(({ word }) => word)), [[
    "b",
    "a",
  ], []]);
});
