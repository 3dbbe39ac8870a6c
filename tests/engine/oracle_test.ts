// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { plainCgs, plainCvb0 } from "../../bench/plain.ts";
import { ALL_TOPICS } from "../../engine/active_topics.ts";
import { buildCorpus, train } from "../../mod.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { assertNear, zipfDocuments } from "../helpers.ts";
import { openSession } from "./session.ts";

const SIZES = [1, 2, 3, 4, 5, 17, 257, 301];
const BETA = 0.05;

const alphaOf = (topicCount) =>
  Array.from({ length: topicCount }, (_, topic) => (1 + topic % 3) / topicCount);

/** The counts that one document sees in a round: a copy of everyone's, and its own. */
function countsFor(session, wordTopic, documentTopic) {
  const topicTotals = new Float64Array(documentTopic.length);
  for (let cell = 0; cell < wordTopic.length; cell++) {
    topicTotals[cell % topicTotals.length] += wordTopic[cell];
  }
  return { ...session.priors, wordTopic: new Float64Array(wordTopic), topicTotals, documentTopic };
}

// The kernels order topics in their own ways, so their draws cannot be compared one by one. The oracle
// replays them instead, and each kind of event must come as often as its weights say.
async function assertDraws(documents, topicCount, isSparse) {
  const options = { topicCount, alpha: alphaOf(topicCount), beta: BETA, rounds: 1, isSparse };
  using session = await openSession(documents, options);
  await session.begin("cgs", "random");
  const events = new Map();
  const note = (name, value, mean, spread = mean * (1 - mean)) => {
    const sums = events.get(name) ?? events.set(name, Float64Array.of(0, 0)).get(name);
    sums[0] += Number(value) - mean;
    sums[1] += spread;
  };
  // Making these names anew for each token would take most of the test's time.
  const [whenNew, whenRepeated] = ["new", "repeated"].map((kind) =>
    ["stays", "follows the last draw", "takes the place just left"]
      .map((event) => `a ${kind} word ${event}`)
  );
  const named = (kind, numbers) =>
    [...new Set(numbers)].map((at) => ({ name: `${kind} ${at}`, at }));
  const topics = named("topic", [0, topicCount >> 1, topicCount - 1]);
  const places = named("place", topicCount > 4 ? [0, 5] : []);
  const placeOf = (topic) => (topic >> 2) % 6;
  const byPlace = new Float64Array(6);
  for (let sweep = 1; sweep <= 40; sweep++) {
    const wordTopic = await session.takeCounts();
    const before = session.views.map(({ assignments }) => assignments.slice());
    await session.sweep(sweep, 1);
    session.views.forEach(({ words, assignments: drawn }, document) => {
      const old = before[document];
      const own = new Float64Array(topicCount);
      for (const topic of old) own[topic]++;
      plainCgs(countsFor(session, wordTopic, own), words, old.slice(), (weights, total, token) => {
        const is = (name, topic) => note(name, drawn[token] === topic, weights[topic] / total);
        const isRepeated = token > 0 && words[token - 1] === words[token];
        const [stays, follows, takesPlace] = isRepeated ? whenRepeated : whenNew;
        is(stays, old[token]);
        if (token > 0) is(follows, drawn[token - 1]);
        if (token > 0) is(takesPlace, old[token - 1]);
        for (const { name, at } of topics) is(name, at);
        // Long rows are searched in blocks of six vectors, and no place in a block may be missed.
        byPlace.fill(0);
        for (let topic = 0; topic < topicCount; topic++) byPlace[placeOf(topic)] += weights[topic];
        for (const { name, at } of places) {
          note(name, placeOf(drawn[token]) === at, byPlace[at] / total);
        }
        // Almost any wrong weight makes the drawn topics less likely than they should be.
        let mean = 0;
        let square = 0;
        for (let topic = 0; topic < topicCount; topic++) {
          const chance = weights[topic] / total;
          const log = Math.log(chance);
          mean += chance * log;
          square += chance * log * log;
        }
        note(
          "the log of a draw's chance",
          Math.log(weights[drawn[token]] / total),
          mean,
          square - mean ** 2,
        );
        return drawn[token];
      });
    });
  }
  for (const [name, [surplus, variance]] of events) {
    assertNear(
      surplus,
      0,
      4 * Math.sqrt(variance) + 1e-6,
      `With ${topicCount} topics, the surplus of "${name}"`,
    );
  }
}

