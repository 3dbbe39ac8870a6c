// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { sum } from "../helpers.ts";
import { openSession } from "./session.ts";

const CORPORA = {
  "one run": [["a", "a", "b", "a"], ["b", "c"]],
  "three runs": [["a", "a", "b", "b", "c", "c"]],
};
const ALPHA = [0.4, 0.9];
const BETA = 0.3;
const SWEEPS = 30_000;

/** The joint probability of words and assignments, built up token by token. */
function joint(documents, topics) {
  const seen = new Map();
  const count = (key) => seen.get(key) ?? 0;
  let probability = 1;
  documents.forEach((words, document) =>
    words.forEach((word) => {
      const topic = topics.shift();
      const keys = [`d${document} ${topic}`, `w${word} ${topic}`, topic];
      probability *= (count(keys[0]) + ALPHA[topic]) * (count(keys[1]) + BETA) /
        (count(topic) + 3 * BETA);
      for (const key of keys) seen.set(key, count(key) + 1);
    })
  );
  return probability;
}

for (const isSparse of [false, true]) {
  for (const [name, documents] of Object.entries(CORPORA)) {
    Deno.test(`${isSparse ? "Sparse" : "Dense"} CGS samples the exact posterior, with ${name}`, async () => {
      using session = await openSession(documents, {
        topicCount: 2,
        alpha: ALPHA,
        beta: BETA,
        isSparse,
      });
      const words = session.views.map((view) => view.words);
      const exact = Array.from(
        { length: 64 },
        (_, state) => joint(words, [0, 1, 2, 3, 4, 5].map((bit) => state >> bit & 1)),
      );
      const seen = new Float64Array(64);
      await session.begin("cgs", "random");
      for (let sample = 0; sample < SWEEPS; sample++) {
        await session.sweep(1 + 3 * sample, 3);
        seen[
          sum(
            session.views.flatMap((view) => [...view.assignments]).map((topic, bit) =>
              topic << bit
            ),
          )
        ]++;
      }
      // Chance alone leaves about 0.016.
      const distance = sum(exact.map((weight, state) =>
        Math.abs(weight / sum(exact) - seen[state] / SWEEPS)
      )) / 2;
      assert.ok(distance < 0.025, `The total variation distance is ${distance}`);
    });
  }
}

Deno.test("The mixture's sampler draws from its exact posterior", async () => {
  const documents = [["a", "a", "b"], ["b", "c"], ["a", "c", "c"], ["b"]];
  using session = await openSession(documents, { topicCount: 2, alpha: ALPHA, beta: BETA });
  const exact = Array.from({ length: 16 }, (_, state) => {
    const topics = documents.map((_, document) => state >> document & 1);
    // With a fixed prior on topics, a document's first token pays for its topic and the others do not.
    const ofTopics = documents.flatMap((words, document) =>
      words.map((_, token) => token > 0 ? token + ALPHA[topics[document]] : 1)
    );
    return joint(
      documents,
      documents.flatMap((words, document) => words.map(() => topics[document])),
    ) / ofTopics.reduce((a, b) => a * b);
  });
  const seen = new Float64Array(16);
  await session.begin("mixture", "random");
  for (let sample = 0; sample < SWEEPS / 3; sample++) {
    await session.sweep(1 + 2 * sample, 2);
    seen[sum(session.views.map(({ assignments }, document) => assignments[0] << document))]++;
  }
  const distance =
    sum(exact.map((weight, state) => Math.abs(weight / sum(exact) - seen[state] / sum(seen)))) / 2;
  assert.ok(distance < 0.025, `The total variation distance is ${distance}`);
});
