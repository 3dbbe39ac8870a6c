// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { partsOf } from "../../corpus/readers/json_parts.ts";
import { readJsonl } from "../../corpus/readers/jsonl.ts";
import { Schema } from "../../corpus/readers/record.ts";
import { LimitError } from "../../internal/errors.ts";

async function* inPieces(text, length) {
  for (let at = 0; at < text.length; at += length) yield text.slice(at, at + length);
}

async function rowsOf(json, name = "a.json") {
  const schema = new Schema();
  const file = { source: "a", pieces: inPieces(json, 1 << 16), name, schema, options: {} };
  const records = (await Array.fromAsync(readJsonl(file))).flat();
  return records.map(({ id, text, values }) => [id, text, ...values]);
}

const LOW = "the tide was low all morning";
const HIGH = "a high wind came up at noon";

Deno.test("a table keeps its order and its labels, however pandas or R writes it", async () => {
  for (const [b, a] of [["7", "2"], ['"y"', '"x"']]) {
    const [keyB, keyA] = [b, a].map((label) => `"${JSON.parse(label)}"`);
    for (
      const json of [
        `{"note":{${keyB}:"${LOW}",${keyA}:"${HIGH}"},"n":{${keyB}:1.10,${keyA}:NaN}}`,
        `{${keyB}:{"note":"${LOW}","n":1.10},${keyA}:{"note":"${HIGH}","n":null}}`,
        `{"columns":["note","n"],"index":[${b},${a}],"data":[["${LOW}",1.10],["${HIGH}",null]]}`,
        `{"schema":{"fields":[{"name":"k"}],"primaryKey":["k"]},
          "data":[{"k":${b},"note":"${LOW}","n":1.10},{"k":${a},"note":"${HIGH}","n":null}]}`,
        `[{"note":"${LOW}","n":1.10,"_row":${keyB}},{"note":"${HIGH}","n":null,"_row":${keyA}}]`,
        `[["id","note","n"],[${b},"${LOW}",1.10],[${a},"${HIGH}",null]]`,
        `{\n"id":${b},"note":"${LOW}","n":1.10}\n{\n"id":${a},"note":"${HIGH}","n":null}`,
      ]
    ) {
      const expected = [[JSON.parse(keyB), LOW, "1.10"], [JSON.parse(keyA), HIGH, ""]];
      assert.deepEqual(await rowsOf(json), expected, json);
    }
  }
});

Deno.test("texts under their ids are documents, and one record's fields are not", async () => {
  assert.deepEqual(await rowsOf(`{"9":"${LOW}","3":"${HIGH}"}`), [["9", LOW], ["3", HIGH]]);
  assert.deepEqual(await rowsOf(`{"by":"Ann","note":"${LOW}"}`), [[undefined, LOW, "Ann"]]);
});

Deno.test("NaN is a missing value, but stays within a text", async () => {
  const json = '{"text":"a \\" NaN","n":NaN}\n{"text":"Infinity","n":-Infinity}';
  assert.deepEqual(await rowsOf(json), [
    [undefined, 'a " NaN', ""],
    [undefined, "Infinity", "-Infinity"],
  ]);
});

Deno.test("a long list is read in parts, bare or wrapped, and loses nothing", async () => {
  const text = `${"tide ".repeat(2000)}"}, [\\`;
  const records = Array.from({ length: 450 }, (_, row) => ({ id: `r${row}`, text }));
  for (const value of [records, { page: 1, 'the "result"': { posts: records, next: 2 } }]) {
    const json = JSON.stringify(value);
    const parts = await Array.fromAsync(partsOf({ source: "a", pieces: inPieces(json, 9999) }));
    assert.ok(parts.every((part) => part.json.length < json.length / 2));
    const rows = await rowsOf(json);
    assert.deepEqual(rows.map((row) => row.slice(0, 2)), records.map(Object.values));
    await assert.rejects(rowsOf(json.slice(0, -20)), SyntaxError);
  }
});

Deno.test("each record has the name of its list, however long the list is", async () => {
  for (const length of [2, 300]) {
    const long = Array(length).fill({ text: "tide ".repeat(2000) });
    const rows = await rowsOf(JSON.stringify({ train: long, test: [{ text: HIGH }] }));
    assert.deepEqual(rows.map((row) => row[2]), [...Array(length).fill("train"), "test"]);
  }
});

Deno.test("a long list in the first of several records is not taken for the records", async () => {
  const votes = Array(300).fill({ by: "x".repeat(10_000) });
  const json = `${JSON.stringify({ text: LOW, votes })}\n{"text":"${HIGH}"}`;
  assert.deepEqual((await rowsOf(json, "a.jsonl")).map((row) => row[1]), [LOW, HIGH]);
  await assert.rejects(rowsOf(json), SyntaxError);
});

Deno.test("the parts of any list hold what JSON.parse finds, however it arrives", async () => {
  const string = fc.string({ unit: fc.constantFrom(...'"\\{}[],:\n é🌊', "NaN") });
  const cell = fc.oneof(string, fc.jsonValue({ maxDepth: 2 }));
  const lists = fc.array(fc.dictionary(string, cell, { maxKeys: 3 }));
  const paths = fc.array(string, { maxLength: 2 });
  let cuts = 0;
  const property = fc.asyncProperty(lists, paths, fc.nat(60), async (list, path, length) => {
    const value = path.reduceRight((inner, key) => ({ [key]: inner }), list);
    const json = JSON.stringify(value, null, length % 2);
    const parts = await Array.fromAsync(partsOf({ pieces: inPieces(json, 1 + length) }, 40));
    const listIn = ({ json }) => path.reduce((inner, key) => inner[key], JSON.parse(json));
    assert.deepEqual(parts.flatMap(listIn), listIn({ json }));
    cuts += parts.length - 1;
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
  assert.ok(cuts > 100);
});

Deno.test("JSON is cut in the same places however it arrives", async () => {
  const json = '{"b\\\\":{"2":"\\"}","1":[{"c":1}]},"a":"]"} {"d":1}';
  for (const length of [1, 2, 3, 99]) {
    const parts = await Array.fromAsync(partsOf({ source: "a", pieces: inPieces(json, length) }));
    assert.deepEqual(parts.map((part) => part.json), [json.slice(0, -7), '{"d":1}']);
    assert.deepEqual([...parts[0].keys[1], ...parts[0].keys[2]], ["b\\\\", "a", "2", "1"]);
  }
  await assert.rejects(rowsOf("[".repeat(5000)), LimitError);
});

Deno.test("a record's own field is not replaced by the name of its list", async () => {
  const json = JSON.stringify({ data: [{ text: LOW, source_list: "mine" }, { text: HIGH }] });
  assert.deepEqual((await rowsOf(json)).map((row) => row.at(-1)), ["mine", "data"]);
});
