// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { DateOrderFinder } from "../../corpus/rows/date_order.ts";
import { OptionError } from "../../internal/errors.ts";
import { readDate } from "../../corpus/rows/dates.ts";

function read(value: string, order: "dmy" | "mdy" = "dmy") {
  const date = readDate(value)[order];
  return date && `${new Date(date.time).toISOString().slice(0, 10)} ${date.precision}`;
}

Deno.test("readDate reads dates as people write them", () => {
  const forms = {
    "2020-01-01 year": [
      "2020",
      " 2020.0",
      "２０２０年",
      "2020年度",
      "FY2020",
      "2020///",
      "令和2年",
      "二〇二〇年",
    ],
    "2020-04-01 quarter": [
      "2020-Q2",
      "Q2 2020",
      "2020 Spring",
      "2020 Spring-Summer",
      "2020年第2四半期",
    ],
    "2020-04-01 month": [
      "2020-04",
      "4/2020",
      "202004",
      "2020/04//",
      "2020 Apr-May",
      "2020 Apr-2021 Jan",
      "huhtikuu 2020",
      "April 2020",
      "2020年4月",
      "令和二年四月",
    ],
    "1975-01-01 day": ["157766400000"],
    "1965-01-01 day": ["-157766400000"],
    "2019-05-01 day": ["令和元年5月1日", "R1.5.1"],
    "1989-01-07 day": ["昭和六十四年一月七日", "S64/1/7"],
    "2020-04-23 day": [
      "2020-04-23",
      "2020/4/23 9:05",
      "2020.04.23",
      "20200423",
      "202004231030",
      "2020/04/23/",
      "2020 Apr 23-29",
      "23 апреля 2020 г.",
      "23 kwietnia 2020",
      "23 Nisan 2020 Perşembe",
      "2020-04-23T23:59:59.123-08:00",
      "2020-04-23 00:00:00 UTC",
      "23/04/2020 1:05 PM",
      "23.4.20",
      "23/04/2020, 16:38:03",
      "23.04.2020 um 16:38",
      "2020-04-23, 4:38 p.m.",
      "Thursday, April 23, 2020 at 4:38 PM",
      "Thursday the 23rd of April 2020",
      "quinta-feira, 23 de abril de 2020",
      "Do., 23. April 2020",
      "Thu Apr 23 2020 10:00:00 GMT+0200 (Central European Summer Time)",
      "April 23rd, 2020",
      "23 Apr 2020",
      "23-Apr-20",
      "Thu Apr 23 20:19:24 +0000 2020",
      "Thu, 23 Apr 2020 10:00:00 GMT",
      "23 de abril de 2020",
      "2020年4月23日(木) 10時30分",
      "2020年4月23日木曜日",
      "2020/04/23 10:30:00 午前 GMT+9",
      "２０２０／４／２３",
      "令和二年四月二十三日",
      "2020년 4월 23일",
      "1587600000",
      "1587600000000",
    ],
  };
  for (const [expected, values] of Object.entries(forms)) {
    for (const value of values) assert.equal(read(value), expected, value);
  }
});

Deno.test("readDate gives null for what is no date", () => {
  const phrases = [
    "1 year 11 months ago",
    "3 out of 10",
    "2 days 12 hours ago",
    "5 sets of 12",
    "3 may be 10",
    "2020-04-23 10:30 Ida resigned",
    "2020 Apr-fools",
    "3 jui 2020",
    "v1.2.20",
    "210105",
    "45000000001",
  ];
  for (
    const value of [
      "",
      "n/a",
      "7",
      "43944",
      "2021-02-29",
      "2020-13",
      "May",
      "constructor 1",
      ...phrases,
    ]
  ) {
    assert.deepEqual([read(value, "dmy"), read(value, "mdy")], [null, null], value);
  }
});

Deno.test("readDate reads back any day in each order", async () => {
  const days = fc.date({ min: new Date("1800"), max: new Date("2100"), noInvalidDate: true });
  await fc.assert(
    fc.property(days, (date) => {
      const iso = date.toISOString().slice(0, 10);
      const [year, month, day] = iso.split("-").map(Number);
      assert.equal(read(date.toISOString()), `${iso} day`);
      assert.equal(read(`${day}/${month}/${year}`, "dmy"), `${iso} day`);
      assert.equal(read(`${month}/${day}/${year}`, "mdy"), `${iso} day`);
    }),
    { seed: 1 },
  );
});

function settle(...values) {
  const finder = new DateOrderFinder("day");
  for (const value of values) finder.add(value, readDate(value));
  finder.settle();
}

Deno.test("a column of YYMMDD is not read as years and months", () => {
  settle("201211", "201212", "201301");
  settle(...Array.from({ length: 12 }, (_, at) => String(200401 + at)), "200501");
  const months = Array.from(
    { length: 96 },
    (_, at) => 200501 + 100 * Math.floor(at / 12) + at % 12,
  );
  settle(...months.map(String), "200700");
  assert.throws(() => settle("200411", "200412", "200413"), OptionError);
  assert.throws(() => settle("200401", "200501", "200601"), OptionError);
});

Deno.test("a name of two months needs another name to settle it", () => {
  settle("3 listopada 2020", "3 grudnia 2020");
  assert.throws(() => settle("3. listopada 2020.", "3. rujna 2020."), OptionError);
  assert.throws(() => settle("3. lis 2020.", "3. pro 2020."), OptionError);
});

Deno.test("a phone's date and time do not start with the year", () => {
  assert.equal(readDate("13/1/24, 9:30 p. m.").mayStartWithYear, false);
  assert.equal(readDate("13/1/24 9:30").mayStartWithYear, true);
  assert.equal(readDate("13-01-24, 9:30 p.m.").mayStartWithYear, true);
});
