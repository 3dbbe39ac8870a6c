// @ts-nocheck: tests go without type annotations
// documents.csv, topics.csv, the exports, and edits of them.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { editRun, exportRun, inferCsv, openModel, writeEffects, writeReport } from "../../mod.ts";
import { csvFile, unguard } from "../../report/csv.ts";
import { readCsvRows } from "../../corpus/readers/csv_rows.ts";
import { documentsFormat, roundShares } from "../../run/documents_csv.ts";
import { TextSpool } from "../../run/text_spool.ts";
import { assertNear, folderWith, sum } from "../helpers.ts";
import { folderWithRun, parseCsv, recordsOf, rowsOf, snapshot, table, textOf } from "./helpers.ts";

const joined = async (pieces) => (await Array.fromAsync(pieces)).join("");

Deno.test("Any cell is written so that it is no formula, and reads back", async () => {
  using folder = folderWith({});
  const cell = fc.string({ unit: fc.constantFrom(..."=+-@＝'\" ,;\t\r\n1a髙"), maxLength: 4 });
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(rows, async (rows) => {
      Deno.writeTextFileSync(folder.path("cells.csv"), csvFile(rows));
      const read = (await Array.fromAsync(readCsvRows(folder.path("cells.csv")))).flat();
      assert.deepEqual(read, rowsOf(folder.path("cells.csv")));
      assert.deepEqual(read.map((row) => row.map(unguard)), rows);
      assert.ok(read.flat().every((cell) => !/^\s*[=+\-@＝]/.test(cell) || Number.isFinite(+cell)));
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("Shares are written to six decimals that sum to 1", async () => {
  const weights = fc.array(fc.oneof(fc.constant(0), fc.double({ min: 1e-9, max: 1, noNaN: true })));
  await fc.assert(
    fc.property(weights.filter((weights) => sum(weights) > 0), (weights) => {
      const exact = weights.map((weight) => weight / sum(weights));
      const shares = [...exact];
      roundShares(shares);
      const model = { topics: [...exact.keys()], names: exact.map(() => null) };
      const cells = documentsFormat(model, { columns: [], hasText: false })
        .line({ id: "a", tokens: 1, topic: 0, shares, values: [] }).split(",").slice(4, -1);
      assert.deepEqual(cells, shares.map((share) => share.toFixed(6)));
      assertNear(sum(shares), 1, 1e-12);
      exact.forEach((share, topic) => assertNear(shares[topic], share, 1.001e-6));
    }),
    { seed: 1 },
  );
});

Deno.test("Texts come back from the spool in any order", () => {
  using folder = folderWith({});
  using spool = new TextSpool(folder.root);
  const texts = Array.from(
    { length: 99 },
    (_, index) => `\ufeff${index}猫`.repeat(index ** 2 % 9000),
  );
  texts.forEach(spool.add);
  for (let step = 0; step < 200; step++) {
    const document = step < 99 ? step : step * 37 % 99;
    assert.equal(spool.get(document), texts[document]);
  }
});

Deno.test("documents.csv ends with the name and the text, cut to a cell", async () => {
  const long = "t0w1 ".repeat(6552) + "ab  😀".repeat(9);
  const formula = '=t1w1, "t1w2"\nt1w3';
  using folder = await folderWithRun({
    text: "body",
    seedWords: [{ name: "One", words: ["t1w1"] }],
  }, {
    "in.csv": `${table().replace("text,Shop", "body,text")}long,${long},@a,,\n` +
      `formula,"${formula.replaceAll('"', '""')}",,,\nempty,,,,\n`,
  });
  const run = folder.path("run");
  const rows = recordsOf(`${run}/documents.csv`);
  assert.deepEqual(Object.keys(rows[0]).slice(7), [
    "input_text",
    "Kind",
    "Date",
    "topic_name",
    "text",
  ]);
  const [cut, guarded] = rows.slice(-3);
  assert.equal(cut.text, `${long.slice(0, 32_764)}…`);
  assert.deepEqual([guarded.text, guarded.topic_name], [`'${formula}`, "One"]);
  for (const { topic, documents } of recordsOf(`${run}/topics.csv`)) {
    assert.equal(+documents, rows.filter((row) => row.topic === topic).length);
  }
  assert.equal(
    await joined(inferCsv(await openModel(run), folder.path("in.csv"), { workers: 1 })),
    textOf(`${run}/documents.csv`),
  );

  const lines = (await Array.fromAsync(exportRun(run, { format: "jsonl" }))).map((line) =>
    JSON.parse(line)
  );
  assert.deepEqual(Object.keys(lines[0]), Object.keys(rows[0]));
  assert.deepEqual(
    lines.map(({ topic_1 }) => topic_1?.toFixed(6) ?? ""),
    rows.map((row) => row.topic_1),
  );
  assert.deepEqual([lines.at(-3).input_text, lines.at(-2).text], ["@a", formula]);

  await writeReport(run, { excerpts: false });
  assert.deepEqual(recordsOf(`${run}/documents.csv`), rows.map(({ text: _, ...rest }) => rest));
  await assert.rejects(writeReport(run, { excerpts: 5 }), {
    name: "OptionError",
    message: /excerpts/,
  });
});

Deno.test("A report can be given more excerpts than training kept, or all", async () => {
  using folder = await folderWithRun();
  const shown = async (options) =>
    new Set(textOf(await writeReport(folder.path("run"), options)).match(/"id":"d\d+"/g)).size;
  const few = await shown({ excerpts: 1 });
  const more = await shown({ excerpts: 8 });
  assert.deepEqual([few, more, await shown({ excerpts: "all" }), await shown({})], [3, 24, 60, 60]);
  assert.equal(await shown({ excerpts: 1 }), 3);
});

Deno.test("Every table, the exports and infer agree with an edit", async () => {
  using folder = await folderWithRun({ topics: 5, by: "Shop" }, {
    "in.csv": table(5, 100),
    "n.csv": "topic,name\n3,Joined\n4,Last",
  });
  const run = folder.path("run");
  const out = folder.path("edited");
  await writeReport(run, { names: folder.path("n.csv") });
  await writeEffects(run, { by: "Shop", adjust: "Kind" });
  const before = snapshot(run);
  const old = recordsOf(`${run}/documents.csv`);
  await editRun(run, { merge: [[3, 1]], out: folder.path("merged") });
  recordsOf(folder.path("merged/documents.csv")).forEach((row, index) =>
    assertNear(+row.topic_1, +old[index].topic_1 + +old[index].topic_3, 1e-9)
  );
  const { model } = await editRun(folder.path("merged"), { drop: [2], out });
  assert.deepEqual(snapshot(run), before);
  assert.deepEqual(model.names, [null, "Joined", null, null, "Last"]);

  for (const file of ["topics", "documents", "topic-names", "shares-by-Shop", "effects-by-Shop"]) {
    const topics = new Set(recordsOf(`${out}/${file}.csv`).map(({ topic }) => +topic));
    assert.deepEqual([...topics].sort(), [0, 1, 4], file);
  }
  const rows = recordsOf(`${out}/documents.csv`);
  const columns = ["topic_0", "topic_1", "topic_4"];
  const inferred = parseCsv(
    await joined(inferCsv(model, folder.path("in.csv"), { workers: 1 })),
    true,
  );
  assert.deepEqual(Object.keys(rows[0]).slice(4, 8), [...columns, "Shop"]);
  assert.deepEqual(Object.keys(inferred[0]), Object.keys(rows[0]));
  rows.forEach((row, index) => {
    for (const name of columns) assertNear(+row[name], +inferred[index][name], 3e-5, name);
  });

  const [header, ...words] = parseCsv(await joined(exportRun(out, { format: "topic-words" })));
  assert.deepEqual([header, words.length], [["word", ...columns], model.vocabulary.length]);
  for (const column of [1, 2, 3]) assertNear(sum(words.map((row) => +row[column])), 1, 1e-5);
  const { topic_term_dists, doc_topic_dists } = JSON.parse(await joined(exportRun(out)));
  assert.deepEqual([topic_term_dists.length, doc_topic_dists[0].length], [3, 3]);
  await assert.rejects(editRun(out, { drop: [3] }), /no topic 3/);
  await assert.rejects(editRun(out, {}), { name: "OptionError", message: /merge/ });
});
