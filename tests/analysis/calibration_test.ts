// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { measure } from "../../bench/calibration/designs.ts";
import { measureLines } from "../../bench/calibration/lines.ts";
import { breakdowns, estimateEffects } from "../../mod.ts";
import { assertNear } from "../helpers.ts";
import { COLUMNS, speeches, tableOf } from "./tables.ts";

const unitsOf = (design) =>
  Array.from(
    Map.groupBy(speeches(design), ([[, speaker]]) => speaker).values(),
    (rows) => rows.map(([, shares]) => shares),
  );
const DOCUMENTS = unitsOf({ speakers: 2000, each: 1 });
const AUTHORS = unitsOf({ speakers: 400, each: 5, breadth: 5, isUneven: true });

Deno.test("A placebo seldom gets a star, and intervals hold the truth 93 to 97% of the time", async () => {
  for (
    const [units, design] of [
      [DOCUMENTS, { sizes: [80, 3] }],
      [DOCUMENTS, { sizes: [30, 30] }],
      [DOCUMENTS, { sizes: [60, 12, 4], isAdjusted: true }],
      [AUTHORS, { sizes: [12, 12] }],
      [AUTHORS, { sizes: [24, 4] }],
    ]
  ) {
    const rates = await measure(units, design, 150);
    const shown = JSON.stringify([design, rates]);
    assert.ok(rates.stars <= 0.08, shown);
    assertNear(rates.effects, 0.95, 0.02, shown);
    assertNear(rates.means, 0.95, 0.02, shown);
  }
  const { stars } = await measure(AUTHORS, { sizes: [12, 12], cluster: "none" }, 30);
  assert.ok(stars > 0.3, "Without the clusters, the same data mislead");
});

Deno.test("A real difference gets its star, and its interval holds it", async () => {
  const { stars, effects } = await measure(DOCUMENTS, { sizes: [80, 40], planted: 0.5 }, 100);
  assert.ok(stars > 0.85 && effects > 0.9, `${stars}, ${effects}`);
});

for (const form of ["slope", "trends", "outcome"]) {
  const sizesOf = (size) => form === "trends" ? [size, size] : [size];

  Deno.test(`The form "${form}" seldom stars a placebo, and its intervals hold the truth`, async () => {
    for (
      const [units, design] of [
        [DOCUMENTS, { form, sizes: sizesOf(40), spread: "skewed" }],
        [AUTHORS, { form, sizes: sizesOf(16) }],
      ]
    ) {
      const rates = await measureLines(units, design, 40);
      const shown = JSON.stringify([design, rates]);
      assert.ok(rates.stars <= 0.1, shown);
      // With few clusters, intervals err on the wide side.
      assert.ok(rates.effects > 0.925 && rates.effects < 0.99, shown);
    }
  });

  Deno.test(`The form "${form}" stars a real effect, and its interval holds it`, async () => {
    const design = { form, sizes: sizesOf(200), isReal: true };
    const { stars, effects } = await measureLines(DOCUMENTS, design, 20);
    assert.ok(stars > 0.6 && effects > 0.8, `${stars}, ${effects}`);
  });
}

Deno.test("Authors who each keep to one year do not make the years pass for clusters too", async () => {
  const rows = AUTHORS.slice(0, 60).flatMap((speeches, author) =>
    speeches.map((shares) => [[`a${author}`, 2000 + author % 20], shares])
  );
  const table = tableOf(["author", "year"], rows);
  const { cluster, periods } = await estimateEffects(table, { time: "year" });
  assert.deepEqual([cluster, periods], ["author", undefined]);
});

Deno.test("A few documents without a topic get a wide interval, and no star", async () => {
  const highs = [];
  for (const size of [3, 12]) {
    const rows = Array.from({ length: 200 + size }, (_, row) => {
      const share = row < 200 && row % 6 === 0 ? 1 : 0;
      return [[row < 200 ? 2020 : 2021], [share, 1 - share]];
    });
    const table = tableOf(["year"], rows);
    const [{ groups: [, { low, high }] }] = await breakdowns(table, { time: "year" });
    const { effects: [effect] } = await estimateEffects(table, { by: "year" });
    assert.ok(low[0] === 0 && high[0] > 1 / 6 && effect.p > 0.05 && effect.high > 0);
    highs.push(high[0]);
  }
  assert.ok(highs[0] > 1.5 * highs[1]);
});

Deno.test("An interval has width, holds its estimate, and leaves out 0 just when p is small", async () => {
  for (let seed = 0; seed < 60; seed++) {
    const rows = speeches({ speakers: 4 + seed % 9, each: 1 + seed % 4, breadth: 2, seed });
    const options = { by: "party", cluster: seed % 2 ? "speaker" : "none" };
    const { effects } = await estimateEffects(tableOf(COLUMNS, rows), options);
    for (const { estimate, low, high, p, adjustedP } of effects) {
      assert.ok(low < estimate && estimate < high && high - low > 0.005);
      assert.equal(low > 0 || high < 0, p < 0.05);
      assert.ok(adjustedP >= p - 1e-12);
    }
  }
});

Deno.test("With a dozen speakers, an upper limit is seldom above every speech of the party", async () => {
  const isAbove = [];
  for (let seed = 0; seed < 10; seed++) {
    const rows = speeches({ speakers: 12, each: 6, breadth: 10, isUneven: true, seed });
    const [{ groups: [{ high }] }] = await breakdowns(tableOf(COLUMNS, rows), { by: "party" });
    const left = rows.filter(([[party]]) => party === "Left");
    isAbove.push(...high.map((end, topic) => left.every(([, shares]) => shares[topic] < end)));
  }
  assert.ok(isAbove.filter(Boolean).length < 0.15 * isAbove.length);
});

Deno.test("Counts per user and scales in words are no clusters, and numbered members are", async () => {
  const scale = ["very bad", "bad", "somewhat bad", "somewhat good", "good", "very good"];
  const clusterOf = async (name, valueOf) => {
    const rows = Array.from({ length: 120 }, (_, row) => {
      const step = row % 6;
      const share = 0.1 + step / 8 + row / 2000;
      return [[step < 3 ? "low" : "high", valueOf(step)], [share, 1 - share]];
    });
    return (await estimateEffects(tableOf(["side", name], rows), { by: "side" })).cluster;
  };
  assert.equal(await clusterOf("posts_per_user", String), null);
  assert.equal(await clusterOf("Q3", (step) => scale[step]), null);
  assert.equal(await clusterOf("member_no", String), "member_no");
});

Deno.test("A period without a column of dates is refused", async () => {
  const table = tableOf(COLUMNS, speeches({ speakers: 4, each: 2 }));
  await assert.rejects(breakdowns(table, { by: "party", period: "year" }), RangeError);
});

Deno.test("Blank groups neither hide authors nor make ratings pass for them", async () => {
  const clustersOf = async (values, groupOf) => {
    const rows = Array.from({ length: 240 }, (_, row) => {
      const value = row % values;
      const share = 0.1 + 0.6 * value / values + row / 2000;
      const isBlank = row === 1 || row >= 210;
      return [[isBlank ? "" : groupOf(value), `${value}`], [share, 1 - share]];
    });
    const table = tableOf(["side", "Q7"], rows);
    const [{ cluster }] = await breakdowns(table, { by: "side" });
    return [cluster, (await estimateEffects(table, { by: "side" })).cluster];
  };
  assert.deepEqual(await clustersOf(10, (author) => "AB"[author % 2]), ["Q7", "Q7"]);
  assert.deepEqual(await clustersOf(10, (rating) => rating < 5 ? "low" : "high"), [null, null]);
});
