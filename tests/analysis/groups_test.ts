// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdownRows } from "../../analysis/groups/breakdown.ts";
import { groupCourses } from "../../analysis/groups/courses.ts";
import { breakdowns } from "../../mod.ts";
import { COLUMNS, refuses, speeches, tableOf } from "./tables.ts";

/** The breakdown of one column, from rows of a value and some shares. */
async function breakdownOf(rows, options = { by: "x" }) {
  const table = tableOf(["x"], rows.map(([value, ...shares]) => [[value], shares]));
  return (await breakdowns(table, options))[0];
}

const labelsOf = ({ groups }) => groups.map(({ label }) => label);
const groupsOf = (values) => breakdownOf(values.map((value) => [value, 1])).then(labelsOf);
const timeOf = (values, options) =>
  breakdownOf(values.map((value) => [value, 1]), { time: "x", ...options });
const periodsOf = (values, options) => timeOf(values, options).then(labelsOf);

Deno.test("A breakdown gives means and intervals, as rows too", async () => {
  const shares = [["a", 0.4, 0.6], ["a", 0.5, 0.5], ["a", 0.6, 0.4], ["b", 0.25, 0.75]];
  const rows = [...breakdownRows(await breakdownOf(shares), ["Sea", null])];
  const round = (cell: unknown) => typeof cell === "number" ? Number(cell.toFixed(2)) : cell;

  // Student's interval would be 0.5 ± 0.248, but a share's variance is smaller away from a half.
  assert.deepEqual(rows.map((row) => row.map(round)), [
    ["group", "documents", "topic", "name", "share", "low", "high"],
    ["a", 3, 0, "Sea", 0.5, 0.27, 0.73],
    ["a", 3, 1, "", 0.5, 0.27, 0.73],
    ["b", 1, 0, "Sea", 0.25, "", ""],
    ["b", 1, 1, "", 0.75, "", ""],
  ]);
});

Deno.test("A breakdown follows the t table where shares vary little", async () => {
  for (const [count, critical] of [[6, 2.5706], [10, 2.2622], [30, 2.0452]]) {
    const rows = Array.from({ length: count }, (_, index) => ["a", index % 2 ? 0.47 : 0.53]);
    const [{ high }] = (await breakdownOf(rows)).groups;
    assert.ok(Math.abs((high![0] - 0.5) / (0.03 / Math.sqrt(count - 1)) - critical) < 0.02);
  }
});

Deno.test("A breakdown orders groups naturally, with blanks together and last", async () => {
  assert.deepEqual(
    await groupsOf(["２０代", "", "１００代", " ", "１０代", "２０代 "]),
    ["１０代", "２０代", "１００代", "(blank)"],
  );
  assert.deepEqual(await groupsOf(["1.5", "b", "-2", "1.25", "A"]), [
    "-2",
    "1.25",
    "1.5",
    "A",
    "b",
  ]);
  assert.deepEqual(await groupsOf(["constructor", "__proto__"]), ["__proto__", "constructor"]);
});

Deno.test("A breakdown joins spellings of one group, under the first", async () => {
  assert.deepEqual(
    await groupsOf(["North", "NORTH ", "new york", "New\u00a0 York", "１０代", "10代\u200b"]),
    ["１０代", "new york", "North"],
  );
});

Deno.test("A breakdown refuses a column of ids", async () => {
  const ids = Array.from({ length: 2001 }, (_, id) => `id${id}`);
  await refuses(groupsOf(ids), '"x"');
});

Deno.test("A breakdown over time chooses periods from the span and the precision", async () => {
  assert.deepEqual(await periodsOf(["2024-03-05", "2024-03-02"]), ["2024-03-02", "2024-03-05"]);
  assert.deepEqual(await periodsOf(["2024-03-03", "2024-06-04"]), ["2024-02-26", "2024-06-03"]);
  assert.deepEqual(await periodsOf(["2022-03-05", "2024-03-02"]), ["2022-03", "2024-03"]);
  assert.deepEqual(await periodsOf(["2016-03-05", "2024-11-02"]), ["2016-Q1", "2024-Q4"]);
  assert.deepEqual(await periodsOf(["1970-03-05", "2024-11-02"]), ["1970", "2024"]);
  assert.deepEqual(await periodsOf(["1789", "2021"]), ["1780s", "2020s"]);
  assert.deepEqual(await periodsOf(["2024", "2024-06-03"]), ["2024"]);
  assert.deepEqual(await periodsOf(["2024-01-01", "2024-02-01"]), ["2024-01", "2024-02"]);
});

Deno.test("A breakdown over time takes a period, unless it is finer than the dates", async () => {
  assert.deepEqual(await periodsOf(["2024-03-05", "2024-04-02"], { period: "quarter" }), [
    "2024-Q1",
    "2024-Q2",
  ]);
  await refuses(timeOf(["2024"], { period: "month" }), '"2024"');
  await refuses(timeOf(["2024"], { period: "hour" as never }), "hour");
});

