// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { findSingleTexts } from "../../analysis/scores/single_texts.ts";
import { checkTopics, comeBackRate, scoreStability } from "../../bench/calibration/stability.ts";
import { randomSource } from "../../bench/planted.ts";
import { buildCorpus, recordRun, train } from "../../mod.ts";
import { onRanks } from "./ranks.ts";
import { separateTopics } from "../helpers.ts";

/** Answers on one of some themes each. `clarity` gives the share of a theme's words that are its own. */
function answers({ themes, documents, length = 8, clarity = () => 1, seed = 0 }) {
  const random = randomSource(seed);
  const skewed = (count) => Math.floor(count * random() ** 2);
  return Array.from({ length: documents }, (_, index) => {
    const theme = index % themes;
    const word = () => random() < clarity(theme) ? `t${theme}w${skewed(25)}` : `any${skewed(300)}`;
    return Array.from({ length }, word);
  });
}

async function verdictsOf(corpus, options) {
  const result = await train(corpus, options);
  return (await recordRun(corpus, result)).topicSummaries;
}

const ofOneText = (topics) =>
  ["one document", "repeated text"].map((kind) =>
    topics.filter(({ verdict }) => verdict === kind).map(({ words }) => words[0][0])
  );

Deno.test("Stability is near the overlap under other seeds, and solid topics come back", async () => {
  const clarity = (theme) => 0.8 / (1 + theme);
  const checks = [];
  for (const [documents, length, seed] of [[500, 8, 0], [500, 8, 1], [120, 70, 0]]) {
    const corpus = buildCorpus(answers({ themes: 8, documents, length, clarity, seed }));
    const some = await checkTopics(corpus, 12, 3);
    const { error } = scoreStability(some);
    assert.ok(error < 0.1, `${error}`);
    checks.push(...some);
  }
  // On one corpus's twelve topics, the rank correlation swings by 0.2 from seed to seed.
  const { correlation } = scoreStability(checks);
  assert.ok(correlation > 0.7, `${correlation}`);
  const called = (verdict) => checks.filter(({ labels }) => labels.includes(verdict));
  assert.ok(comeBackRate(called("solid"), 0.6) >= 0.9);
  assert.ok(comeBackRate(called("weak"), 0.6) < 0.5);
});

Deno.test("Topics of noise are never solid, and a single chain's get no verdict", async () => {
  const noise = buildCorpus(answers({ themes: 1, documents: 400, length: 30, clarity: () => 0 }));
  assert.ok((await verdictsOf(noise, { topics: 3 })).every(({ verdict }) => verdict === "weak"));
  const corpus = buildCorpus(separateTopics(3, 100));
  assert.ok((await verdictsOf(corpus, { topics: 3 })).every(({ verdict }) => verdict === "solid"));
  const plain = await verdictsOf(corpus, { topics: 3, algorithm: "cgs", iterations: 20 });
  assert.ok(plain.every(({ stability, verdict }) => stability === null && verdict === null));
});

Deno.test("A topic of one long document, or of a text's near-copies, is called so", async () => {
  const themed = answers({ themes: 3, documents: 240, length: 12 });
  const speech = Array.from({ length: 600 }, (_, index) => `s${index * index % 53}`);
  const letter = Array.from({ length: 16 }, (_, index) => `c${index}`);
  const copies = Array.from({ length: 30 }, (_, copy) => letter.with(copy % 16, `name${copy}`));
  const corpus = buildCorpus([...themed, speech, ...copies]);
  const result = await train(corpus, { topics: 5, iterations: 200 });
  const { topicSummaries } = await recordRun(corpus, result);
  assert.deepEqual(ofOneText(topicSummaries), [["s"], ["c"]]);
  const find = (own) => findSingleTexts(result.model, [0, 1, 2, 3, 4], own);
  assert.deepEqual(await onRanks(corpus, 3, find), Array(3).fill(await find(corpus)));

  // Many people give the same short answer, and that is a theme.
  const alike = buildCorpus([...themed, ...Array(60).fill(["price", "too", "high"])]);
  assert.deepEqual(ofOneText(await verdictsOf(alike, { topics: 4, iterations: 200 })), [[], []]);
});

Deno.test("Without a number, a small corpus gets the topics that it supports, and is told why", async () => {
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  const faint = buildCorpus(answers({ themes: 4, documents: 300, clarity: () => 0.2 }));
  const few = await train(faint, { onNotice });
  assert.ok(few.model.topicCount >= 4 && few.model.topicCount <= 7);
  assert.deepEqual(notices, [few.topicsReason]);
  const again = await train(faint, few.settings);
  assert.deepEqual([again.model.toBytes(), again.stability], [few.model.toBytes(), few.stability]);

  const clear = await train(buildCorpus(answers({ themes: 20, documents: 300 })));
  assert.deepEqual([clear.model.topicCount, clear.topicsReason], [20, undefined]);
  const ten = buildCorpus(answers({ themes: 10, documents: 300, clarity: () => 0.9 }));
  assert.equal((await train(ten)).model.topicCount, 10);

  const seedWords = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => ({ name: `${n}`, words: [`any${n}`] }));
  assert.ok((await train(faint, { seedWords })).model.topicCount > 8);
  // Going on may add topics for new themes, but never takes any away.
  assert.ok((await train(faint, { from: clear.model, iterations: 5 })).model.topicCount >= 20);
});

Deno.test("A seeded topic keeps its name only if its seeds lead it", async () => {
  const documents = answers({ themes: 3, documents: 300 });
  for (const index of [2, 5]) documents[index].push("rarity");
  const seedWords = [
    { name: "First", words: ["t0w0", "t0w1"] },
    { name: "Second", words: ["t1w0"] },
    { name: "Rare", words: ["rarity"] },
  ];
  const { model, droppedSeedNames } = await train(buildCorpus(documents), { topics: 3, seedWords });
  assert.deepEqual(model.names.filter(Boolean).sort(), ["First", "Second"]);
  assert.deepEqual(droppedSeedNames, ["Rare"]);
});
