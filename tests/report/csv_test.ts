// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { csvFile } from "../../report/csv.ts";

Deno.test("A long table keeps each row once, in order", () => {
  for (const length of [0, 1000, 2001]) {
    const rows = Array.from({ length }, (_, row) => [row]);
    assert.equal(csvFile(rows.values()), `\ufeff${rows.map((row) => `${row}\r\n`).join("")}`);
  }
});