for (const isSparse of [false, true]) {
  Deno.test(`${isSparse ? "Sparse" : "Dense"} CGS draws as the oracle weighs`, async () => {
    using _ = keepWorkers();
    for (const topicCount of SIZES) {
      await assertDraws(zipfDocuments(40, 60, 4, 120), topicCount, isSparse);
    }
    // Words that all documents repeat have long lists. In a word of one document, its changes are all.
    const repeating = Array.from(
      { length: 60 },
      (_, document) =>
        ["a", "b", ...["c", "d", "e", "f"].map((word) => word + document)]
          .flatMap((word, index) => Array(2 + (document + index) % 7).fill(word)),
    );
    for (const topicCount of [4, 12, 129]) await assertDraws(repeating, topicCount, isSparse);
  });
}

/** The chance of each topic for a whole document that is now in `own`, from counts that include it. */
function mixtureChances({ alpha, beta, wordTopic, topicTotals }, words, own) {
  const betaSum = beta * wordTopic.length / alpha.length;
  const repeats = words.map((word, token) => token - words.indexOf(word));
  const logs = alpha.map((prior, topic) =>
    words.reduce((sum, word, token) => {
      const earlier = repeats[token];
      const count = wordTopic[word * alpha.length + topic] +
        (topic === own ? -earlier - 1 : earlier);
      const total = topicTotals[topic] + token - (topic === own ? words.length : 0);
      return sum + Math.log((count + beta) / (total + betaSum));
    }, Math.log(prior))
  );
  const largest = Math.max(...logs);
  const weights = logs.map((log) => Math.exp(log - largest));
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
}

Deno.test("The mixture draws as the oracle weighs, for documents of any length", async () => {
  using _ = keepWorkers();
  const documents = [...zipfDocuments(150, 30, 4, 14), ...zipfDocuments(10, 300, 4, 400)];
  for (const topicCount of [2, 5, 50, 301]) {
    const options = { topicCount, alpha: alphaOf(topicCount), beta: 0.5, rounds: 1 };
    using session = await openSession(documents, options);
    await session.begin("mixture", "random");
    const surplus = [0, 0];
    const variance = [0, 0];
    for (let sweep = 1; sweep <= 30; sweep++) {
      const counts = countsFor(session, await session.takeCounts(), session.priors.alpha);
      const before = session.views.map(({ assignments }) => assignments[0]);
      await session.sweep(sweep, 1);
      session.views.forEach(({ words, assignments }, document) => {
        const chances = mixtureChances(counts, words, before[document]);
        assert.ok(chances[assignments[0]] > 1e-9, `A document of ${words.length} tokens`);
        [before[document], chances.indexOf(Math.max(...chances))].forEach((topic, event) => {
          surplus[event] += Number(assignments[0] === topic) - chances[topic];
          variance[event] += chances[topic] * (1 - chances[topic]);
        });
      });
    }
    ["stay", "take the likeliest topic"].forEach((event, index) => {
      const name = `With ${topicCount} topics, the surplus that ${event}`;
      assertNear(surplus[index], 0, 4 * Math.sqrt(variance[index]), name);
    });
  }
});

Deno.test("CVB0 updates as the oracle does, over all topics or the active ones", async () => {
  using _ = keepWorkers();
  const widths = new Set();
  for (const topicCount of [...SIZES, 40, 300]) {
    // Larger priors keep one pair's rounding from being magnified in the next.
    const priors = { alpha: alphaOf(topicCount).map((alpha) => alpha + 0.5), beta: BETA };
    const documents = [...zipfDocuments(20, 40, 4, 80), zipfDocuments(60, 40, 4, 2000).flat()];
    using session = await openSession(documents, {
      algorithm: "cvb0",
      topicCount,
      ...priors,
      rounds: 1,
    });
    await session.begin("cvb0", "random");
    const wordTopic = await session.takeCounts();
    const expected = session.views.map((view) => view.pairs());
    // The third sweep is one that leaves the active topics as they are.
    await session.sweep(3, 1);
    expected.forEach((pairs, document) => {
      const { topics, levels } = session.views[document];
      const own = new Float64Array(topicCount);
      for (const { count, responsibility } of pairs) {
        responsibility.forEach((share, topic) => {
          own[topic] += count * share;
        });
      }
      const alpha = priors.alpha.map((alpha, topic) => topics.includes(topic) ? alpha : 0);
      plainCvb0({ ...countsFor(session, wordTopic, own), alpha }, pairs);
      const tolerance = levels instanceof Uint8Array ? 0.03 : 0.004;
      session.views[document].pairs().forEach(({ responsibility }, pair) =>
        responsibility.forEach((share, topic) =>
          assertNear(share, pairs[pair].responsibility[topic], tolerance)
        )
      );
      widths.add(topics.length < topicCount ? topics.length : "all");
    });
  }
  assert.ok(
    widths.has("all") && widths.has(8) && Math.max(...[...widths].filter(Number)) > 32,
    [...widths].join(),
  );
});

