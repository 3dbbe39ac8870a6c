// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { calibrateNovelty } from "../../bench/calibration/novelty.ts";
import {
  buildCorpus,
  corpusFromTexts,
  listTopics,
  recordRun,
  TopicModel,
  train,
} from "../../mod.ts";
import { batchOf, measureSurprise } from "../../training/novelty/surprise.ts";
import { onRanks } from "../analysis/ranks.ts";
import { assertNear, separateTopics, sum } from "../helpers.ts";

const from = (await train(buildCorpus(separateTopics(4, 600, 40)), { topics: 4 })).model;
/** Documents that are all of one planted topic. */
const about = (topic, documents, seed = 1) =>
  separateTopics(1, documents, 40, seed).map((tokens) =>
    tokens.map((word) => word.replace("t0", `t${topic}`))
  );
const usual = separateTopics(4, 60, 40, 1);
const withTheme = buildCorpus([...usual, ...about(7, 20)]);
const sourceOf = (model, topic) => model.topWords(topic, 1)[0].word.split("w")[0];

Deno.test("A new theme gets a topic, whose size is its share of the new documents", async () => {
  const result = await train(withTheme, { from });
  assert.deepEqual(result.changes.kinds, [null, null, null, null, "new"]);
  assert.equal(sourceOf(result.model, 4), "t7");
  const { topicSummaries } = await recordRun(withTheme, result);
  assertNear(topicSummaries[4].share, 0.25, 0.01);
  assertNear(sum(topicSummaries.map(({ tokens }) => tokens)), withTheme.tokenCount, 3);
  assert.equal(topicSummaries[4].earlierShare, 0);

  const again = await train(withTheme, { from, topics: result.settings.topics, workers: 3 });
  assert.deepEqual(again.model.toBytes(), result.model.toBytes());
  const held = await train(withTheme, { from, topics: 4 });
  assert.deepEqual([held.model.topicCount, held.changes.themesLeftOut], [4, 1]);
});

Deno.test("More of an old topic is growth, and one text sent many times is no theme", async () => {
  const { model, changes } = await train(buildCorpus([...usual, ...about(2, 90)]), { from });
  assert.deepEqual(
    changes.kinds,
    [0, 1, 2, 3].map((topic) => sourceOf(model, topic) === "t2" ? "grew" : null),
  );
  const copies = buildCorpus([...usual, ...Array(20).fill(about(7, 1)[0])]);
  assert.equal((await train(copies, { from })).model.topicCount, 4);
});

Deno.test("Edited models and those with codes gain free topics", async () => {
  const edited = await train(withTheme, { from: from.edit({ merge: [[0, 2]], drop: [3] }) });
  assert.deepEqual([edited.model.topics, edited.changes.kinds[4]], [[0, 1, 4], "new"]);
  const names = ["A", "B", "C", "D"];
  const coding = { column: "code", weights: [0, 0, 0, 0] };
  const { model } = await train(withTheme, { from: new TopicModel({ ...from, names, coding }) });
  assert.deepEqual([model.coding.codes, model.names], [names, [...names, null]]);
});

Deno.test("A stopped run with a new theme resumes to the same model", async () => {
  const checkpoint = await Deno.makeTempFile();
  const stop = new AbortController();
  const options = { from, checkpoint, checkpointEvery: 0 };
  const onProgress = ({ iteration }) => iteration > 10 && stop.abort();
  await assert.rejects(train(withTheme, { ...options, onProgress, signal: stop.signal }));
  const resumed = await train(withTheme, { ...options, resume: true });
  await Deno.remove(checkpoint);
  assert.deepEqual(resumed.model.toBytes(), (await train(withTheme, { from })).model.toBytes());
});

Deno.test("Words are as surprising on any number of ranks", async () => {
  const measure = (corpus) =>
    measureSurprise(from, batchOf({ corpus, settings: { heldOut: 0.1 } }), { workers: 1 });
  const alone = await measure(withTheme);
  assert.ok(sum(alone.evidence) > 0);
  assert.deepEqual(await onRanks(withTheme, 2, measure), [alone, alone]);
});

Deno.test("Unseen categories are found, and random batches have nothing new", async () => {
  const categories = Array.from({ length: 480 }, (_, document) => document % 6);
  const texts = categories.map((category, seed) => about(category, 1, seed)[0].join(" "));
  const read = (texts, from) =>
    corpusFromTexts(texts, from ? { from } : { language: "en", lemmas: false, phrases: false });
  const options = { sizes: [60], batches: 4, topics: 4 };
  const [row] = await calibrateNovelty(texts, categories.map(String), read, options);
  assert.deepEqual([row.falseNew, row.falseGrew, row.wrongTopics], [0, 0, 0]);
  assert.equal(row.found, row.unseen);
});

Deno.test("The sentences of one row make no theme, and those of many rows do", async () => {
  const sentences = (documents) => documents.map((tokens) => `The ${tokens.join(" ")}.`);
  const words = { language: "en", lemmas: false, phrases: false, sentences: true };
  const old = await corpusFromTexts(sentences(separateTopics(4, 300, 40)), words);
  const from = (await train(old, { topics: 4 })).model;
  const topicsWith = async (rows) =>
    (await train(await corpusFromTexts([...sentences(usual), ...rows], { from }), { from }))
      .model.topicCount;
  const theme = sentences(about(7, 20));
  assert.deepEqual([await topicsWith([theme.join(" ")]), await topicsWith(theme)], [4, 5]);
});

Deno.test("A small, one-sided batch barely moves the priors, and fixed ones stay", async () => {
  const batch = buildCorpus(about(2, 12));
  const { model } = await train(batch, { from });
  from.alpha.forEach((alpha, topic) => assertNear(model.alpha[topic] / alpha, 1, 0.5));
  const fixed = await train(batch, { from, alpha: 0.3, beta: 0.02 });
  assert.deepEqual([fixed.model.alpha, fixed.model.beta], [Array(4).fill(0.3), 0.02]);
});

Deno.test("A new theme is not dead beside a far larger model, saved or gone on from", async () => {
  const large = new TopicModel({ ...from, wordTopic: from.wordTopic.map((count) => 50 * count) });
  const { model } = await train(withTheme, { from: large });
  const later = (await train(buildCorpus(usual), { from: model })).model;
  const { share, dead } = listTopics(TopicModel.fromBytes(later.toBytes()))[4];
  assert.ok(share < 0.001 && !dead);
});
