// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdownRows } from "../../analysis/groups/breakdown.ts";
import { groupFinder } from "../../analysis/groups/breakdowns.ts";
import { effectRows } from "../../analysis/effects/result.ts";
import { randomSource } from "../../bench/planted.ts";
import { breakdowns, estimateEffects } from "../../mod.ts";
import { COLUMNS, speeches, tableOf } from "./tables.ts";

const CLUSTERED = { speakers: 24, each: 10, breadth: 20 };

/** The cluster that is found when each of 24 speakers has a label, in a column of some name. */
async function foundAs(name, labelOf, { speakers = 24, isSmooth = false, ...options } = {}) {
  const random = randomSource(3);
  const rows = speeches({ ...CLUSTERED, speakers, breadth: 4 }).map(([[, label], shares], row) => {
    const speaker = Number(label.slice(1));
    const share = 0.8 * speaker / speakers + 0.2 * random();
    const values = [speaker < speakers / 2 ? "a" : "b", labelOf(speaker, row), 2000 + row % 2];
    return [values, isSmooth ? [share, 1 - share] : shares];
  });
  const asked = options.time ? options : { by: "group" };
  return (await breakdowns(tableOf(["group", name, "when"], rows), asked))[0].cluster;
}

Deno.test("Authors are clusters, however they are written", async () => {
  for (
    const [name, labelOf, options] of [
      ["x", (n) => n + 1],
      ["x", (n) => `u${n}`],
      ["x", (n) => `${n + 1001}.0`],
      ["x", (n) => n + 1, { time: "when" }],
      ["x", (n) => [1, 3, 5, 2, 4, 6][n], { speakers: 6 }],
      ["x", (n) => ["Ai", "Bo", "May", "Di", "Ed", "Flo"][n], { speakers: 6 }],
      ["x", (n) => `Speaker ${n}`, { speakers: 6 }],
      ["speakerId", (n) => 2001 + n, { speakers: 4 }],
      ["回答者番号", (n) => n, { speakers: 6 }],
    ]
  ) assert.equal(await foundAs(name, labelOf, options), name, `${labelOf}`);
});

Deno.test("Measures, dates, periods, prose and nearly unique columns are never clusters", async () => {
  const months = "janvier février mars avril mai juin juillet août".split(" ");
  for (
    const [name, labelOf, options] of [
      ["x", (n) => n + 1, { speakers: 10 }],
      ["x", (n) => n + 1, { speakers: 10, time: "when" }],
      ["x", (n) => n + 18, { isSmooth: true }],
      ["x", (n) => n + 18, { isSmooth: true, time: "when" }],
      ["x", (n) => `${n + 1} étoiles`, { speakers: 6 }],
      ["x", (n) => "★".repeat(n + 1), { speakers: 6 }],
      ["x", (n) => ["awful", "bad", "good", "great"][n], { speakers: 4 }],
      ["x", (n) => (n / 25 + 0.001).toFixed(3)],
      ["x", (n) => `0,${n + 10}`],
      ["x", (n) => 1990 + n],
      ["x", (n) => `${n + 1}/3/2024`],
      ["x", (n) => `${2018 + (n >> 2)}-Q${n % 4 + 1}`],
      ["x", (n) => `${n % 2 ? "autumn" : "spring"} ${2000 + (n >> 1)}`],
      ["x", (n) => months[n], { speakers: 8 }],
      ["x", (n) => "Mon Tue Wed Thu Fri Sat".split(" ")[n], { speakers: 6 }],
      ["x", (n) => `Week ${n}`],
      ["author_age", (n) => n + 18],
      ["x", (n) => `I have said this ${n} times, and I will say it again`],
      ["author", (_, row) => `u${row < 10 ? 0 : row}`],
    ]
  ) assert.equal(await foundAs(name, labelOf, options), null, `${labelOf}`);
});

Deno.test("Both answers are given when clusters change which differences stand", async () => {
  const table = tableOf(COLUMNS, speeches({ speakers: 6, each: 60, breadth: 5 }));
  const both = await estimateEffects(table, { by: "party" });
  const plain = await estimateEffects(table, { by: "party", cluster: "none" });
  assert.ok(both.effects.every(({ adjustedP }) => adjustedP > 0.05));
  assert.ok(plain.effects.some(({ adjustedP }) => adjustedP < 0.05));
  assert.deepEqual(
    both.effects.map(({ unclustered }) => unclustered.adjustedP),
    plain.effects.map(({ adjustedP }) => adjustedP),
  );
  assert.deepEqual(both.groups[0], { label: "Left", documents: 180, clusters: 3 });
  const [header, row] = effectRows(both);
  assert.equal(row[header.indexOf("unclustered_p")], +plain.effects[0].p.toPrecision(6));

  const alike = tableOf(COLUMNS, speeches({ speakers: 40, each: 5 }));
  const { cluster, effects } = await estimateEffects(alike, { by: "party" });
  assert.deepEqual([cluster, effects[0].unclustered], ["speaker", undefined]);
});

