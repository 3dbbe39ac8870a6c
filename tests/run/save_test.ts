// @ts-nocheck: tests go without type annotations
// Whatever changes a run leaves all its files in step.
import assert from "node:assert/strict";
import { flagsOf } from "../../cli/flags.ts";
import { parse } from "../../cli/parse.ts";
import {
  editRun,
  openModel,
  OptionError,
  resumeRun,
  writeEffects,
  writeReport,
} from "../../mod.ts";
import { EFFECTS_RUN } from "../../run/option_table.ts";
import { folderWithRun, namesIn, recordsOf, textOf } from "./helpers.ts";

function type(path, from, to) {
  Deno.writeTextFileSync(path, textOf(path).replace(from, to));
}

Deno.test("A table that the report no longer shows gets new names too", async () => {
  using folder = await folderWithRun({ by: "Shop" }, { "n.csv": "topic,name\n0,=Sea\n2,Land" });
  const { path } = folder.run;
  const before = recordsOf(`${path}/shares-by-Shop.csv`);
  await writeReport(path, { by: "Kind", names: folder.path("n.csv") });
  assert.deepEqual(
    recordsOf(`${path}/shares-by-Shop.csv`),
    before.map((row) => ({ ...row, name: ["'=Sea", "", "Land"][row.topic] })),
  );
});

Deno.test("A merge keeps the names and added cells of all its parts", async () => {
  using folder = await folderWithRun();
  const topics = folder.path("run/topics.csv");
  const notes = ["Notes", "salt", "dry", "high"];
  type(topics, /\r\n/g, () => `,${notes.shift()}\r\n`);
  type(topics, "\n0,,", "\n0,Sea,");
  type(topics, "\n2,,", "\n2,Sky,");
  const { path } = await editRun(folder.run.path, { merge: [[0, 2]], out: folder.path("edited") });
  assert.deepEqual(
    recordsOf(`${path}/topics.csv`).map(({ name, Notes }) => [name, Notes]),
    [["Sea / Sky", "salt / high"], ["", "dry"]],
  );
});

Deno.test("A seeded topic's name stays cleared, by typing or by a file", async () => {
  const seedWords = [{ name: "One", words: ["t1w1"] }, { name: "Two", words: ["t2w1"] }];
  using folder = await folderWithRun({ seedWords }, { "n.csv": "topic,name\n1,\n0,\n2,Land" });
  const { path, model } = folder.run;
  assert.ok(model.names.includes("One") && model.names.includes("Two"));
  type(`${path}/topics.csv`, ",One,", ",,");
  await writeReport(path);
  assert.deepEqual((await openModel(path)).names.filter(Boolean), ["Two"]);
  await writeReport(path, { names: folder.path("n.csv") });
  await writeReport(path);
  assert.deepEqual((await openModel(path)).names, [null, null, "Land"]);
  for (const file of ["topics.csv", "topic-names.csv", "documents.csv"]) {
    assert.doesNotMatch(textOf(`${path}/${file}`), /One|Two/, file);
  }
});

Deno.test("Effects can be removed, and a second --by is refused", async () => {
  using folder = await folderWithRun({ by: "Kind" });
  const { path } = folder.run;
  await writeEffects(path, { by: "Shop" });
  assert.ok(textOf(`${path}/report.html`).includes('"by":"Shop"'));
  await writeReport(path, { effects: false, by: "Date" });
  assert.ok(!textOf(await writeReport(path)).includes('"by":"Shop"'));
  assert.deepEqual(namesIn(path).filter((name) => name.includes("-by-")), [
    // The test that comes with the chart by date.
    "effects-by-Date.csv",
    "shares-by-Date.csv",
    "shares-by-Kind.csv",
    "words-by-Date.csv",
    "words-by-Kind.csv",
  ]);
  const twice = ["--by", "Shop", "--by", "Kind"];
  assert.throws(() => parse("effects", twice, flagsOf(EFFECTS_RUN)), OptionError);
});

Deno.test("Going on from an edited run counts the topics that the user sees", async () => {
  using folder = await folderWithRun({ topics: 5 });
  const from = folder.path("edited");
  await editRun(folder.run.path, { merge: [[0, 1]], drop: [4], out: from });
  for (const [topics, count] of [[undefined, 3], [4, 4], [6, 6]]) {
    const { record } = await folder.train(`next${count}`, { from, topics });
    assert.deepEqual([record.topicSummaries.length, record.settings.topics], [count, count]);
  }
  await assert.rejects(folder.train("few", { from, topics: 2 }), OptionError);
});

Deno.test("resumeRun finds paths from where the run began, and stays where it is", async () => {
  using folder = await folderWithRun({}, {
    "a.txt": "tide sail mast",
    "b.txt": "oven flour yeast",
    "stop.txt": "mast",
  });
  const options = { topics: 2, stopwords: "stop.txt", workers: 1 };
  const out = folder.path("stopped");
  const call = { input: ["a.txt", "b.txt"], options, cwd: folder.root };
  Deno.mkdirSync(out);
  Deno.writeTextFileSync(`${out}/unfinished-run.json`, JSON.stringify(call));
  Deno.writeTextFileSync(`${out}/run-manifest.json`, '{"files":["unfinished-run.json"]}');
  const seen = [];
  const { model, record } = await resumeRun(out, { onRead: () => seen.push(Deno.cwd()) });
  assert.deepEqual(seen, [Deno.cwd()]);
  assert.deepEqual(recordsOf(`${out}/documents.csv`).map(({ id }) => id), call.input);
  assert.deepEqual([record.settings.stopwords, model.vocabulary.length], ["stop.txt", 5]);
});
