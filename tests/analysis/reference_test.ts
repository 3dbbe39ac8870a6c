// @ts-nocheck: tests go without type annotations
// Slopes, trends and outcomes beside R 4.2.2: lm, with coef_test of clubSandwich 0.5.8. Each figure
// is an estimate for the first topic, its CR2 error and that error's degrees of freedom. Without
// clusters, each row is its own. Age is ns(age) with knots at its quartiles, over the rows or over
// the different pairs of shop and age. Years count from 2000, as R loses digits otherwise.

import assert from "node:assert/strict";
import { breakdowns, estimateEffects } from "../../mod.ts";
import { assertNear } from "../helpers.ts";
import { reviews, tableOf } from "./tables.ts";

const { columns, rows } = reviews();
const table = tableOf(columns, rows);
const adjust = ["age", "region"];

async function check(options, expected, partsOf = (effects) => effects) {
  const { effects } = await estimateEffects(table, options);
  const ours = partsOf(effects.filter(({ topic }) => topic === 0))
    .flatMap((one) => [one.estimate, one.standardError, one.degreesOfFreedom]);
  assert.equal(ours.length, expected.length);
  expected.forEach((value, at) =>
    assertNear(ours[at], value, 1e-6 * Math.abs(value), `${JSON.stringify(options)} ${ours}`)
  );
}

Deno.test("A slope is R's share ~ year", async () => {
  const by = "year";
  await check({ by, cluster: "none" }, [0.0090480383, 0.0016313892, 128.69547]);
  await check({ by, cluster: "none", adjust }, [0.0086903185, 0.0016155384, 128.4423]);
  await check({ by, cluster: "shop" }, [0.0090480383, 0.0019472091, 8.7132842]);
  await check({ by, cluster: "shop", adjust }, [0.0086874018, 0.0019866472, 8.68765]);
});

Deno.test("Trends differ as in R's share ~ chain * year", async () => {
  const trends = { by: "chain", time: "year" };
  await check({ ...trends, cluster: "none" }, [
    ...[0.0078296945, 0.0035848399, 69.950901],
    ...[0.011358883, 0.0035551751, 68.846386],
  ]);
  await check({ ...trends, cluster: "none", adjust }, [
    ...[0.0074339405, 0.0035830445, 68.134726],
    ...[0.011521387, 0.0035159828, 72.495532],
  ]);
  await check({ ...trends, cluster: "shop" }, [
    ...[0.0078296945, 0.0033641492, 5.8445144],
    ...[0.011358883, 0.0033864978, 4.8814887],
  ]);
  await check({ ...trends, cluster: "shop", adjust }, [
    ...[0.0074382036, 0.0032497045, 6.0044293],
    ...[0.011527493, 0.0029109185, 5.100646],
  ]);
});

Deno.test("Each group's own slope is R's share ~ chain / year", () =>
  check({ by: "chain", time: "year", cluster: "shop" }, [
    ...[0.0030203841, 0.0027071101, 2.8809874],
    ...[0.010850079, 0.0019972618, 3.2553583],
    ...[0.014379267, 0.0020346799, 2.5579915],
  ], (effects) => [effects[0].baselineSlope, ...effects.map(({ slope }) => slope)]));

Deno.test("A bearing on an outcome is R's stars ~ I(10 * share)", async () => {
  const outcome = "stars";
  await check({ outcome, cluster: "none" }, [-0.29952371, 0.035085338, 101.34481]);
  await check({ outcome, cluster: "none", adjust }, [-0.30685134, 0.035707221, 103.11011]);
  await check({ outcome, cluster: "shop" }, [-0.29952371, 0.031814339, 8.3538923]);
  await check({ outcome, cluster: "shop", adjust }, [-0.30682364, 0.034726549, 8.6706163]);
});

Deno.test("The means of courses, and of an outcome by leading topic, are R's aggregate", async () => {
  const [{ over }] = await breakdowns(table, { by: "chain", time: "year", period: "decade" });
  assert.deepEqual(
    over.groups.map(({ group, documents, mean }) => `${group} ${documents} ${mean[0].toFixed(5)}`),
    [
      "a 103 0.19444",
      "a 33 0.21748",
      "b 62 0.21266",
      "b 24 0.31230",
      "c 56 0.23847",
      "c 22 0.37060",
    ],
  );
  const { mean, effects } = await estimateEffects(table, { outcome: "stars" });
  assertNear(mean, 2.8433333, 1e-6);
  assert.deepEqual(
    effects.map(({ documents, mean }) => `${documents} ${mean.toFixed(5)}`),
    ["30 2.13333", "98 3.14286", "172 2.79651"],
  );
});

Deno.test("Many clusters with one design give the error of the mean of their slopes", async () => {
  const count = 2500;
  const slopes = Array.from({ length: count }, (_, shop) => Math.sin(shop) / 20);
  const rows = slopes.flatMap((slope, shop) =>
    [1, 2, 3, 5].map((age) => [[age, shop], [0.5 + slope * age, 0.5 - slope * age]])
  );
  const options = { by: "age", slope: true, cluster: "shop" };
  const { effects: [ours] } = await estimateEffects(tableOf(["age", "shop"], rows), options);
  const mean = slopes.reduce((sum, slope) => sum + slope) / count;
  const squares = slopes.reduce((sum, slope) => sum + (slope - mean) ** 2, 0);
  assertNear(ours.standardError / Math.sqrt(squares / (count - 1) / count), 1, 5e-4);
  assertNear(ours.degreesOfFreedom, count - 1, 1);
});
