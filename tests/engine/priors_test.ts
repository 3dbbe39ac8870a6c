// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { randomSource, urn } from "../../bench/planted.ts";
import { digamma } from "../../engine/priors.ts";
import { buildCorpus, train } from "../../mod.ts";
import { assertNear } from "../helpers.ts";

Deno.test("digamma has its known values", () => {
  const euler = 0.5772156649015329;
  assertNear(digamma(1), -euler, 1e-10);
  assertNear(digamma(0.5), -euler - 2 * Math.LN2, 1e-10);
  assertNear(digamma(101) - digamma(100), 0.01, 1e-12);
});

/** Documents from LDA itself, with 1,000 words and beta = 0.05. `weights` are alpha in tenths. */
function drawCorpus(weights) {
  const random = randomSource(3);
  const pick = (count) => Math.floor(random() * count);
  const topics = weights.map(() => urn(random, 50, () => pick(1000)));
  const tickets = weights.flatMap((weight, topic) => Array(weight).fill(topic));
  const documents = Array.from({ length: 600 }, () => {
    const nextTopic = urn(random, tickets.length / 10, () => tickets[pick(tickets.length)]);
    return Array.from({ length: 100 }, () => `w${topics[nextTopic()]()}`);
  });
  // Beta is for the whole vocabulary, so every word has to be in it.
  return buildCorpus([...documents, Array.from({ length: 1000 }, (_, word) => `w${word}`)]);
}

for (const algorithm of ["cgs", "cvb0"]) {
  Deno.test(`${algorithm} recovers a planted symmetric prior`, async () => {
    const options = {
      algorithm,
      topics: 5,
      priors: "symmetric",
      alpha: 1,
      beta: 0.5,
      iterations: 200,
      workers: 1,
    };
    const { model } = await train(drawCorpus([2, 2, 2, 2, 2]), options);
    assert.equal(new Set(model.alpha).size, 1);
    assertNear(model.alpha[0], 0.2, 0.04, "alpha");
    // CVB0's counts are means, which vary less than samples, so its beta comes out higher.
    assertNear(model.beta, algorithm === "cgs" ? 0.06 : 0.08, 0.02, "beta");
  });

  Deno.test(`${algorithm} recovers a planted asymmetric prior`, async () => {
    const { model } = await train(drawCorpus([6, 3, 1]), {
      algorithm,
      topics: 3,
      iterations: 300,
      workers: 1,
    });
    [0.6, 0.3, 0.1].forEach((alpha, topic) =>
      assertNear(model.alpha[topic], alpha, alpha / 4, "alpha")
    );
  });
}

Deno.test("A given prior stays fixed", async () => {
  const { model, settings } = await train(drawCorpus([2, 2]), {
    topics: 2,
    alpha: 0.7,
    iterations: 40,
    workers: 1,
  });
  assert.deepEqual([settings.priors, model.alpha, model.beta], ["fixed", [0.7, 0.7], 0.01]);
});
