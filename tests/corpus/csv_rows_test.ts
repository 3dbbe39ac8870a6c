// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { parse } from "npm:csv-parse@7.0.3/sync";
import * as fc from "npm:fast-check@5.0.1";
import { parseCsv } from "../../corpus/readers/csv_rows.ts";

async function rowsOf(text, size, dialect) {
  const pieces = text.match(new RegExp(`.{1,${size}}`, "gs"));
  const groups = await Array.fromAsync(parseCsv({ source: "", pieces }, dialect));
  return groups.flat().filter((row) => row.join("").trim());
}

Deno.test("rows are those of csv-parse, however the text is cut into pieces", async () => {
  const cell = fc.constantFrom("", "a", " b", '5"', '"c" d', '""', ' " e,"', '"f\r\n""g"""');
  const row = fc.tuple(fc.array(cell), fc.constantFrom("\n", "\r\n", "\r"));
  const property = fc.asyncProperty(
    fc.array(row),
    fc.integer({ min: 1, max: 30 }),
    async (rows, size) => {
      const text = `${rows.map(([cells, end]) => cells.join() + end).join("")}last`;
      const expected = parse(text, {
        record_delimiter: ["\r\n", "\n", "\r"],
        ltrim: true,
        relax_column_count: true,
        relax_quotes: true,
        skip_records_with_empty_values: true,
      });
      assert.deepEqual(await rowsOf(text, size, { separator: ",", trims: true }), expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

Deno.test("an unclosed quote is named by its line, with any line ends and pieces", async () => {
  for (const end of ["\n", "\r\n", "\r"]) {
    for (const size of [1, 4, 100]) {
      const text = ["a,b", '"two', 'lines",c', "", 'd,"open', "e,f"].join(end);
      await assert.rejects(rowsOf(text, size, { separator: "," }), {
        name: "SyntaxError",
        message: /line 5/,
      });
    }
  }
});

Deno.test("a file of our own keeps its spaces, and is refused when cut short", async () => {
  const dialect = { separator: ",", endsLines: true };
  assert.deepEqual(await rowsOf(" a, b\r\n", 3, dialect), [[" a", " b"]]);
  await assert.rejects(rowsOf("a,b\r\nc,", 3, dialect), SyntaxError);
});
