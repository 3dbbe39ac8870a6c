// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { effectRows } from "../../analysis/effects/result.ts";
import { randomSource } from "../../bench/planted.ts";
import { estimateEffects, writeReport } from "../../mod.ts";
import { assertNear, folderWith } from "../helpers.ts";
import { refuses, tableOf } from "./tables.ts";

const COLUMNS = ["arm", "school", "age", "region"];

/** Pupils in schools of uneven sizes, each school in one of three arms. */
function trial() {
  const random = randomSource(7);
  return Array.from({ length: 240 }, () => {
    const school = Math.floor(11 * random() ** 1.5);
    const age = Math.round(10 + 50 * random() ** 2 + school);
    const region = Math.floor(3 * random());
    const share = 0.05 * (school % 3) + 0.04 * (school % 4) + 0.1 * Math.sin(age / 9) ** 2 +
      0.3 * random() ** 3;
    return [["abc"[school % 3], `school ${school}`, age, "NSW"[region]], [share, 1 - share]];
  });
}

const effectsOf = (options, rows = trial()) =>
  estimateEffects(tableOf(COLUMNS, rows), { by: "arm", ...options });

/** The trial with one column's values rewritten. */
const rewritten = (column, rewrite) =>
  trial().map((
    [values, shares],
    row,
  ) => [values.with(column, rewrite(values[column], row)), shares]);

Deno.test("Estimates and their errors are those of R", async () => {
  // From lm, with coef_test of clubSandwich 0.5.8, in R 4.2.2. The figures are the estimate, its
  // error and the degrees of freedom.
  const cases = [
    // y ~ arm, by school. estimatr's lm_robust gives the same.
    [{}, [
      [0.077246017, 0.035588461, 4.8571155],
      [0.12745115, 0.04373938, 3.7832063],
    ]],
    // y ~ arm + ns(age, df = 4) + region, with each row its own cluster.
    [{ adjust: ["age", "region"], cluster: "none" }, [
      [0.074469114, 0.015695655, 137.7287],
      [0.12753922, 0.015617754, 149.21934],
    ]],
    // The same by school, with knots at the quartiles of the different pairs of school and age.
    [{ adjust: ["age", "region"] }, [
      [0.075635631, 0.040165652, 4.926896],
      [0.12919891, 0.045167108, 3.8143249],
    ]],
    // y ~ region + school, by school: every cluster has a fixed effect.
    [{ by: "region", adjust: "school", cluster: "school" }, [
      [0.0072440774, 0.01976168, 7.8746107],
      [0.014657192, 0.013892438, 8.3891464],
    ]],
  ];
  for (const [options, expected] of cases) {
    const { effects } = await effectsOf(options);
    const ours = effects.filter(({ topic }) => topic === 0);
    assert.equal(ours.length, 2);
    ours.forEach((effect, group) =>
      ["estimate", "standardError", "degreesOfFreedom"].forEach(
        (name, at) => {
          const value = expected[group][at];
          assertNear(
            effect[name],
            value,
            1e-5 * Math.abs(value),
            `${JSON.stringify(options)} ${name}`,
          );
        },
      )
    );
  }
});

Deno.test("A spline takes away a difference that is only a curved trend's", async () => {
  const random = randomSource(1);
  const rows = Array.from({ length: 3000 }, () => {
    const time = random();
    const hump = Math.sin(Math.PI * time) ** 2;
    const share = 0.4 * hump + 0.1 * random();
    const day = new Date(Date.UTC(2020, 0, 1 + Math.floor(900 * time))).toISOString();
    return [[random() < hump ? "b" : "a", "", day, ""], [share, 1 - share]];
  });
  assert.ok((await effectsOf({}, rows)).effects[0].estimate > 0.15);
  const { adjust, effects: [{ low, high }] } = await effectsOf({ adjust: "AGE" }, rows);
  assert.deepEqual(adjust, [{ column: "age", as: "spline" }]);
  assert.ok(low < 0 && high > 0 && high - low < 0.01, `${low} to ${high}`);
});

Deno.test("Numbers as people type them adjust as plain ones do", async () => {
  const { effects: [plain] } = await effectsOf({ adjust: "age" });
  for (
    const typed of [
      (age) => `$${age},000`,
      (age) => `${age / 10}`.replace(".", ","),
      (age) => ` ${age}%`,
    ]
  ) {
    const { effects: [effect] } = await effectsOf({ adjust: "age" }, rewritten(2, typed));
    assertNear(effect.standardError, plain.standardError, 1e-9);
  }
});

