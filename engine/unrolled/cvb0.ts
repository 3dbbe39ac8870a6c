// CVB0's update of one pair of a document and a word: take one token's responsibility out of the
// counts, weigh the topics as assembly/weights.ts gives, keep the shares as the new responsibility,
// and add the change times the pair's count.

import { type Code, f32x4, i16x8, i32, i32x4, i8x16, type Place, v128 } from "./instructions.ts";
import { Func } from "./module.ts";
import type { Site } from "./site.ts";
import { acrossLanes, notNegative, sumWeights } from "./sums.ts";

function loadUnits(place: Place, bytes: number): Code {
  if (bytes === 2) return v128.load16x4(place);
  return i32x4.extendLowU(i16x8.extendLowU(v128.load32(place)));
}

function storeUnits(f: Func, place: Place, units: Code, bytes: number): void {
  const narrow = f.let("v128", i16x8.narrowS(units, units));
  f.add(
    bytes === 2 ? v128.store64(place, narrow) : v128.store32(place, i8x16.narrowU(narrow, narrow)),
  );
}

/**
 * Training's update, in fixed point. It writes the changes to the log, and returns the sum of their sizes.
 * Scratch row 0 holds the document's counts, and row 1 the rest of the denominators.
 */
export function updatePair({ stride, responsibilityBytes: bytes, alpha, row }: Site): Func {
  const f = new Func(["i32", "i32", "i32", "i32", "f32", "f32", "f32", "f32"], ["i32"]);
  const [pair, wordRow, noise, log, ...floats] = f.parameters;
  // The word's part stays in its row's unit, which the division by the sum takes out.
  const [unit, perUnit, betaUnits, tokensPerUnit] = floats.map((value) =>
    f.let("v128", f32x4.splat(value))
  );
  const [counts, others, weights, old] = [0, 1, 2, 3].map(row);

  const sum = sumWeights(f, stride, weights, (vector) => {
    const own = f.let("v128", loadUnits(vector.in(pair, bytes), bytes));
    const inWord = f.let("v128", f32x4.convert(i32x4.sub(v128.load(vector.in(wordRow)), own)));
    f.add(v128.store(vector.in(old), own));
    const rest = f32x4.sub(v128.load(vector.in(counts)), f32x4.mul(f32x4.convert(own), perUnit));
    const inDocument = f.let("v128", notNegative(rest));
    return f32x4.div(
      f32x4.mul(f32x4.add(inDocument, v128.load(vector.in(alpha))), f32x4.add(inWord, betaUnits)),
      f32x4.add(inDocument, v128.load(vector.in(others))),
    );
  });

  const toUnits = f.let("v128", f32x4.div(unit, sum)), moved = f.let("v128", v128.zero);
  f.eachVector(stride, (vector) => {
    // This rounds as `quantise` in assembly/responsibilities.ts does.
    const dithered = f32x4.add(
      f32x4.mul(v128.load(vector.in(weights)), toUnits),
      v128.load(vector.in(noise)),
    );
    const units = f.let("v128", i32x4.shrU(i32x4.shl(dithered, i32.const(9)), i32.const(17)));
    const change = f.let("v128", i32x4.sub(units, v128.load(vector.in(old))));
    const tokens = f32x4.mul(f32x4.convert(change), tokensPerUnit);
    f.add(
      v128.store(vector.in(counts), f32x4.add(v128.load(vector.in(counts)), tokens)),
      moved.set(i32x4.add(moved, i32x4.abs(change))),
    );
    storeUnits(f, vector.in(pair, bytes), units, bytes);
    storeUnits(f, vector.in(log, 2), change, 2);
  });
  f.add(i32x4.extract(acrossLanes(f, i32x4.add, moved), 0));
  return f;
}

/**
 * Inference's update, in floats, with the topics held still: the word's row holds its probabilities.
 * Scratch row 0 holds the document's counts.
 */
export function inferPair({ stride, alpha, row }: Site): Func {
  const f = new Func(["i32", "i32", "f32", "f32"]);
  const [pair, wordRow, ...floats] = f.parameters;
  const [one, count] = floats.map((value) => f.let("v128", f32x4.splat(value)));
  const [counts, weights] = [0, 1].map(row);

  const sum = sumWeights(f, stride, weights, (vector) => {
    const rest = notNegative(f32x4.sub(v128.load(vector.in(counts)), v128.load(vector.in(pair))));
    return f32x4.mul(f32x4.add(rest, v128.load(vector.in(alpha))), v128.load(vector.in(wordRow)));
  });
  const scale = f.let("v128", f32x4.div(one, sum));
  f.eachVector(stride, (vector) => {
    const shares = f.let("v128", f32x4.mul(v128.load(vector.in(weights)), scale));
    const tokens = f.let("v128", f32x4.mul(f32x4.sub(shares, v128.load(vector.in(pair))), count));
    f.add(
      v128.store(vector.in(pair), shares),
      v128.store(vector.in(counts), f32x4.add(v128.load(vector.in(counts)), tokens)),
    );
  });
  return f;
}
