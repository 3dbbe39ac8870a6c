// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { optionsOf } from "../../analysis/effects/effects.ts";
import { effectRows } from "../../analysis/effects/result.ts";
import { describeEstimate, questionOf } from "../../internal/effect_units.ts";
import { randomSource } from "../../bench/planted.ts";
import { estimateEffects } from "../../mod.ts";
import { assertNear } from "../helpers.ts";
import { refuses, tableOf } from "./tables.ts";

/** Eight documents at each step from 0, written as `values`, with a share of 0.2 and 0.03 a step. */
function along(name, values, options = {}, shareAt = (step) => 0.2 + 0.03 * step) {
  const rows = values.flatMap((value, step) =>
    Array.from({ length: 8 }, (_, at) => {
      const share = shareAt(step) + (at % 2 ? 0.02 : -0.02);
      return [[value], [share, 1 - share]];
    })
  );
  return estimateEffects(tableOf([name], rows), { by: name, ...options });
}

const count = (length, valueAt) => Array.from({ length }, (_, at) => valueAt(at));

/** Twelve countries that speak every year. Those of the South gain a point a year on the North. */
function panel(tilt = 0) {
  const random = randomSource(5);
  const rows = count(12, (country) => {
    const level = 0.2 + 0.2 * random();
    const slope = 0.005 + 0.01 * (country % 2) + tilt * (country % 4 < 2 ? 1 : -1);
    return count(10, (year) => {
      const share = level + slope * (year - 5) + 0.02 * random();
      return [[country % 2 ? "South" : "North", `c${country}`, 2001 + year], [share, 1 - share]];
    });
  });
  return tableOf(["side", "country", "year"], rows.flat());
}

Deno.test("Numbers and dates give a slope, in units that suit their span", async () => {
  const cases = [
    ["Stars", [1, 2, 3, 4, 5], "+3.0 points a star"],
    ["score", count(10, (at) => at + 1), "+3.0 points for each step of 1 in score"],
    ["price", count(6, (at) => `$${at + 1},000`), "+3.0 points for each step of 1,000 in price"],
    ["posts per day", count(6, (at) => 5 * at), "+6.0 points for each step of 10 in posts per day"],
    ["verdict", ["1 star", "2 stars", "3 Stars", "4 stars", "NA"], "+3.0 points a star"],
    ["verdict", count(5, (at) => "★".repeat(at + 1).padEnd(5, "☆")), "+3.0 points a star"],
    ["stars", count(5, (at) => `${at + 1}/5`), "+3.0 points a star"],
    ["stars", ["2", "2,5", "3", "3,5", "4", "4,5"], "+6.0 points a star"],
    ["when", count(6, (at) => `${2018 + at}.0`), "+3.0 points a year"],
    ["when", count(6, (at) => `${at + 1} March 2024`), "+3.0 points a day"],
    ["day", count(6, (at) => 50 * at), "+6.0 points for each 100 days"],
    ["when", count(6, (at) => 1990 + 2 * at), "+1.5 points a year"],
    ["when", count(6, (at) => `2024-0${at + 1}`), "+3.0 points a month"],
    ["when", count(6, (at) => `${at + 10}/03/2024`), "+3.0 points a day"],
    ["when", count(6, (at) => `202403${at + 10}`), "+3.0 points a day"],
  ];
  for (const [name, values, expected] of cases) {
    const all = await along(name, values);
    assert.deepEqual([all.form, all.effects.length], ["slope", 2]);
    assert.equal(describeEstimate(all, all.effects[0].estimate), expected);
    assert.ok(all.effects[0].adjustedP < 0.05 && !all.effects[0].turns);
  }
});

Deno.test("Codes, few values and a baseline give groups, unless a slope is asked for", async () => {
  const cases = [
    ["treatment", [0, 1]],
    ["dose", [1, 2, 3]],
    ["dose", [1, 2, 3, 999]],
    ["when", ["01/02/2024", "01/03/2024", "01/04/2024"]],
    ["ShopNo", [1, 2, 3, 4, 5, 6]],
    ["shop", [2001, 2002, 2003, 2004]],
    ["speaker", [1, 2, 3, 4, 5, 6]],
    ["place", [10115, 20095, 50667, 80331]],
    ["children", [0, 1, 2, 3, "4 or more"]],
    ["wait", ["5 minutes", "30 minutes", "1 hour", "2 hours"]],
    ["job", ["1 - sales", "2 - law", "3 - care", "4 - other"]],
    ["stars", [1, 2, 3, 4, 5], { baseline: "3" }],
  ];
  for (const [name, values, options] of cases) {
    const { form, groups } = await along(name, values, options);
    assert.deepEqual([name, form, groups.length], [name, "groups", values.length]);
  }
  assertNear((await along("shop", [1, 2], { slope: true })).effects[0].estimate, 0.03, 1e-9);
  await refuses(along("shop", ["a", "b"], { slope: true }), "shop");
  await refuses(along("stars", [1, 2], { slope: true, baseline: "1" }), "baseline");
  await refuses(along("stars", [1, 2], { outcome: "stars" }), "outcome");
  await refuses(along("stars", [1, 2, 3, 4], { adjust: "stars" }), "stars");
});

Deno.test("Blanks, words and a scale's mark for no answer are left out of a slope", async () => {
  const { documents, range, effects, notes } = await along("x", [1, 2, 3, 4, 5, 999, "", "none"]);
  assert.deepEqual([documents, ...range], [40, "1", "5"]);
  assertNear(effects[0].estimate, 0.03, 1e-9);
  assert.ok(notes.some((note) => note.includes("24") && note.includes("999")));
});