Deno.test("The cluster column is the one whose documents are alike within the groups", async () => {
  const clusterOf = async (extra, options, design = CLUSTERED) => {
    const rows = speeches(design).map((
      [values, shares],
      row,
    ) => [[...values, extra(values, row, shares)], shares]);
    return (await breakdowns(tableOf([...COLUMNS, "extra"], rows), { by: "party", ...options }))[0]
      .cluster;
  };
  const alone = { speakers: 240, each: 1 };
  const decoys = {
    "an id": (_, row) => row,
    "the groups under other names": ([party], row) => row % 50 ? party[0] : "other",
    "a category that follows the topics": (_, __, shares) => shares.indexOf(Math.max(...shares)),
    "a category that leans to a group": ([party], row, shares) =>
      shares[0] > 0.3 ? "x" : row % 7 ? party : "y",
    "a question that one group was asked": ([party], _, shares) =>
      party === "Left" ? shares.indexOf(Math.max(...shares)) : "",
  };
  for (const [name, decoy] of Object.entries(decoys)) {
    assert.equal(await clusterOf(decoy, {}, alone), null, name);
    assert.equal(await clusterOf(decoy), "speaker", name);
  }
  assert.equal(await clusterOf(([, speaker], row) => speaker + "ab"[row % 2]), "speaker");
  assert.equal(await clusterOf(() => "", { by: "speaker" }), null);
  assert.equal(await clusterOf(() => "", { cluster: "none" }), null);
  assert.equal(await clusterOf(() => "", { cluster: "Year" }), "year");
  // Speakers who change party are still clusters.
  assert.equal(
    await clusterOf(([party], row) => row % 12 ? party : "Left", { by: "extra" }),
    "speaker",
  );
});

Deno.test("A table of clustered means says so, and why a lone cluster has no interval", async () => {
  const rows = [[0.3, 0.4, 0.2], [0.5], [0.7, 0.6, 0.5, 0.8]]
    .flatMap((shares, speaker) => shares.map((share) => [["a", speaker], [0, share]]));
  const table = tableOf(["party", "speaker"], [...rows, [["b", 3], [0, 1]], [["b", 3], [0, 0]]], {
    removed: [0],
  });
  const [breakdown] = await breakdowns(table, { by: "party", cluster: "speaker" });
  const [header, first, second, ...rest] = breakdownRows(breakdown);
  assert.deepEqual(header.slice(-2), ["clustered_by", "clusters"]);
  assert.deepEqual([second, rest], [["b", 2, 1, "", 0.5, "", "", "speaker", 1], []]);
  assert.match(breakdown.notes[0], /the same "speaker".*4 clusters/);
  assert.deepEqual(first.slice(0, 5), ["a", 8, 1, "", 0.5]);
  assert.match(breakdown.notes[1], /no interval for "b"/);
});

Deno.test("Means differ by the effect, whatever the empty rows and repeated columns", async () => {
  const table = tableOf(COLUMNS, [[["Left"], null], ...speeches(CLUSTERED)]);
  const [{ groups: [left, right] }, ...others] = await breakdowns(table, {
    by: ["party", "PARTY"],
  });
  assert.deepEqual(others, []);
  const { effects } = await estimateEffects(table, { by: "party" });
  assert.equal(effects.length, 10);
  for (const { topic, estimate } of effects) {
    assert.ok(Math.abs(right.mean[topic] - left.mean[topic] - estimate) < 1e-12);
  }
});

Deno.test("A raw value is found in its group or period", async () => {
  const rows = [["North", "13/01/2024"], ["NORTH ", "01/02/2024"], ["", "soon"]].map((
    values,
  ) => [values, []]);
  const [byArea, byMonth] = await breakdowns(tableOf(["area", "day"], rows), {
    by: "area",
    time: "day",
    period: "month",
  });
  assert.deepEqual(["north", " ", "South"].map(groupFinder(byArea)), [0, 1, -1]);
  assert.deepEqual(["02/01/2024", "01/02/2024", "01/03/2024", "soon"].map(groupFinder(byMonth)), [
    0,
    1,
    -1,
    -1,
  ]);
});

Deno.test("Rows that can be read only once are refused, and a signal ends the work", async () => {
  const table = tableOf(COLUMNS, speeches(CLUSTERED));
  const once = table.rows().values();
  await assert.rejects(breakdowns({ ...table, rows: () => once }, { by: "party" }), RangeError);
  await assert.rejects(
    estimateEffects(table, { by: "party", signal: AbortSignal.abort("stop") }),
    /stop/,
  );
});
