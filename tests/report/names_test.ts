// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { matchNames, parseNames } from "../../run/names_match.ts";
import { formatNames } from "../../report/names_file.ts";

Deno.test("parseNames reads back whatever the page writes", async () => {
  const unit = fc.constantFrom(..."'\"=+-@＝,; a猫");
  await fc.assert(
    fc.property(fc.array(fc.string({ unit }).map((name) => name.trim())), (names) => {
      const rows = names.map((name, topic) => ({ topic, name, words: ["=word", "1,000"] }));
      assert.deepEqual(parseNames(formatNames(rows)), rows);
    }),
    { seed: 1 },
  );
});

Deno.test("formatNames starts no cell with a formula", () => {
  const file = formatNames([{ topic: 0, name: "=1+1", words: ["@a", "b"] }]);
  assert.equal(file.split("\r\n")[1], "0,'=1+1,'@a b");
});

Deno.test("parseNames reads what spreadsheets save", () => {
  for (
    const text of [
      "\ufefftopic;name;words\r\n2;Oil, gas;a b\r\n;;\r\n0;海;c\r\n",
      "Name\tTopic\n海\t0\n\t1\nOil, gas\t2",
      "My topics, named\n\ntopic;name\n０;海\n2.0;Oil, gas",
      '0,海\r1\r2,"Oil,\ngas"\r',
    ]
  ) {
    const named = parseNames(text).filter(({ name }) => name).map((
      { topic, name },
    ) => [topic, name]);
    assert.deepEqual(Object.fromEntries(named), { 0: "海", 2: "Oil, gas" });
  }
});

Deno.test("parseNames says what is wrong with a file", () => {
  assert.throws(() => parseNames("0,Sea\n0,Sky"), /topic 0 has two rows/);
  assert.throws(() => parseNames("Sea\nSky"), /"topic,name"/);
  assert.throws(() => parseNames('0,"Sea'), SyntaxError);
});

Deno.test("A name goes to the one topic that has its words, or to none", () => {
  const match = (rows, topics) =>
    matchNames(
      rows.map((words, topic) => ({ topic, name: "Name", words: [...words] })),
      topics.map((words) => words && [...words]),
    );
  assert.deepEqual(match(["abcd", "wxyz"], ["xwyq", "bacq"]), [1, 0]);
  // One word in common is too few.
  assert.deepEqual(match(["abcd", "wxyz"], ["wxzy", "aqrs"]), [null, 0]);
  // A topic that has split in two, and two that have become one.
  assert.deepEqual(match(["abcd"], ["bacq", "cabr"]), [null]);
  assert.deepEqual(match(["abcd", "wxyz"], ["awbxcydz", "qrst"]), [null, null]);
  // Twins keep their numbers in their own model, and a removed topic has no name.
  assert.deepEqual(match(["abcd", "abcd", "wxyz"], ["abcd", "abcd", undefined]), [0, 1, null]);
  // A row with no words goes by its number only in its own model.
  assert.deepEqual(match(["abcd", ""], ["abcd", "wxyz"]), [0, 1]);
  assert.deepEqual(match(["abcd", ""], ["wxyz", "abcd"]), [1, null]);
});
