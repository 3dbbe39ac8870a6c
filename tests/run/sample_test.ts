// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { sampleRun, trainRun } from "../../mod.ts";
import { csvFile } from "../../report/csv.ts";
import { polya } from "../helpers.ts";
import { folderWithRun, parseCsv, recordsOf, rowsOf, table } from "./helpers.ts";
import { randomStream } from "../../internal/random.ts";
import { spread } from "../../run/spread.ts";

const idsOf = ({ documents }) => documents.map(({ id }) => id);

Deno.test("A spread takes each theme's most typical row, however small the theme, and none twice", () => {
  const theme = (shares, ...texts) => texts.map((text) => ({ shares, text }));
  const rows = [
    ...theme([1, 0, 0], ...Array(300).fill("rain")),
    ...theme([0, 1, 0], "tide gull", "tide sail", "sail mast"),
    ...theme([0, 0, 1], "oven salt", "flour yeast", "oven flour"),
  ];
  const chosen = spread(rows, 3, randomStream(0)).map((index) => rows[index].text);
  assert.deepEqual(chosen.sort(), ["oven flour", "rain", "tide sail"]);
  assert.equal(new Set(spread(rows, 251, randomStream(0))).size, 251);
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

Deno.test("The loop: sample, code, train, correct, train", async () => {
  const texts = parseCsv(table(), true).map(({ text }) => text.split(" "));
  const mixed = texts.slice(0, 10).map((words, row) => [
    ...words.slice(0, 8),
    ...texts[row + 1].slice(0, 8),
  ]);
  const data = csvFile([["body"], ...[...texts, ...mixed].map((words) => [words.join(" ")])]);
  using folder = await folderWithRun({}, { "in.csv": data });
  const rows = recordsOf(folder.path("run/documents.csv"));
  const truth = (id) => `theme ${rows[id - 1].topic}`;
  const inputs = [folder.path("in.csv")];
  const train = (input, out) =>
    trainRun(input, { codes: "code", workers: 1, out: folder.path(out) });

  async function codeAndTrain(run, count) {
    const sample = await sampleRun(run.path, { count });
    const [header, ...body] = parseCsv(sample.csv);
    inputs.push(folder.path(`sheet${inputs.length}.csv`));
    const filled = body.map((cells) => cells.with(2, truth(cells[0])));
    Deno.writeTextFileSync(inputs.at(-1), csvFile([header, ...filled]));
    return { sample, header, run: await train([...inputs], `run${inputs.length}`) };
  }
  const first = await codeAndTrain(folder.run, 12);
  const second = await codeAndTrain(first.run, 2);
  assert.deepEqual(second.header, ["id", "text", "code", "guess", "confidence"]);
  const before = recordsOf(`${first.run.path}/documents.csv`);
  const leadOf = (row) => Math.max(row.topic_0, row.topic_1, row.topic_2);
  const median = before.map(leadOf).sort((a, b) => a - b)[35];
  for (const { id, guess, confidence } of second.sample.documents) {
    assert.deepEqual([guess, confidence], [before[id - 1].topic_name, +before[id - 1].confidence]);
    assert.ok(leadOf(before[id - 1]) < median);
  }
  const after = recordsOf(`${second.run.path}/documents.csv`);
  const coded = [...idsOf(first.sample), ...idsOf(second.sample)];
  assert.equal(new Set(coded).size, 14);
  assert.deepEqual(
    after.map(({ code }) => code),
    rows.map(({ id }) => coded.includes(id) ? truth(id) : ""),
  );

  // Codes can also go in a column that is added to documents.csv.
  const path = folder.path("run/documents.csv");
  const codes = ["code", ...after.map(({ code }) => code)];
  Deno.writeTextFileSync(path, csvFile(rowsOf(path).map((cells, row) => [...cells, codes[row]])));
  assert.equal((await sampleRun(folder.run.path)).documents.length, 70 - 14);
  for (const [index, input] of [[path], [inputs[0], path]].entries()) {
    const again = recordsOf(`${(await train(input, `again${index}`)).path}/documents.csv`);
    assert.deepEqual(again.map(({ code }) => code), codes.slice(1));
  }
});

Deno.test("A sample keeps to the chosen rows, and to a free name for its codes", async () => {
  const data = "id,text,shop,code\na,oven flour,N,\nb,oven flour,S,food\nc,tide sail,S,\n" +
    "d,tide oven,N,\n";
  using folder = await folderWithRun({ topics: 2 }, { "in.csv": data });
  const { path } = folder.run;
  assert.deepEqual(idsOf(await sampleRun(path, { where: "shop=N" })), ["d"]);
  await assert.rejects(sampleRun(path, { where: "shop=W" }), RangeError);
  await assert.rejects(sampleRun(path, { codes: "Text" }), RangeError);
});
