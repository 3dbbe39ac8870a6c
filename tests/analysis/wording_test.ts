// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { placeboWords, plantedWords } from "../../bench/calibration/words.ts";
import { randomStream } from "../../internal/random.ts";
import { breakdowns, buildCorpus, compareWording, TopicModel } from "../../mod.ts";
import { assertNear } from "../helpers.ts";

/** A model whose topics have the words of some documents, each by its shares. */
function trainedOn(documents, shares) {
  const corpus = buildCorpus(documents, { minDf: 1, maxDf: 1 });
  const topicCount = shares[0].length;
  const wordTopic = new Float32Array(corpus.vocabulary.length * topicCount);
  shares.forEach((own, document) => {
    for (const word of corpus.tokensOf(document)) {
      for (const [topic, share] of own.entries()) wordTopic[word * topicCount + topic] += share;
    }
  });
  const alpha = shares[0].map(() => 0.1);
  return { corpus, shares, model: new TopicModel({ ...corpus, alpha, beta: 0.01, wordTopic }) };
}

async function compare({ model, corpus, shares }, values, options = { by: "column" }) {
  const rows = shares.map((shares, document) => ({ values: [values[document]], shares }));
  const table = { columns: ["column"], topicCount: model.topicCount, rows: () => rows };
  const [wording] = await compareWording(
    { model, corpus, table },
    await breakdowns(table, options),
  );
  return wording.differences;
}

/** Documents of two topics in turn. Each repeats a word, and one in five tokens is its author's. */
function bursty(count, authors) {
  const random = randomStream(1);
  const pick = () => Math.floor(60 * random() * random());
  const habits = Array.from({ length: authors }, pick);
  const documents = Array.from({ length: count }, (_, document) => {
    const repeated = [pick(), habits[document % authors]];
    const words = Array.from({ length: 30 }, (_, at) => repeated[at % 5] ?? pick());
    return words.map((word) => `t${document % 2}w${word}`);
  });
  return trainedOn(documents, documents.map((_, document) => document % 2 ? [0, 1] : [1, 0]));
}

const wordsOf = (uses) => uses.map(({ word }) => word);

Deno.test("Random groups get no words, though words come in bursts and by author", async () => {
  const clusters = Array.from({ length: 610 }, (_, document) => `a${document % 61}`);
  const designs = [
    [bursty(300, 300), { sizes: [1, 1] }],
    [bursty(600, 600), { sizes: Array(30).fill(1) }],
    [bursty(610, 61), { sizes: [1, 3], clusters }],
  ];
  for (const [trained, design] of designs) {
    const counts = await placeboWords(trained, design, 12);
    assert.ok(counts.filter(Boolean).length <= 1, `${counts}`);
  }
});

Deno.test("Words that are planted in one group are found", async () => {
  const trained = bursty(600, 600);
  assert.equal(await plantedWords(trained, { sizes: [1, 1] }, 0.05), 1);
  assert.equal(await plantedWords(trained, { sizes: [1, 7] }, 0.1), 1);
});

Deno.test("A group that has more of a topic does not word it differently for that", async () => {
  const trained = bursty(600, 600);
  const groups = trained.shares.map(([first], document) => `${first ^ (document % 14 < 2)}`);
  assert.deepEqual(await compare(trained, groups), []);
});

Deno.test("A token counts for each topic by the document's shares and the topics' words", async () => {
  const groups = Array.from({ length: 200 }, (_, document) => "ab"[document % 2]);
  const documents = groups.map((
    group,
  ) => ["tide", "tide", "oven", group === "a" ? "sail" : "tide"]);
  const trained = trainedOn(documents, groups.map(() => [0.6, 0.4]));
  const counts = { tide: [80, 20], oven: [0, 60], sail: [20, 20] };
  const wordTopic = Float32Array.from(trained.corpus.vocabulary.flatMap((word) => counts[word]));
  const model = new TopicModel({ ...trained.model, beta: 1e-9, wordTopic });
  const [found] = await compare({ ...trained, model }, groups);
  const tide = 0.6 * 0.8 / (0.6 * 0.8 + 0.4 * 0.2);
  assert.deepEqual([found.topic, found.group, wordsOf(found.more)], [0, "a", ["sail"]]);
  assertNear(found.more[0].rate, 0.6 / (0.6 + 2 * tide), 1e-5);
  // The prior has 100 tokens, spread as those of both groups are.
  const prior = 100 * 0.6 / (0.6 + 5 * tide);
  const odds = (x, n) => (x + prior) / (n + 100 - x - prior);
  const logOdds = Math.log(odds(60, 60 + 200 * tide) / odds(0, 300 * tide));
  assertNear(found.more[0].logOdds, logOdds, 1e-4);
});

