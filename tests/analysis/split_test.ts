// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { buildCorpus, splitCorpus } from "../../mod.ts";
import { listPassages } from "../../training/passages.ts";
import { onRanks } from "./ranks.ts";

const textOf = (number) => [`a${number}`, "b", `c${number % 3}`];
const heldOutOf = (documents, options) => {
  const { isHeldOut } = splitCorpus(buildCorpus(documents), options);
  return documents.map((_, document) => isHeldOut(document));
};

Deno.test("Copies never straddle a split, in any order of words and on any ranks", async () => {
  const numbers = fc.array(fc.nat(20), { maxLength: 80 }).map((more) => [...more, 0, 1, 2, 3, 4]);
  const share = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);
  await fc.assert(
    fc.asyncProperty(numbers, share, fc.integer(), async (numbers, heldOut, seed) => {
      const documents = numbers.map((number, row) =>
        row % 2 ? textOf(number).reverse() : textOf(number)
      );
      const held = heldOutOf(documents, { heldOut, seed });
      assert.deepEqual(held, numbers.map((number) => held[numbers.indexOf(number)]));
      assert.equal(new Set(held).size, 2);
      const tests = await onRanks(
        buildCorpus(documents),
        3,
        (corpus) => splitCorpus(corpus, { heldOut, seed }).isHeldOut,
      );
      assert.deepEqual(held.map((_, row) => tests[row % 3](Math.floor(row / 3))), held);
    }),
    { seed: 1 },
  );
});

Deno.test("On any ranks, training sees the parts of a split as one process does", async () => {
  const whole = buildCorpus(Array.from({ length: 41 }, (_, row) => row % 7 ? textOf(row) : []));
  for (const name of ["training", "heldOut"]) {
    const describe = async (corpus) => {
      const part = splitCorpus(corpus, { heldOut: 0.4, seed: 1 })[name];
      const { keys, tokensOf } = await listPassages(part, { heldOut: 0.2, seed: 2 });
      const passages = Array.from(keys, (key, passage) => [key, ...tokensOf(passage)]);
      return { summary: part.summary, passages };
    };
    const alone = await describe(whole);
    const shares = await onRanks(whole, 3, describe);
    const passages = shares.flatMap((share) => share.passages).sort(([a], [b]) => a - b);
    for (const { summary } of shares) assert.deepEqual({ summary, passages }, alone);
  }
});

Deno.test("A split keeps its share among copies, and leaves a stock answer in training", () => {
  const texts = Array.from({ length: 100 }, (_, number) => textOf(number));
  const count = (held) => held.filter(Boolean).length;
  const draws = new Set();
  for (let seed = 0; seed < 30; seed++) {
    assert.equal(count(heldOutOf([...texts, ...texts, ...texts], { heldOut: 0.1, seed })), 30);
    const held = heldOutOf([...Array(20).fill(["nothing"]), ...texts], { heldOut: 0.2, seed });
    assert.deepEqual([held[0], count(held)], [false, 24]);
    draws.add(held.join());
  }
  assert.equal(draws.size, 30);
  for (const heldOut of [0.01, 0.99]) {
    assert.equal(count(heldOutOf(texts.slice(0, 2), { heldOut })), 1);
  }
  assert.equal(count(heldOutOf(Array(20).fill(["tide"]), { heldOut: 0.1 })), 2);
});
