// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { buildCorpus, corpusFromTexts, evaluate, infer, OptionError, train } from "../../mod.ts";

const TEXTS = ["The tides lift the sails", "Ovens bake the loaves"];
const QUICK = { topics: 2, workers: 1, iterations: 10 };

Deno.test("Options for files, and misspelt ones, are refused with a corpus", async () => {
  const corpus = await corpusFromTexts(TEXTS);
  const { model } = await train(corpus, QUICK);
  for (const options of [{ range: ":1" }, { worker: 1 }]) {
    await assert.rejects(Array.fromAsync(infer(model, corpus, options)), OptionError);
    await assert.rejects(evaluate(model, corpus, options), OptionError);
  }
});

Deno.test("A model keeps its steps when it goes on from tokens, and refuses others", async () => {
  const { model: from } = await train(await corpusFromTexts(TEXTS), QUICK);
  const notices = [];
  const options = { ...QUICK, from, onNotice: (notice) => notices.push(notice) };
  const { model } = await train(buildCorpus([["tide", "mast"]]), options);
  assert.equal(model.infer("The Tides and the masts").tokens, 2);
  assert.equal(notices.length, 1);
  await assert.rejects(
    train(await corpusFromTexts(TEXTS, { lemmas: false }), options),
    OptionError,
  );
  await train(await corpusFromTexts(TEXTS, { from }), options);
});
