// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { isSparseQuicker } from "../../training/tuning.ts";

function isSparse(topics, words, frequency) {
  const tokens = words * frequency;
  const total = { tokens, pairs: tokens, passages: tokens / 100, longest: 100 };
  const frequencies = new Float64Array(words).fill(frequency);
  return isSparseQuicker(topics, { total, frequencies });
}

Deno.test("CGS is sparse only where topics are many and a word has few of them", () => {
  assert.equal(isSparse(100, 10_000, 100), false);
  assert.equal(isSparse(200, 10_000, 100), true);
  assert.equal(isSparse(200, 10_000, 10_000), false);
  assert.equal(isSparse(1000, 10_000, 10_000), true);
});