Deno.test("CVB0 as published updates even the pairs that had settled", async () => {
  const options = { algorithm: "cvb0", activeTopicFactor: ALL_TOPICS, rounds: 1 };
  using session = await openSession(zipfDocuments(20, 40, 4, 80), options);
  await session.begin("cvb0", "random");
  await session.sweep(1, 100);
  const before = session.views.map(({ levels }) => levels.slice());
  session.priors = { alpha: [5, 50, 500, 5000], beta: 50 };
  await session.sweep(101, 1);
  session.views.forEach(({ levels }, document) => {
    for (let last = 3; last < levels.length; last += 4) {
      assert.notEqual(levels[last], before[document][last]);
    }
  });
});

Deno.test("CVB0 is approximate only where all topics would not fit, and says so", async () => {
  for (const [documents, approximate] of [[2, undefined], [1000, true]]) {
    const words = Array.from({ length: 100 }, (_, word) => `w${word}`);
    const notices = [];
    const { stages } = await train(buildCorpus(Array(documents).fill(words)), {
      ...{ algorithm: "cvb0", topics: 10_000, alpha: 1e-4, iterations: 1, workers: 1 },
      onNotice: (notice) => notices.push(notice),
    });
    assert.equal(stages[0].approximate, approximate);
    assert.equal(notices.length, approximate ? 1 : 0);
  }
});

Deno.test("CVB0 makes active the topic that a document's words belong to", async () => {
  const documents = Array.from(
    { length: 200 },
    (_, document) => ["a", "b", "c"].map((word) => word + document % 2),
  );
  using session = await openSession(documents, {
    algorithm: "cvb0",
    topicCount: 200,
    alpha: Array(200).fill(0.01),
  });
  const words = [0, 1, 2, 3, 4, 5];
  const topics = [7, 150, 7, 150, 7, 150];
  await session.start("cvb0", { kind: "random", topicCount: 200 }, 0, [{
    words,
    topics,
    tokens: Array(6).fill(500),
    isPull: true,
  }]);
  await session.sweep(1, 6);
  session.views.forEach((view, document) =>
    assert.ok(view.pairs()[0].responsibility[topics[document % 2]] > 0.9)
  );
});

Deno.test("A CVB0 step gives the values worked by hand", async () => {
  // "a a" has responsibility (3/4, 1/4), and the other document's "b" has (1/4, 3/4). Without one
  // "a", the document and the word each hold (3/4, 1/4) and the totals are (1, 1). With alpha = beta
  // = 1/2 and two words, the weights are (5/4)²/2 and (3/4)²/2, so the shares are 25/34 and 9/34.
  // For "b", only the priors and the totals (3/2, 1/2) are left: 1/10 and 1/6, so 3/8 and 5/8.
  const options = { algorithm: "cvb0", topicCount: 2, alpha: [0.5, 0.5], beta: 0.5, rounds: 1 };
  using session = await openSession([["a", "a"], ["b"]], options);
  [[2, 0.75], [1, 0.25]].forEach(([count, share], document) => {
    const { topics, counts, levels } = session.views[document];
    topics.set([0, 1, 2, 3]);
    counts.set([count * share, count * (1 - share)]);
    levels.set([share * 2 ** 14, (1 - share) * 2 ** 14]);
  });
  await session.begin("cvb0", "restore");
  // Before the step, "a" has θ = (2/3, 1/3) and φ = (2/2.75, 1/2.25); "b" likewise.
  const a = 2 / 3 * 2 / 2.75 + 1 / 3 / 2.25;
  const b = 0.375 * 0.75 / 2.75 + 0.625 * 1.25 / 2.25;
  assertNear(await session.perplexity(), (a * a * b) ** (-1 / 3), 1e-3, "perplexity");

  await session.sweep(1, 1);
  const expected = [2 * 25 / 34, 2 * 9 / 34, 3 / 8, 5 / 8];
  (await session.takeCounts()).forEach((count, cell) => assertNear(count, expected[cell], 2e-4));
});