Deno.test("Rows with a missing group or number are left out, and counted", async () => {
  const rows = [...trial(), [["", "school 1", 20, "N"], [1, 0]], [["a", "x", "NA", "N"], [1, 0]], [[
    "a",
    "x",
    20,
    "N",
  ], null]];
  const { effects, documents, clusters, notes } = await effectsOf({ adjust: "age" }, rows);
  assert.deepEqual([documents, clusters], [240, 11]);
  assertNear(effects[0].p, (await effectsOf({ adjust: "age" })).effects[0].p, 1e-9);
  assert.deepEqual(notes.slice(0, 2), [
    'Left out 1 document whose "arm" is blank.',
    'Left out 1 document whose "age" is not a number, such as "NA".',
  ]);
});

Deno.test("A group with one cluster has an estimate and no test, and is not the baseline", async () => {
  const rows = [
    ...trial(),
    ...[0.1, 0.3].map((share) => [["A lone one", "x", 20, "N"], [share, 1 - share]]),
  ]
    .map(([values, shares]) => [values.with(0, values[0] === "a" ? "aa" : values[0]), shares]);
  const result = await effectsOf({}, rows);
  const { group, baseline, estimate, standardError, adjustedP } = result.effects[0];
  assert.deepEqual([group, baseline, standardError, adjustedP], ["A lone one", "aa", null, null]);
  assertNear(estimate, 0.2 - 0.16798384, 1e-7);
  assert.match(result.notes.at(-1), /no interval for "A lone one"/);
  assert.deepEqual(effectRows(result, ["Sea"])[1].slice(0, 6), [
    0,
    "Sea",
    group,
    "aa",
    0.0320162,
    "",
  ]);
});

Deno.test("The default baseline is neither a tiny group nor a mark for missing values", async () => {
  const rows = rewritten(0, (arm, row) => row < 2 ? "Few" : { a: "NA", b: "x", c: "y" }[arm]);
  assert.equal((await effectsOf({ cluster: "none" }, rows)).baseline, "x");
  const mostlyMissing = rewritten(0, (_, row) => "xxyy"[row] ?? "NA");
  assert.equal((await effectsOf({ cluster: "none" }, mostlyMissing)).baseline, "x");
});

Deno.test("Effects take a baseline, skip removed topics, and find nothing in a constant share", async () => {
  const rows = trial().map(([values, [share]]) => [values, [share, 0, 0.1]]);
  const { effects } = await estimateEffects(tableOf(COLUMNS, rows, { removed: [1] }), {
    by: "arm",
    baseline: "B ",
  });
  assert.deepEqual(effects.map(({ group, baseline, topic }) => group + baseline + topic), [
    "ab0",
    "ab2",
    "cb0",
    "cb2",
  ]);
  assertNear(effects[0].estimate, -0.077246017, 1e-8);
  assert.ok(effects[1].p > 0.99 && effects[1].low < 0 && effects[1].high > 0);
});

Deno.test("Effects that cannot be estimated are refused, with the cause", async () => {
  await refuses(effectsOf({ adjust: "school" }), "school");
  await refuses(effectsOf({ baseline: "z" }), '"z"');
  await refuses(effectsOf({ cluster: "class" }), "class");
  await refuses(effectsOf({ by: undefined }), '"by"');
  await refuses(effectsOf({}, rewritten(0, () => "a")), "arm");
  const ids = [...trial(), ...trial()].map((
    [values, shares],
    row,
  ) => [values.with(3, `id${row}`), shares]);
  await refuses(effectsOf({ adjust: "region" }, ids), "region");
  await assert.rejects(estimateEffects([], { by: "arm" }), TypeError);
});

Deno.test("Effects that 0.2.0 saved are estimated again, with their groups' sizes", async () => {
  using folder = folderWith({});
  const run = folder.path("run");
  cpSync(new URL("../fixtures/runs/edited-0.2.0", import.meta.url), run, { recursive: true });
  const rowsOf = () =>
    Deno.readTextFileSync(`${run}/effects-by-Shop.csv`).trim().split("\r\n").slice(1)
      .map((line) => line.split(","));
  const before = rowsOf();
  await writeReport(run);
  assert.deepEqual(rowsOf().map((row) => row.slice(0, 6)), before.map((row) => row.slice(0, 6)));
  assert.deepEqual(rowsOf()[0].slice(-2), ["23", "25"]);
});
