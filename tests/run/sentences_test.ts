// @ts-nocheck: tests go without type annotations
// Runs on sentences, their intervals, and their sub-topics.
import assert from "node:assert/strict";
import { estimateEffects, trainRun, writeEffects } from "../../mod.ts";
import { folderWith } from "../helpers.ts";
import { recordsOf, snapshot } from "./helpers.ts";

Deno.test("A row's sentences are a cluster, unless an author is a wider one", async () => {
  const tableOf = (authorOf) => ({
    columns: ["arm", "author", "sentence"],
    topicCount: 2,
    sentences: true,
    rows: () =>
      Array.from({ length: 240 }, (_, at) => {
        const row = at >> 2;
        const share = 0.1 + row * 7 % 11 / 15;
        const values = [`arm ${row % 2}`, authorOf(row), `${at % 4 + 1}`];
        return { id: "", values, shares: at % 12 === 0 ? null : [share, 1 - share] };
      }),
  });
  const clustersOf = async (authorOf, cluster) => {
    const result = await estimateEffects(tableOf(authorOf), { by: "arm", cluster });
    return [result.cluster, result.clusters];
  };
  assert.deepEqual(await clustersOf(() => ""), ["id", 60]);
  assert.deepEqual(await clustersOf(() => "", "id"), ["id", 60]);
  assert.deepEqual(await clustersOf(() => "", "none"), [null, null]);
  assert.deepEqual(await clustersOf((row) => `u${row % 12}`), ["author", 12]);
  assert.deepEqual(await clustersOf((row) => row < 20 ? "Ann" : "", "author"), ["author", 41]);
});

Deno.test("Effects among chosen documents are those of a table with no others", async () => {
  const all = Array.from({ length: 90 }, (_, at) => {
    const share = 0.1 + at * 7 % 11 / 15;
    return { values: [`arm ${at % 2}`, `${at % 5}`], shares: [share, 1 - share] };
  });
  const effectsOf = (rows, where) =>
    estimateEffects({ columns: ["arm", "stars"], topicCount: 2, rows: () => rows }, {
      by: "arm",
      where,
    });
  const chosen = await effectsOf(all, "stars<2");
  assert.deepEqual(
    chosen.effects,
    (await effectsOf(all.filter(({ values }) => values[1] < 2))).effects,
  );
  assert.deepEqual([chosen.where, chosen.documents], [["stars<2"], 36]);
});

Deno.test("The sub-topics of a run on sentences keep its rows, and leave it alone", async () => {
  const lines = Array.from(
    { length: 30 },
    (_, row) =>
      `${row % 2},${
        row % 3 ? "Tide sail boat. Oven flour." : "Oven flour. Oven flour. Tide sail boat."
      }`,
  );
  using folder = folderWith({ "in.csv": `arm,text\n${lines.join("\n")}` });
  const [first, second] = ["first", "second"].map(folder.path);
  const options = { topics: 2, workers: 1, maxDf: 1, keepBoilerplate: true };
  await trainRun(folder.path("in.csv"), { ...options, sentences: true, out: first });
  const before = snapshot(first);
  const all = recordsOf(`${first}/documents.csv`);
  const where = `topic=${all[2].topic}`;
  await trainRun(`${first}/documents.csv`, { ...options, where, out: second });
  const placeOf = ({ id, sentence, text }) => [id, sentence, text];
  assert.deepEqual(
    recordsOf(`${second}/documents.csv`).map(placeOf),
    all.filter(({ topic }) => topic === all[2].topic).map(placeOf),
  );
  assert.equal((await writeEffects(second, { by: "arm" })).clusters, 30);
  await assert.rejects(trainRun(`${first}/documents.csv`, { where, out: first, force: true }));
  assert.deepEqual(snapshot(first), before);
});