Deno.test("Far values may be true, so they are kept and named", async () => {
  const cases = [
    ["retweets", [0, 1, 2, 3, 5, 8, 13, 4100]],
    ["price", [15, 20, 35, 60, 120, 999]],
    ["income", [...count(20, (at) => 20_000 + 3000 * at), 2_500_000]],
    ["year", [...count(30, (at) => 1990 + at), 1776]],
    ["year", [...count(30, (at) => 1990 + at), 1215]],
  ];
  for (const [name, values] of cases) {
    const { form, documents, notes } = await along(name, values, {}, () => 0.3);
    assert.deepEqual([form, documents], ["slope", 8 * values.length], `${values.at(-1)}`);
    assert.ok(notes.some((note) => note.includes(values.at(-1))));
  }
});

Deno.test("A share that rose and then fell is marked, and has no slope", async () => {
  const years = count(9, (at) => 2000 + at);
  const { effects } = await along("year", years, {}, (step) => 0.6 - 0.1 * Math.abs(step - 4));
  assert.ok(effects[0].turns && effects[0].p > 0.9);
});

Deno.test("One period's news is no trend", async () => {
  const days = count(8, (at) => `2024-03-1${at}`);
  const shareAt = (step) => step === 6 ? 0.6 : 0.2;
  const all = await along("day", days, {}, shareAt);
  assert.ok(all.effects[0].p > 0.05);
  assert.deepEqual([all.cluster, all.periods, optionsOf(all).cluster], ["day", 8, undefined]);
  assert.ok((await along("day", days, { cluster: "none" }, shareAt)).effects[0].p < 0.05);
});

Deno.test("Trends have each group's own slope, and the difference between them", async () => {
  const all = await estimateEffects(panel(), { by: "side", time: "year" });
  const { estimate, adjustedP, slope, baselineSlope } = all.effects[0];
  assert.deepEqual([all.form, all.unit, all.cluster], ["trends", "year", "country"]);
  assert.ok(adjustedP < 0.05 && slope.adjustedP < 0.05);
  assertNear(estimate, 0.01, 0.001);
  assertNear(slope.estimate - baselineSlope.estimate, estimate, 1e-12);
  const south = await estimateEffects(panel(), { by: "year", where: "side=South" });
  assertNear(south.effects[0].estimate, slope.estimate, 1e-12);
});

Deno.test("Countries with slopes of their own widen the interval as far as its error", async () => {
  // Countries that speak once say little of slopes, and must not vouch for those of the others.
  const once = count(20, (at) => ({
    values: [at % 2 ? "South" : "North", `x${at}`, "2005"],
    shares: [0.3, 0.7],
  }));
  const table = { ...panel(), rows: () => [...panel(0.02).rows(), ...once] };
  for (const options of [{ by: "year" }, { by: "side", time: "year" }]) {
    const { cluster, effects: [first] } = await estimateEffects(table, options);
    assert.equal(cluster, "country");
    assert.ok(first.high - first.low > 4 * first.standardError);
  }
});

Deno.test("Each form has its own name, even rows, and options that give it again", async () => {
  const questions = [{ by: "side" }, { time: "year" }, { by: "side", time: "year" }, {
    outcome: "year",
  }];
  const names = new Set();
  for (const options of questions) {
    const all = await estimateEffects(panel(), options);
    assert.deepEqual((await estimateEffects(panel(), optionsOf(all))).effects, all.effects);
    const [header, ...rows] = effectRows(all);
    assert.deepEqual(rows.map(({ length }) => length), [header.length, header.length]);
    assertNear(rows[0][header.indexOf("estimate")], all.effects[0].estimate, 1e-4);
    names.add(questionOf(all));
  }
  assert.equal(names.size, questions.length);
});

Deno.test("A group of one date has no trend, and one of few dates is named", async () => {
  const extra = [["East", 2003], ["East", 2003], ["West", 2009], ["West", 2010], ["West", 2010]]
    .map(([side, year], at) => ({ values: [side, `x${at}`, `${year}`], shares: [0.3, 0.7] }));
  const table = { ...panel(), rows: () => [...panel().rows(), ...extra] };
  const { groups, documents, notes } = await estimateEffects(table, { by: "side", time: "year" });
  assert.deepEqual([documents, ...groups.map(({ label }) => label)], [
    123,
    "North",
    "South",
    "West",
  ]);
  for (const side of ["East", "West"]) assert.ok(notes.some((note) => note.includes(side)));
});

Deno.test("A share that never varies shows no effect, whatever the rounding", async () => {
  for (const length of [30, 47, 336]) {
    const rows = count(length, (at) => [["ab"[at % 2], at % 7 / 6], [1]]);
    for (const options of [{ by: "arm" }, { by: "dose" }, { by: "arm", time: "dose" }]) {
      const { effects: [{ p, slope }] } = await estimateEffects(
        tableOf(["arm", "dose"], rows),
        options,
      );
      assert.deepEqual([p, slope?.p ?? 1], [1, 1]);
    }
  }
});

Deno.test("Trends are refused with the name of the group that has none", async () => {
  const rows = count(40, (at) => [at % 2 ? ["Old", 2000 + at] : ["New", 2040], [0.4, 0.6]]);
  await refuses(
    estimateEffects(tableOf(["shop", "year"], rows), { by: "shop", time: "year" }),
    "New",
  );
});
