// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { corpusFromTexts, TopicModel } from "../../mod.ts";
import { madeUpTexts } from "../corpus/helpers.ts";

const fixture = (path) => Deno.readFileSync(new URL(`../fixtures/${path}`, import.meta.url));
const wordsIn = (model, text) => model.spans(text).map(({ word }) => model.vocabulary[word]);
const MAIL =
  "Auditors suspect the cashier forged invoices, pocketed deposits and bribed inspectors.";

Deno.test("A model of format 3 negates, and knows its boilerplate by hashes", () => {
  const model = TopicModel.fromBytes(fixture("model-format-3.lda"));
  assert.deepEqual(wordsIn(model, "The oven does not work"), ["oven", "not_work"]);
  assert.deepEqual(wordsIn(model, "Work. Posted from the Harbor oven mobile app"), [
    "work",
    "oven",
  ]);
  assert.deepEqual(wordsIn(model, "Posted from the Harbor app"), ["harbor"]);
});

Deno.test("A model spells out no repeated sentence, be it dropped or kept", async () => {
  const texts = madeUpTexts(600).map((text, index) => index % 3 ? text : `${text}. ${MAIL}`);
  const { preprocessing, summary } = await corpusFromTexts(texts);
  assert.ok(summary.boilerplate.some(({ text }) => text.includes("cashier")));
  assert.doesNotMatch(JSON.stringify(preprocessing), /cashier|invoice/);

  const { phrases } = (await corpusFromTexts(texts, { keepBoilerplate: true })).preprocessing;
  const firsts = new Set(phrases.map(([first]) => first));
  assert.ok(firsts.has("cashier"));
  assert.deepEqual(phrases.filter(([, second]) => firsts.has(second)), []);
});

Deno.test("A model of 0.2.0 drops its boilerplate as before, and is saved without its text", async () => {
  const bytes = fixture("runs/german-0.2.0/model.lda");
  const length = new DataView(bytes.buffer).getUint32(12, true);
  const [run] =
    JSON.parse(new TextDecoder().decode(bytes.subarray(32, 32 + length))).preprocessing.boilerplate;
  const saved = TopicModel.fromBytes(bytes).toBytes();
  assert.ok(
    !new TextDecoder().decode(saved).includes(JSON.stringify(run.slice(0, 3)).slice(1, -1)),
  );

  // With the run's words in the vocabulary, only the hashes keep them out.
  const { preprocessing } = TopicModel.fromBytes(saved);
  const vocabulary = [...new Set(run)];
  const wordTopic = new Float32Array(vocabulary.length);
  const model = new TopicModel({ vocabulary, preprocessing, alpha: [1], beta: 1, wordTopic });
  await model.prepare();
  assert.deepEqual(wordsIn(model, run.join(" ")), []);
  assert.deepEqual(wordsIn(model, `${run[0]} nicht ${run[1]}`), run.slice(0, 2));
});
