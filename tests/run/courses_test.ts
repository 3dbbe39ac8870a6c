// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { editRun } from "../../mod.ts";
import { folderWithRun, recordsOf } from "./helpers.ts";

Deno.test("A run has a table of courses for each column, which follows an edit", async () => {
  using folder = await folderWithRun({ by: ["Shop", "Kind"], time: "Date", period: "year" });
  const { path } = await editRun(folder.run.path, { drop: [1], out: folder.path("edited") });
  const documents = recordsOf(`${path}/documents.csv`);
  for (const [column, cells] of [["Shop", 4], ["Kind", 12]]) {
    const rows = recordsOf(`${path}/shares-by-${column}-over-Date.csv`);
    assert.equal(rows.map(({ topic }) => topic).join(""), "02".repeat(cells));
    for (const { group, year, topic, share, ...row } of rows) {
      const shares = documents.filter((it) => it[column] === group && it.Date.startsWith(year))
        .map((it) => Number(it[`topic_${topic}`]));
      assert.equal(Number(row.documents), shares.length);
      assert.ok(Math.abs(share - shares.reduce((a, b) => a + b) / shares.length) < 1e-5);
    }
  }
});
