// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdownRows } from "../../analysis/groups/breakdown.ts";
import { GroupShares, TimeShares, type TimeSharesOptions } from "../../analysis/groups/mod.ts";

function groupsOf(values: string[]) {
  const shares = new GroupShares("Age", 1);
  for (const value of values) shares.add(value, [1]);
  return shares.finish().groups.map(({ label }) => label);
}

function timeOf(values: string[], options?: TimeSharesOptions) {
  const shares = new TimeShares("date", 1, options);
  for (const value of values) shares.add(value, [1]);
  return shares.finish();
}

function periodsOf(values: string[], options?: TimeSharesOptions) {
  return timeOf(values, options).groups.map(({ label }) => label);
}

Deno.test("GroupShares gives means and intervals, as rows too", () => {
  const shares = new GroupShares("side", 2);
  for (const share of [0.4, 0.5, 0.6]) shares.add("a", [share, 1 - share]);
  shares.add("b", [0.25, 0.75]);
  const rows = breakdownRows(shares.finish(), ["Sea", null]);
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

Deno.test("GroupShares follows the t table where shares vary little", () => {
  for (const [count, critical] of [[6, 2.5706], [10, 2.2622], [30, 2.0452]]) {
    const shares = new GroupShares("side", 1);
    for (let i = 0; i < count; i++) shares.add("a", [i % 2 ? 0.47 : 0.53]);
    const [{ high }] = shares.finish().groups;
    assert.ok(Math.abs((high![0] - 0.5) / (0.03 / Math.sqrt(count - 1)) - critical) < 0.02);
  }
});

Deno.test("GroupShares orders groups naturally, with blanks together and last", () => {
  assert.deepEqual(
    groupsOf(["２０代", "", "１００代", " ", "１０代", "２０代 "]),
    ["１０代", "２０代", "１００代", "(blank)"],
  );
  assert.deepEqual(groupsOf(["1.5", "b", "-2", "1.25", "A"]), ["-2", "1.25", "1.5", "A", "b"]);
  assert.deepEqual(groupsOf(["constructor", "__proto__"]), ["__proto__", "constructor"]);
});

Deno.test("GroupShares joins spellings of one group, under the first", () => {
  assert.deepEqual(
    groupsOf(["North", "NORTH ", "new york", "New\u00a0 York", "１０代", "10代\u200b"]),
    ["１０代", "new york", "North"],
  );
});

Deno.test("GroupShares refuses a column of ids", () => {
  const ids = Array.from({ length: 2001 }, (_, id) => `id${id}`);
  assert.throws(() => groupsOf(ids), /Cannot group by "Age" as it has over 2000/);
});

Deno.test("TimeShares chooses periods from the span and the precision", () => {
  assert.deepEqual(periodsOf(["2024-03-05", "2024-03-02"]), ["2024-03-02", "2024-03-05"]);
  assert.deepEqual(periodsOf(["2024-03-03", "2024-06-04"]), ["2024-02-26", "2024-06-03"]);
  assert.deepEqual(periodsOf(["2022-03-05", "2024-03-02"]), ["2022-03", "2024-03"]);
  assert.deepEqual(periodsOf(["2016-03-05", "2024-11-02"]), ["2016-Q1", "2024-Q4"]);
  assert.deepEqual(periodsOf(["1970-03-05", "2024-11-02"]), ["1970", "2024"]);
  assert.deepEqual(periodsOf(["1789", "2021"]), ["1780s", "2020s"]);
  assert.deepEqual(periodsOf(["2024", "2024-06-03"]), ["2024"]);
  assert.deepEqual(periodsOf(["2024-01-01", "2024-02-01"]), ["2024-01", "2024-02"]);
});

Deno.test("TimeShares takes a period, unless it is finer than the dates", () => {
  assert.deepEqual(periodsOf(["2024-03-05", "2024-04-02"], { period: "quarter" }), [
    "2024-Q1",
    "2024-Q2",
  ]);
  assert.throws(() => timeOf(["2024"], { period: "month" }), /"2024" is a whole year/);
  assert.throws(() => timeOf(["2024"], { period: "hour" as never }), /use one of day/);
});

Deno.test("TimeShares pools the dates of a period", () => {
  const shares = new TimeShares("date", 1);
  shares.add("1990-02-03", [0.2]);
  shares.add("2020-01-02", [1]);
  shares.add("5 June 1990", [0.6]);
  const [{ label, start, documents, mean }] = shares.finish().groups;
  assert.deepEqual([label, start, documents, mean], ["1990", "1990-01-01", 2, [0.4]]);
});

Deno.test("TimeShares never guesses the order of day and month", () => {
  assert.throws(() => timeOf(["03/04/2024"]), /"03\/04\/2024".*dateOrder: "dmy"/);
  assert.throws(() => timeOf(["24/03/04"]), /"24\/03\/04" may start with the day or the year/);
  assert.throws(() => timeOf(["13/04/2024", "04/13/2024"]), /one order/);
  assert.throws(() => timeOf(["13/04/2024"], { dateOrder: "mdy" }), /does not fit/);
  assert.deepEqual(periodsOf(["03/04/2024"], { dateOrder: "mdy" }), ["2024-03-04"]);
  assert.deepEqual(periodsOf(["03/04/2024", "13/04/2024"]), ["2024-04-03", "2024-04-13"]);
});

Deno.test("TimeShares notes what it leaves out, and refuses a column without dates", () => {
  assert.deepEqual(timeOf(["2020", "2021", "", "n/a"]).notes, [
    'Left out 1 document whose "date" is blank.',
    'Left out 1 document whose "date" is not a date, such as "n/a".',
  ]);
  assert.throws(() => timeOf(["north", "south", "2020"]), /"north" is not a year or a date/);
  assert.throws(() => timeOf(["", " "]), /it is blank/);
  assert.throws(() => timeOf(["45322", "45400.5"]), /"45322" looks like an Excel serial date/);
});
