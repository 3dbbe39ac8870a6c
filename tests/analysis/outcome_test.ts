// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { estimateEffects } from "../../mod.ts";
import { assertNear } from "../helpers.ts";
import { refuses, reviews, tableOf } from "./tables.ts";

const { columns, rows: all } = reviews();
const rows = all.slice(0, 60);

/** The reviews' outcome, with each one's stars written in some way. */
function outcomeOf(write = String, options = {}, some = rows, more = {}) {
  const written = some.map(([values, shares], row) => [
    values.with(-1, write(values.at(-1), row)),
    shares,
  ]);
  return estimateEffects(tableOf(columns, written, more), {
    outcome: "STARS",
    cluster: "none",
    ...options,
  });
}

Deno.test("A topic that goes with lower ratings is negative, in the outcome's own units", async () => {
  const { form, effects } = await outcomeOf();
  assert.deepEqual([form, effects.length], ["outcome", 3]);
  assert.ok(effects[0].high < 0 && effects[0].adjustedP < 0.05 && effects[1].estimate > 0);
  const [{ low, high, p }] = (await outcomeOf((stars) => 7 - 100 * stars)).effects;
  assertNear(low, -100 * effects[0].high, 0.5);
  assertNear(high, -100 * effects[0].low, 0.5);
  assert.ok(p < 0.01);
});

Deno.test("A rating is the same however it is written", async () => {
  const { effects } = await outcomeOf();
  for (
    const write of [
      (stars) => `${stars} star${stars === 1 ? "" : "s"}`,
      (stars) => `${stars},0 Stern${stars === 1 ? "" : "e"}`,
      (stars) => `${stars}/5`,
      (stars) => `${stars} out of 5`,
      (stars) => `${"０１２３４"[stars]}点`,
      (stars) => "★".repeat(stars).padEnd(5, "☆"),
      (stars) => stars === 4 ? "4 - very good" : stars,
      (stars, row) => row % 2 ? `${stars}e+00` : stars,
    ]
  ) assert.deepEqual((await outcomeOf(write)).effects, effects, `${write}`);
  assertNear((await outcomeOf((stars) => `${stars},5`)).mean, (await outcomeOf()).mean + 0.5, 1e-9);
});

Deno.test("Yes and true count as 1, and a note says so", async () => {
  const { effects } = await outcomeOf((stars) => +(stars > 2));
  for (const words of [["No", "Yes"], ["FALSE", "true"], ["いいえ", "はい"]]) {
    const result = await outcomeOf((stars) => words[+(stars > 2)]);
    assert.deepEqual(result.effects, effects);
    assert.ok(result.notes.some((note) => note.includes(words[1])));
  }
});

Deno.test("Documents without an outcome, or not chosen, count nowhere", async () => {
  const { effects, mean } = await outcomeOf(String, {}, rows.slice(4));
  const gaps = await outcomeOf((stars, row) => ["", "NA", 99, "no idea"][row] ?? stars);
  assert.deepEqual([gaps.effects, gaps.mean, gaps.documents], [effects, mean, 56]);
  assert.equal(gaps.notes.filter((note) => note.includes("stars")).length, 2);
  assert.equal((await outcomeOf((stars) => 33 * stars)).documents, 60);
  const north = rows.filter(([values]) => values[4] === "N");
  const chosen = await outcomeOf(String, { where: "region=N" });
  assert.deepEqual(chosen.effects, (await outcomeOf(String, {}, north)).effects);
});

Deno.test("A row's sentences tell no more of an outcome than the row does", async () => {
  const sentences = rows.flatMap(([values, shares]) =>
    [1, 2, 3].map((sentence) => [[sentence, values.at(-1)], shares])
  );
  const table = tableOf(["sentence", "stars"], sentences, { sentences: true });
  const { clusters, effects } = await estimateEffects(table, { outcome: "stars" });
  assert.equal(clusters, rows.length);
  assertNear(effects[0].standardError, (await outcomeOf()).effects[0].standardError, 1e-9);
});

Deno.test("A removed topic has no bearing, and one that leads nothing has no mean", async () => {
  const wider = rows.map(([values, [first, ...rest]]) => [
    values,
    [0, 0.9 * first, 0.1 * first, ...rest],
  ]);
  const { effects } = await outcomeOf(String, {}, wider, { removed: [0] });
  assert.deepEqual(effects.map(({ topic }) => topic), [1, 2, 3, 4]);
  assert.deepEqual([effects[1].mean, effects[1].documents], [null, 0]);
});

Deno.test("A dead topic is not stretched to 10 points, however it follows the outcome", async () => {
  const wider = rows.map(([values, shares]) => [values, [values.at(-1) / 1e4, ...shares]]);
  const { effects: [dead, live] } = await outcomeOf(String, {}, wider);
  assert.deepEqual([dead.estimate, dead.p, dead.adjustedP], [0, null, null]);
  assert.ok(live.adjustedP < 0.05);
});

Deno.test("What is no outcome, or is another question too, is refused", async () => {
  await refuses(outcomeOf(() => 5), "stars");
  await refuses(outcomeOf(() => ""), "stars");
  await refuses(outcomeOf((stars) => stars > 2 ? "good" : "bad"), "stars");
  await refuses(outcomeOf((stars) => `${stars + 1}-May-20`), "May");
  await refuses(outcomeOf((stars) => `${stars} ${stars > 2 ? "minutes" : "hours"}`), "hours");
  await refuses(outcomeOf((stars) => stars > 2 ? stars : "no"), '"no"');
  await refuses(outcomeOf(String, { by: "chain" }), "outcome");
  await refuses(outcomeOf(String, { time: "year" }), "outcome");
  await refuses(outcomeOf(String, { baseline: "a" }), "baseline");
  await refuses(outcomeOf(String, { adjust: "stars" }), "stars");
});
