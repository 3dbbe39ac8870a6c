// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { countTogether } from "../../analysis/scores/cooccurrence.ts";
import { copyRows, packRows, rowAt } from "../../corpus/storage/rows.ts";
import { mix } from "../../internal/random.ts";
import { buildCorpus, ExcerptFinder, openRun, trainRun } from "../../mod.ts";
import { documentsIn } from "../../model/slice.ts";
import { slicesOf } from "../../model/slicing.ts";
import { addToChecksum, roundShares } from "../../run/documents_csv.ts";
import { runTasks } from "../../workers/tasks.ts";
import { folderWith } from "../helpers.ts";

const documents = Array.from(
  { length: 1500 },
  (_, row) => Array.from({ length: row % 30 }, (_, at) => `w${row % 7}x${mix(40 * row + at) % 25}`),
);

/** Trains a run, and checks its rows and excerpts against what this thread makes of each text. */
async function checkRun(texts, topics) {
  const table = texts.map((text, row) => `é${row},"${text}",${row % 3}\n`).join("");
  using folder = folderWith({ "in.csv": `id,text,shop\n${table}` });
  const out = folder.path("run");
  const options = { topics, algorithm: "cgs", iterations: 2, by: "shop", workers: 2, out };
  const { model, record } = await trainRun(folder.path("in.csv"), options);

  const expected = texts.map((text, row) => {
    const { tokens, topic, shares } = model.infer(text);
    if (shares) roundShares(shares);
    return { id: `é${row}`, tokens, topic, shares, values: [`${row % 3}`], text };
  });
  assert.deepEqual(await Array.fromAsync((await openRun(out)).documents()), expected);
  assert.equal(record.checksums.documents, expected.reduce(addToChecksum, 0));
  const finder = new ExcerptFinder({
    model,
    deadTopics: record.deadTopics,
    idOf: (row) => `é${row}`,
    textOf: (row) => texts[row],
  });
  expected.forEach((row, document) => finder.add(document, row));
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(`${out}/excerpts.json`)), finder.finish());
}

Deno.test("Rows that workers finish are those of one thread", async () => {
  // So many topics make several slices, and work enough for two workers.
  await checkRun(documents.map((words) => words.join(" ")), 480);
});

Deno.test("Long excerpts that workers cut are those of one thread", async () => {
  const texts = Array.from(
    { length: 14 },
    (_, text) => documents.filter((_, row) => row % 14 === text).flat().join(" ") + " ",
  );
  await checkRun(texts.map((text) => text.repeat(3).trim()), 7);
});

Deno.test("A copy of some packed rows has their ids and cells", () => {
  for (const recordOf of [() => ({}), (row) => ({ values: [`é${row}`] })]) {
    const rows = packRows(Array.from({ length: 50 }, (_, row) => recordOf(row)), 2, 3);
    for (const [first, count] of [[0, 50], [15, 2], [16, 16], [37, 13]]) {
      const { cells, offset } = copyRows(rows, first, count);
      for (let at = 0; at < count; at++) {
        assert.deepEqual(rowAt(cells, offset + at, ["a"]), rowAt(rows, first + at, ["a"]));
      }
    }
  }
});

Deno.test("Slices hold every document, and score alike on workers", async () => {
  const corpus = buildCorpus(documents);
  const slices = [...slicesOf(corpus, 5000)];
  assert.ok(slices.length > 3);
  assert.deepEqual(slices.flatMap(documentsIn), documents.map((_, row) => corpus.tokensOf(row)));
  const common = { topWords: [[0, 1, 2], [2, 9]], vocabularySize: 175, chunk: 10 };
  const options = { common, workers: 2, milliseconds: Infinity };
  assert.deepEqual(
    await runTasks(countTogether, slicesOf(corpus, 5000), options),
    slices.map((slice) => countTogether(slice, common)),
  );
});
