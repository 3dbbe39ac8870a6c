// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { buildCorpus, splitCorpus } from "../../corpus/mod.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { NUMBER } from "../../corpus/storage/block.ts";
import { createTokenizer, translator } from "../../corpus/tokenize/tokenizer.ts";
import { OptionError } from "../../internal/errors.ts";
import { shuffle } from "../../internal/random.ts";
import { linesOf, tableOf } from "./helpers.ts";

Deno.test("tokens come back as they went in, under a vocabulary in canonical order", async () => {
  const token = fc.oneof(fc.constantFrom("a", "b", "__proto__", "\ud800"), fc.string());
  const property = fc.property(fc.array(fc.array(token)), (generated) => {
    const documents = [...generated, ["a"]];
    const corpus = buildCorpus(documents);
    assert.deepEqual(
      documents.map((_, index) => [...corpus.tokensOf(index)].map((at) => corpus.vocabulary[at])),
      documents.map((tokens) => [...tokens]),
    );
    const groups = Map.groupBy(documents.flat(), (word) => word);
    const size = (word: string) => groups.get(word)!.length;
    assert.deepEqual(
      corpus.vocabulary,
      [...groups.keys()].sort().sort((a, b) => size(b) - size(a)),
    );
  });
  await fc.assert(property, { seed: 3, numRuns: 200 });
});

Deno.test("numbers stay right when the table of forms starts again", () => {
  const tokenize = createTokenizer({ language: null, stopwords: [] });
  const forms = [];
  const translate = translator((form) => forms.push(form) - 1);
  const many = Array.from({ length: 2 ** 20 + 1 }, (_, word) => word).join(" ");
  translate(tokenize([many]));
  const result = tokenize(["end 7 end"]);
  assert.equal(result.firstNewForm, 0);
  const words = Array.from(translate(result).tokens, (token) => forms[token & NUMBER]);
  assert.deepEqual(words, ["end", "7", "end"]);
});

Deno.test("options prune, and passages count as documents", () => {
  const documents = [["a", "b", "a", "c"], ["b", "d"]];
  assert.deepEqual(linesOf(buildCorpus(documents, { minDf: 2 })), ["b", "b"]);
  assert.deepEqual(linesOf(buildCorpus(documents, { minDf: 2, chunk: 2 })), ["a b a", "b"]);
  assert.deepEqual(
    tableOf(buildCorpus(documents, { maxDf: 0.5, stopwords: ["c"], ids: ["x", "y"] })),
    [
      ["x", "a a"],
      ["y", "d"],
    ],
  );
});

Deno.test("wrong calls are refused", () => {
  assert.throws(() => buildCorpus(["a b"] as never), /document 0 is the string "a b"/);
  assert.throws(() => buildCorpus([["a", 1]] as never), /token 1 of document 0 is the number 1/);
  assert.throws(() => buildCorpus(undefined as never), TypeError);
  assert.throws(() => buildCorpus([]), /no documents/);
  assert.throws(() => buildCorpus([["a"]], { ids: [] }), OptionError);
  assert.throws(() => buildCorpus([["a"]]).tokensOf(1), RangeError);
});

Deno.test("a split puts each document in one part, the same for the same seed", () => {
  const corpus = buildCorpus(Array.from({ length: 50 }, (_, index) => [`w${index}`, "x"]));
  const split = splitCorpus(corpus, { heldOut: 0.2, seed: 1 });
  const rows = tableOf(corpus);
  assert.deepEqual(tableOf(split.heldOut), rows.filter((_, index) => split.isHeldOut(index)));
  assert.deepEqual(tableOf(split.training), rows.filter((_, index) => !split.isHeldOut(index)));
  assert.deepEqual([split.heldOut.documentCount, split.training.tokenCount], [10, 80]);
  assert.throws(() => splitCorpus(corpus, { heldOut: 10 }), /"heldOut" is 10/);
  assert.deepEqual(tableOf(selectDocuments(corpus, [7, 2])), [rows[7], rows[2]]);
});

Deno.test("a shuffle gives every order about equally often", () => {
  const orders = Array.from({ length: 6000 }, (_, seed) => shuffle([1, 2, 3], seed).join());
  const groups = Map.groupBy(orders, (order) => order);
  assert.equal(groups.size, 6);
  for (const { length } of groups.values()) assert.ok(Math.abs(length - 1000) < 120);
});
