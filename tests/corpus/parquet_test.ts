// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { readInput } from "../../corpus/readers/input.ts";
import { planInput } from "../../corpus/readers/plan.ts";
import { Schema } from "../../corpus/readers/record.ts";
import { LimitError } from "../../internal/errors.ts";
import { folderWith } from "./helpers.ts";

const fixture = (name) =>
  Deno.readFileSync(new URL(`../fixtures/parquet/${name}.parquet`, import.meta.url));

/** The table of one file, or of a folder of several. */
async function tableOf(files, options = {}) {
  using folder = folderWith(files);
  const [name, ...others] = Object.keys(files);
  const input = await planInput(others.length ? folder.root : folder.path(name), options);
  const schema = new Schema();
  const records = (await Array.fromAsync(readInput(input, schema, options))).flat();
  return [schema.columns, ...records.map(({ id, text, values }) => [id, text, ...values])];
}

Deno.test("Parquet gives what CSV gives, without its binary columns, under any name", async () => {
  const expected = await tableOf({
    "a.csv": `id,note,big,day,time,price,share,shop,tags,image.path
      7,the tide was low all morning,9223372036854775807,2024-01-31,2024-01-31T23:30:00-05:00,12345678901234567890.10,0.1,a,"x, y",a.png
      2,a high wind came up at noon,-5,,,-0.05,,b,,
      5,gulls took my lunch,0,1900-01-01,,,3,a,,`,
  });
  const bytes = fixture("types");
  for (const files of [{ "a.parquet": bytes }, { a: bytes }, { "a.gz": gzipSync(bytes) }]) {
    assert.deepEqual(await tableOf(files), expected);
  }
  const [, first] = await tableOf({ a: bytes }, { text: "Shop", id: "big" });
  assert.deepEqual(first.slice(0, 2), ["9223372036854775807", "a"]);
});

Deno.test("a folder of Parquet parts is one table", async () => {
  const table = await tableOf({
    "part-0.parquet": fixture("plain"),
    "part-1.parquet": fixture("duckdb"),
    _SUCCESS: "",
  });
  assert.equal(table.length, 1 + 9 + 180);
});

Deno.test("a small Parquet file cannot claim much memory", async () => {
  for (const name of ["runs", "dictionary", "prefixes"]) {
    await assert.rejects(tableOf({ "a.parquet": fixture(name) }), LimitError);
  }
});

Deno.test("a Parquet file that is cut short, encrypted or damaged is refused", async () => {
  const bytes = fixture("plain");
  const encrypted = bytes.with(3, 0x45).with(-1, 0x45);
  // The page's indices are 2 bits wide, and packed. They become one run of 2 ** 20 - 1.
  const run = bytes.findIndex((byte, at) =>
    byte === 2 && bytes[at + 1] === 5 && bytes[at + 2] === 0x24
  );
  assert.ok(run > 0);
  const longRun = bytes.slice();
  longRun.set([0xfe, 0xff, 0x7f, 0], run + 1);
  for (const damaged of [bytes.slice(0, -9), new Uint8Array(), encrypted, longRun]) {
    await assert.rejects(tableOf({ "a.parquet": damaged }), SyntaxError);
  }
});

Deno.test("a binary column is left out even if it is named id", async () => {
  const expected = await tableOf({ "a.csv": "text\nthe tide was low all morning\n" });
  assert.deepEqual(await tableOf({ "a.parquet": fixture("binary_id") }), expected);
});
