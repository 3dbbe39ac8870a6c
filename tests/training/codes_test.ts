// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { heldOutTest } from "../../corpus/split.ts";
import { randomStream } from "../../internal/random.ts";
import { buildCorpus, train } from "../../mod.ts";
import { confidenceOf } from "../../model/confidence.ts";
import { gatherStudy } from "../../training/codes/study.ts";
import { calibrate, scoreTrials, weighTrials } from "../../training/codes/scores.ts";
import { onRanks } from "../analysis/ranks.ts";
import { assertNear, sum } from "../helpers.ts";

const THEMES = ["bags", "delay", "food", "seat"];
const themeOf = (document) => THEMES[document % THEMES.length];

/** Texts of one theme each, with some words that all themes have. */
function textsOf(count, seed) {
  const random = randomStream(seed);
  return Array.from({ length: count }, (_, document) =>
    Array.from(
      { length: 8 },
      () => `${random() < 0.3 ? "any" : themeOf(document)}${Math.floor(40 * random())}`,
    ));
}

const TEXTS = textsOf(400, 1);

function tableOf(codeOf) {
  const rowOf = (document) => ({ id: `${document}`, values: [codeOf(document) ?? ""] });
  return { ...buildCorpus(TEXTS), columns: ["code"], rowOf };
}

const learn = (codeOf, options) =>
  train(tableOf(codeOf), { codes: "code", workers: 1, iterations: 60, ...options });
const nameFor = (model, text) => model.names[model.infer(text).topic];
const confidenceIn = (model, text) => confidenceOf(model.coding, model.infer(text));

Deno.test("Three examples of each code are enough for words that none of them has", async () => {
  const codeOf = (document) => document < 12 ? themeOf(document) : "";
  const { model, codes, settings } = await learn(codeOf);
  const seen = new Set(TEXTS.slice(0, 12).flat());
  const texts = textsOf(200, 2).map((text) => text.filter((word) => !seen.has(word)));
  const right = texts.filter((text, document) => nameFor(model, text) === themeOf(document));
  assert.ok(right.length > 180, `${right.length} are right`);
  assert.equal(settings.topics, 4);
  assert.equal(codes.codedDocuments, 12);
  assert.deepEqual(codes.perCode.map(({ name }) => name), model.names);
  assertNear(sum(model.topicTokens), 8 * TEXTS.length, 0.1);
  assert.deepEqual((await learn(codeOf, { workers: 3 })).model.toBytes(), model.toBytes());
});

Deno.test("Codes that the words cannot tell get a low kappa and a low confidence", async () => {
  const { model, codes } = await learn((document) =>
    document < 200 ? ["heads", "tails"][Math.floor(2 * randomStream(document)())] : ""
  );
  assertNear(codes.kappa, 0, 0.2);
  assertNear(sum(TEXTS.slice(200).map((text) => confidenceIn(model, text))) / 200, 0.5, 0.1);
});

Deno.test("Confidence is low for one word, unknown words, and a theme of no code", async () => {
  const codeOf = (document) => document < 120 && document % 4 < 3 ? themeOf(document) : "";
  const { model, codes } = await learn(codeOf);
  const text = (theme) => [1, 2, 3, 4, 5, 6].map((word) => theme + word);
  assert.ok(codes.kappa > 0.9);
  assert.ok(confidenceIn(model, text("food")) > 0.9);
  for (const doubtful of [["food1"], text("seat"), text("any")]) {
    const confidence = confidenceIn(model, doubtful);
    assert.ok(confidence < 0.5, `${doubtful} has ${confidence}`);
  }
  assert.ok(confidenceOf(model.coding, { ...model.infer(text("food")), unknownTokens: 20 }) < 0.3);

  const free = (await learn(codeOf, { topics: 4 })).model;
  assert.deepEqual(THEMES.map((theme) => nameFor(free, text(theme))), THEMES.with(3, null));
});

Deno.test("A row is an example of each of its codes", async () => {
  const { codes } = await learn((document) =>
    document < 40 ? themeOf(document) + (document < 3 ? "|seat" : "") : ""
  );
  assert.equal(codes.codedDocuments, 40);
  assert.equal(codes.perCode.find(({ name }) => name === "seat").examples, 13);
});

Deno.test("The codes of held-out rows change nothing", async () => {
  const options = { heldOut: 0.3, seed: 3 };
  const isHeldOut = heldOutTest(buildCorpus(TEXTS), options);
  const modelWith = async (shift) =>
    (await learn((document) => {
      if (document < 60) return themeOf(document + shift * isHeldOut(document));
    }, options)).model;
  const [first, second] = [await modelWith(0), await modelWith(1)];
  assert.deepEqual(second.names, first.names);
  first.wordTopic.forEach((count, cell) => assertNear(second.wordTopic[cell], count, 0.1));
});

Deno.test("Every rank studies the same documents as one process does", async () => {
  const studyOf = (corpus) => {
    const codesOf = (document) => Number(corpus.rowOf(document).id) % 7 ? [] : [1, 0];
    const study = gatherStudy({ corpus, settings: { heldOut: 0.2, seed: 1 } }, { codesOf });
    return study.codes.map((codes, at) => [codes, study.rows[at], ...study.corpus.tokensOf(at)]);
  };
  const corpus = tableOf(themeOf);
  assert.deepEqual(await onRanks(corpus, 3, studyOf), Array(3).fill(studyOf(corpus)));
});

Deno.test("Kappa, precision and recall are those of a table worked by hand", () => {
  const trials = [[0, 0], [0, 1], [1, 0], [1, 1]].map(([topic, code]) => ({
    topic,
    codes: [code],
  }));
  const { kappa, perCode } = scoreTrials(trials, 3, [20, 5, 10, 15]);
  assertNear(kappa, 0.4, 1e-9);
  assert.deepEqual(perCode[0], { precision: 0.8, recall: 2 / 3 });
  assert.deepEqual(perCode[2], { precision: null, recall: null });
});

Deno.test("Trials that were chosen for being hard still give the true kappa and confidence", () => {
  const random = randomStream(5);
  // The leading topic is right as often as its share says.
  const all = Array.from({ length: 4000 }, (_, index) => {
    const share = 0.5 + random() / 2;
    const topic = index % 2;
    return { tokens: 9, shares: [share, 1 - share], topic, codes: [topic ^ +(random() > share)] };
  });
  const hard = all.filter(({ shares }) => random() < (shares[0] < 0.7 ? 1 : 0.2));
  assert.ok(scoreTrials(hard, 2).kappa < 0.4);
  assertNear(scoreTrials(hard, 2, weighTrials(hard, all)).kappa, 0.5, 0.05);
  const coding = { weights: calibrate(hard) };
  for (const share of [0.65, 0.8]) {
    assertNear(confidenceOf(coding, { tokens: 9, shares: [share, 1 - share] }), share, 0.05);
  }
});

Deno.test("A large code keeps its rows beside small ones", async () => {
  const { codes } = await learn((document) =>
    ["bags1", "food1", "seat1"].find((word) => TEXTS[document].includes(word)) ?? "other"
  );
  const { recall } = codes.perCode.find(({ name }) => name === "other");
  assert.ok(recall > 0.87, `Its recall is ${recall}`);
});