Deno.test("Years are gathered into spans, which show the top words that they lacked", async () => {
  const years = Array.from({ length: 320 }, (_, document) => 1960 + document % 32);
  const documents = years.map((year) => ["island", "sea", year < 1964 ? "fishery" : "climate"]);
  const trained = trainedOn(documents, years.map(() => [1]));
  const [found] = await compare(trained, years.map(String), { time: "column" });
  assert.deepEqual(
    [found.group, wordsOf(found.more), wordsOf(found.less), found.frequent.toSorted()],
    ["1960 to 1963", ["fishery"], ["climate"], ["fishery", "island", "sea"]],
  );
});

Deno.test("No list points to one or two documents", async () => {
  const groups = Array.from({ length: 2000 }, (_, at) => at < 2 ? "pair" : at < 8 ? "few" : "rest");
  const documents = groups.map((group, at) =>
    Array(20).fill(group === "pair" || at === 2 ? "secret" : group === "few" ? "cove" : "tide")
  );
  const found = await compare(trainedOn(documents, groups.map(() => [1])), groups);
  assert.deepEqual(found.map(({ group }) => group), ["few", "rest"]);
  assert.deepEqual([wordsOf(found[0].more), found[0].frequent], [["cove"], ["cove"]]);
});

Deno.test("One speaker's word of a few years is not taken for that of its span", async () => {
  const random = randomStream(2);
  const leanings = Array.from({ length: 20 }, random);
  const speeches = Array.from({ length: 20 * 160 }, (_, at) => [at % 20, Math.floor(at / 20)]);
  const shares = speeches.map(([speaker]) => [leanings[speaker], 1 - leanings[speaker]]);
  const documents = speeches.map(([speaker, year]) =>
    Array(10).fill("tide").concat(speaker < 3 && year < 20 ? Array(5).fill("reef") : "sail")
  );
  const { model, corpus } = trainedOn(documents, shares);
  const rows = speeches.map(([speaker, year], at) => ({
    values: [`s${speaker}`, `${1880 + year}`],
    shares: shares[at],
  }));
  const table = { columns: ["speaker", "year"], topicCount: 2, rows: () => rows };
  const groups = await breakdowns(table, { time: "year", period: "year" });
  const listsReef = async (cluster) => {
    const [{ differences }] = await compareWording({ model, corpus, table }, groups, { cluster });
    return differences.some(({ more }) => wordsOf(more).includes("reef"));
  };
  assert.deepEqual([await listsReef("none"), await listsReef(undefined)], [true, false]);
});

Deno.test("Numbers are gathered like periods, and into halves for a lasting change", async () => {
  const ages = Array.from({ length: 120 }, (_, document) => 20 + document % 60);
  const documents = ages.map((age, at) => ["tide", at % 3 ? "sea" : age < 50 ? "dory" : "skiff"]);
  const trained = trainedOn(documents, ages.map(() => [1]));
  const listed = async (values, options) =>
    (await compare(trained, values, options)).map(({ group, more }) => [group, ...wordsOf(more)]);
  assert.deepEqual(await listed(ages.map(String)), [["20 to 49", "dory"], ["50 to 79", "skiff"]]);
  assert.deepEqual(
    await listed(ages.map((age) => `19${age}`), { time: "column", period: "year" }),
    [["1920 to 1949", "dory"], ["1950 to 1979", "skiff"]],
  );
  assert.deepEqual(await listed(ages.map((age) => `0${age}`)), [], "Codes have no order");
});
