// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { EncodingError } from "../../internal/errors.ts";
import { openModel, openRun, writeReport } from "../../mod.ts";
import { folderWithRun, recordsOf, table, textOf } from "./helpers.ts";

/** The planted topic that a topic is: `t2` if its first word is `t2w0`. */
const plantedAs = (model) =>
  model.names.map((_, topic) => model.topWords(topic, 1)[0].word.slice(0, 2));
const namesFile = (model) =>
  `topic,name,words\n${
    plantedAs(model).map((name, topic) => [
      topic,
      name,
      model.topWords(topic).map(({ word }) => word).join(" "),
    ]).join("\n")
  }`;

Deno.test("Names and notes typed into topics.csv are kept, and names reach every table", async () => {
  using folder = await folderWithRun({ by: "Shop" }, { "n.csv": "topic,name\n0,Sky\n1,\n2,Land" });
  const run = folder.path("run");
  const type = (from, to) =>
    Deno.writeTextFileSync(`${run}/topics.csv`, textOf(`${run}/topics.csv`).replace(from, to));
  const assertNames = async (options, names) => {
    assert.ok(textOf(await writeReport(run, options)).includes(names[1]));
    for (const file of ["topics.csv", "topic-names.csv", "shares-by-Shop.csv", "documents.csv"]) {
      for (const row of recordsOf(`${run}/${file}`)) {
        assert.equal(row.name ?? row.topic_name, names[row.topic], file);
      }
    }
  };
  type("\n1,,", "\n1,Ocean,");
  assert.equal((await openModel(run)).names[1], "Ocean");
  await assertNames({ names: folder.path("n.csv") }, ["Sky", "Ocean", "Land"]);
  type("\n0,Sky,", "\n0,,");
  type("\n2,Land,", "\n2,Earth,");
  let line = 0;
  type(/\r\n/g, () => `,${["Notes", "", '"Salt, water"', ""][line++]}\r\n`);
  await assertNames({}, ["", "Ocean", "Earth"]);
  // The page can tell that topic 0 was named and cleared, however often it is written since.
  const renames = textOf(await writeReport(run)).match(/(?<="renames":)\d+/g);
  assert.deepEqual(renames, ["2", "1", "2"]);
  assert.deepEqual(recordsOf(`${run}/topics.csv`).map(({ Notes }) => Notes), [
    "",
    "Salt, water",
    "",
  ]);
});

Deno.test("Last month's names follow their words, or are refused", async () => {
  // Here the planted topics' sizes, and so their numbers, come in another order.
  const next = table().replace(/t(\d)w/g, (_, topic) => `t${(+topic + 1) % 3}w`);
  using folder = await folderWithRun({}, {
    "next.csv": next,
    "unrelated.csv": table().replace(/t(\d)w/g, "u$1w"),
    "bare.csv": "topic,name\n0,Sea",
  });
  const names = folder.path("names.csv");
  const notices = [];
  Deno.writeTextFileSync(names, namesFile(folder.run.model));

  const { model } = await folder.train(
    "next",
    { names, onNotice: (text) => notices.push(text) },
    "next.csv",
  );
  assert.notDeepEqual(plantedAs(model), plantedAs(folder.run.model));
  assert.deepEqual(model.names, plantedAs(model));
  assert.deepEqual((await openRun(folder.path("next"))).model.names, plantedAs(model));
  assert.match(notices.join(), /\d .*names.csv/);

  const unrelated = await folder.train("unrelated", { names }, "unrelated.csv");
  assert.deepEqual(unrelated.model.names, [null, null, null]);
  await assert.rejects(writeReport(unrelated.path, { names }), {
    name: "RangeError",
    message: /names.csv/,
  });
  await assert.rejects(
    folder.train("new", { names: folder.path("bare.csv") }),
    { name: "OptionError", message: /bare.csv/ },
  );
});

Deno.test("Training from a run keeps its topics' numbers and names", async () => {
  using folder = await folderWithRun({}, { "next.csv": table(3, 90, 1) });
  Deno.writeTextFileSync(folder.path("names.csv"), namesFile(folder.run.model));
  await writeReport(folder.path("run"), { names: folder.path("names.csv") });
  const from = folder.path("run");
  const { model, record } = await folder.train("next", { from, topics: undefined }, "next.csv");
  assert.deepEqual([model.names, plantedAs(model)], Array(2).fill(plantedAs(folder.run.model)));
  assert.deepEqual([record.drift.length, record.driftedTopics], [3, []]);
});

Deno.test("A names file in Shift-JIS gets advice that works", async () => {
  const bytes = Uint8Array.of(...new TextEncoder().encode("topic,name\n0,"), 0x8a, 0x43);
  using folder = await folderWithRun({}, {
    "sjis.csv": bytes,
    "utf8.csv": "\ufefftopic,name\n0,海",
  });
  const name = (file) => writeReport(folder.path("run"), { names: folder.path(file) });
  await assert.rejects(
    name("sjis.csv"),
    (error) => error instanceof EncodingError && /sjis.csv.*UTF-8$/.test(error.message),
  );
  assert.ok(textOf(await name("utf8.csv")).includes("海"));
});

Deno.test("A cleared name does not come back from the model", async () => {
  using folder = await folderWithRun({ seedWords: [{ name: "Sea", words: ["t0w0"] }] }, {
    "clear.csv": "topic,name\n0,\n1,Land",
    "part.csv": "topic,name\n2,Sky",
  });
  const from = folder.path("run");
  const names = folder.path("clear.csv");
  assert.deepEqual((await folder.train("next", { from, names })).model.names, [null, "Land", null]);
  await writeReport(from, { names });
  await writeReport(from, { names: folder.path("part.csv") });
  assert.deepEqual((await openModel(from)).names, [null, null, "Sky"]);
});

Deno.test("Notes in topics.csv outlive a title and a header that was typed again", async () => {
  using folder = await folderWithRun();
  const path = folder.path("run/topics.csv");
  let line = 0;
  const typed = textOf(path).replace(/^\ufeff?topic,name/, "Topic,Name")
    .replace(/\r\n/g, () => `,${["Status", "a", "b", "c"][line++]}\r\n`);
  Deno.writeTextFileSync(path, `My topics,\r\n${typed}`);
  await writeReport(folder.path("run"));
  const rows = recordsOf(path);
  assert.deepEqual(rows.map(({ Status }) => Status), ["a", "b", "c"]);
  assert.ok(!("Name" in rows[0]));
});

Deno.test("A replacement character among the top words does not shut a run", async () => {
  using folder = await folderWithRun({}, { "odd.txt": "a\ufffdb tide\na\ufffdb sail\n" });
  const { path } = await folder.train("odd", { format: "tokens", topics: 1 }, "odd.txt");
  assert.ok((await openModel(path)).vocabulary.includes("a\ufffdb"));
});
