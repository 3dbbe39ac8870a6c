// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { sampleRun } from "../../mod.ts";
import { polya } from "../helpers.ts";
import { folderWithRun, parseCsv, recordsOf } from "./helpers.ts";
import { randomStream } from "../../internal/random.ts";
import { spread } from "../../run/spread.ts";

const idsOf = ({ documents }) => documents.map(({ id }) => id);

Deno.test("A spread takes the middle of each cluster, however small, and no point twice", () => {
  const line = (...places) => places.map((place) => Float64Array.of(place, 1));
  const points = line(...Array(50).fill(0), 99, 100, 101, 199, 200, 201);
  const chosen = spread(points, 3, randomStream(0)).map((index) => points[index][0]);
  assert.deepEqual(chosen.sort(), [0, 100, 200]);
  assert.equal(new Set(spread(line(...Array(300).fill(0)), 251, randomStream(0))).size, 251);
});

Deno.test("A sample covers the topics, and repeats with its seed", async () => {
  using folder = await folderWithRun();
  const { path } = folder.run;
  const topics = new Map(recordsOf(`${path}/documents.csv`).map(({ id, topic }) => [id, topic]));
  for (const seed of [1, 2, 3, 4]) {
    const ids = idsOf(await sampleRun(path, { count: 3, seed }));
    assert.equal(new Set(ids.map((id) => topics.get(id))).size, 3);
  }
  const { csv, ...json } = await sampleRun(path, { count: 9 });
  assert.deepEqual(parseCsv(csv)[0], ["id", "text", "code"]);
  assert.deepEqual(await sampleRun(path, { count: 9 }), { csv, ...json });
  assert.notEqual((await sampleRun(path, { count: 9, seed: 1 })).csv, csv);
  assert.deepEqual(JSON.parse((await polya(folder, "sample run -n 9 --json")).stdout), json);
});

Deno.test("A sample has no coded, empty or repeated text, and no formula", async () => {
  const data =
    "id,text,code\na,oven flour,\nb,oven flour,food\nc,,\nd,tide sail,\ne,Tide  sail,\n" +
    "f,=tide(oven),\ng,the,\n";
  using folder = await folderWithRun({ topics: 2 }, { "in.csv": data });
  assert.deepEqual(parseCsv((await sampleRun(folder.run.path)).csv).slice(1).sort(), [
    ["d", "tide sail", ""],
    ["f", "'=tide(oven)", ""],
  ]);
  const { path } = await folder.train("bare", { topics: 2, excerpts: false });
  await assert.rejects(sampleRun(path), RangeError);
});