Deno.test("A breakdown over time pools the dates of a period", async () => {
  const rows = [["1990-02-03", 0.2], ["2020-01-02", 1], ["5 June 1990", 0.6]];
  const [{ label, start, documents, mean }] = (await breakdownOf(rows, { time: "x" })).groups;
  assert.deepEqual([label, start, documents, mean], ["1990", "1990-01-01", 2, [0.4]]);
});

Deno.test("A breakdown over time never guesses the order of day and month", async () => {
  await refuses(timeOf(["03/04/2024"]), "dateOrder");
  await refuses(timeOf(["24/03/04"]), "24/03/04");
  await refuses(timeOf(["13/04/2024", "04/13/2024"]), "04/13/2024");
  await refuses(timeOf(["13/04/2024"], { dateOrder: "mdy" }), "13/04/2024");
  assert.deepEqual(await periodsOf(["03/04/2024"], { dateOrder: "mdy" }), ["2024-03-04"]);
  assert.deepEqual(await periodsOf(["03/04/2024", "13/04/2024"]), ["2024-04-03", "2024-04-13"]);
});

Deno.test("A breakdown over time notes what it leaves out, and refuses a column without dates", async () => {
  const { notes } = await timeOf(["2020", "2021", "", "n/a"]);
  assert.match(notes[0], /1 document.*blank/);
  assert.match(notes[1], /1 document.*"n\/a"/);
  await refuses(timeOf(["north", "south", "2020"]), "north");
  await refuses(timeOf(["", " "]), "blank");
  await refuses(timeOf(["45322", "45400.5"]), "Excel");
});

Deno.test("Courses have a row for each group, period and kept topic, in order", async () => {
  const table = tableOf(["shop", "year", "till"], [
    [["b", 2022, "x"], [0.9, 0, 0.1]],
    [["a", 2022, "x"], [0.6, 0, 0.4]],
    [["a", 2020, "x"], [0.1, 0, 0.9]],
    [["A ", 2020, "y"], [0.3, 0, 0.7]],
    [["b", "", "y"], [0.5, 0, 0.5]],
  ], { removed: [1] });
  const all = await breakdowns(table, { by: ["shop", "till", "year"], time: "year" });
  assert.deepEqual(
    all.map(({ column, over }) => [column, over?.column]),
    [["shop", "year"], ["till", "year"], ["year", undefined], ["year", undefined]],
  );
  const rows = [...breakdownRows(all[0].over, ["Sea"])];
  assert.deepEqual(rows.map((row) => [...row.slice(0, 6), row[6] !== ""]), [
    ["group", "year", "documents", "topic", "name", "share", true],
    ["a", "2020", 2, 0, "Sea", 0.2, true],
    ["a", "2020", 2, 2, "", 0.8, true],
    ["a", "2022", 1, 0, "Sea", 0.6, false],
    ["a", "2022", 1, 2, "", 0.4, false],
    ["b", "2022", 1, 0, "Sea", 0.9, false],
    ["b", "2022", 1, 2, "", 0.1, false],
  ]);
});

Deno.test("Courses have their groups' clusters, and the intervals of any other groups", async () => {
  const rows = speeches({ speakers: 16, each: 10, breadth: 3 });
  const [{ over }] = await breakdowns(tableOf(COLUMNS, rows), { by: "party", time: "year" });
  const joined = rows.map(([[party, speaker, year], shares]) => [[party + year, speaker], shares]);
  const [cells] = await breakdowns(tableOf(["cell", "speaker"], joined), {
    by: "cell",
    cluster: "speaker",
  });
  assert.equal(over.cluster, "speaker");
  assert.deepEqual(
    [...breakdownRows(over)].slice(1).map(([party, year, ...rest]) => [party + year, ...rest]),
    [...breakdownRows(cells)].slice(1),
  );

  // The years' clusters are the speakers, which must not leave a speaker's course without intervals.
  const [own, years] = await breakdowns(tableOf(COLUMNS, rows), { by: "speaker", time: "year" });
  assert.deepEqual([years.cluster, own.over.cluster], ["speaker", null]);
  assert.ok(own.over.groups.every(({ documents, low }) => (documents > 1) === (low !== null)));
});

Deno.test("Courses that would make too large a table are those of the largest groups", () => {
  const groupingOf = (labels, codes) => ({
    groups: [...labels].map((label) => ({ label })),
    parts: { size: labels.length, codes: Int32Array.from(codes) },
    column: "x",
  });
  const by = groupingOf("abcdef", [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
  const time = groupingOf("1", Array(11).fill(0));
  const { groups, parts, notes } = groupCourses(by, time, 400_000);
  assert.deepEqual([groups.map(({ group }) => group).join(""), notes.length], ["bcdef", 1]);
  assert.deepEqual([...parts.codes], [-1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4]);
  assert.deepEqual(groupCourses(by, time, 100).notes, []);
});
