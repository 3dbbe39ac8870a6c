// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { COMMANDS } from "../../cli/commands.ts";
import { openModel, openRun, TopicModel, trainRun, writeReport } from "../../mod.ts";
import { assertNear, folderWith, polya, ROOT } from "../helpers.ts";
import { namesIn, parseCsv, QUICK, recordsOf, textOf } from "./helpers.ts";

function copyOfRuns(files = {}) {
  const folder = folderWith(files);
  cpSync(`${ROOT}tests/fixtures/runs`, folder.root, { recursive: true });
  return folder;
}

const RELEASED = [
  ["english-0.1.0", "english.csv", "Shop"],
  ["japanese-0.1.0", "japanese.csv", "地域"],
  ["edited-0.2.0", "english.csv", "Shop"],
  ["german-0.2.0", "german.csv", "Laden"],
];

for (const [run, input, group] of RELEASED) {
  Deno.test(`Every command that takes a run opens ${run}`, async () => {
    using folder = copyOfRuns();
    const used = new Set();
    const call = async (line) => {
      used.add(line.split(" ")[0]);
      return (await polya(folder, line)).stdout;
    };
    const json = async (line) => JSON.parse(await call(`${line} --json`));
    const saved = (file) => recordsOf(folder.path(`${run}/${file}`));
    const [documents, topics, groups] = ["documents", "topics", `shares-by-${group}`]
      .map((name) => saved(`${name}.csv`));
    const [excerpt] = JSON.parse(textOf(folder.path(`${run}/excerpts.json`)))[0];

    const listed = (await json(`topics ${run} --words 20`)).topics;
    assert.deepEqual(listed.map(({ words }) => words.join(" ")), topics.map(({ words }) => words));
    const inferred = parseCsv(await call(`infer ${run} ${input}`), true);
    assert.equal(inferred.length, documents.length);
    inferred.forEach((row, index) => {
      assert.equal(row.tokens, documents[index].tokens);
      assertNear(+row.topic_0, +documents[index].topic_0, 1e-3);
    });
    assert.equal((await json(`evaluate ${run} ${input}`)).documents, documents.length);
    assert.equal((await json(`export ${run}`)).doc_lengths.length, documents.length);
    assert.equal((await json(`effects ${run} --by ${group}`)).effects.length, topics.length);
    assert.equal(
      (await json(`edit ${run} --merge 0,1 --out edited`)).topicSummaries.length,
      topics.length - 1,
    );
    if ("text" in documents[0]) {
      assert.equal((await json(`sample ${run} -n 3`)).documents.length, 3);
    } else {
      used.add("sample");
      await polya(folder, `sample ${run}`, { status: 2 });
    }
    const next = await json(`train ${input} --from ${run} --out next`);
    assert.equal(next.topicSummaries.length, topics.length);
    assert.ok((await json(`diff ${run} next`)).matches.every(({ a, b }) => a === b));

    const page = textOf(folder.path((await json(`report ${run}`)).report));
    assert.ok(page.includes(excerpt.text) && page.includes(`"column":"${group}"`));
    assert.deepEqual(saved("documents.csv"), documents);
    assert.deepEqual(saved("topics.csv").map(({ name }) => name), topics.map(({ name }) => name));
    assert.deepEqual(
      saved(`shares-by-${group}.csv`).map(({ share }) => share),
      groups.map(({ share }) => share),
    );
    assert.equal(
      namesIn(folder.path(run)).includes(`words-by-${group}.csv`),
      "text" in documents[0],
    );
    for (const [name, { load }] of Object.entries(COMMANDS)) {
      assert.ok(used.has(name) || !(await load()).default.usage.includes("RUN"), name);
    }
  });
}

Deno.test("The stability of 0.2.0, which meant something else, is not shown", async () => {
  using folder = copyOfRuns();
  const { path, record } = await openRun(folder.path("edited-0.2.0"));
  assert.ok(!("converged" in record));
  await writeReport(path);
  assert.ok(recordsOf(`${path}/topics.csv`).every((row) => row.stability + row.verdict === ""));
});

Deno.test("A user's own verdicts in the topics.csv of 0.2.0 stay", async () => {
  for (const [header, kept] of [["verdict", "your_verdict"], ["Verdict", "Verdict"]]) {
    using folder = copyOfRuns();
    const table = folder.path("edited-0.2.0/topics.csv");
    const lines = textOf(table).trimEnd().split("\r\n");
    const cells = lines.slice(1).map((_, row) => row === 0 ? "keep" : "");
    const typed = lines.map((line, row) => `${line},${[header, ...cells][row]}`);
    Deno.writeTextFileSync(table, typed.join("\r\n"));
    await writeReport(folder.path("edited-0.2.0"));
    await writeReport(folder.path("edited-0.2.0"));
    assert.deepEqual(recordsOf(table).map((row) => row[kept]), cells);
  }
});

Deno.test("Models of 0.2.0 read text as they did, also once they are saved again", async () => {
  const footer = "Diese vertrauliche Nachricht verschickt die Nordlicht Handelsgesellschaft " +
    "ausschließlich an registrierte Empfänger laut Datenschutzerklärung Artikel sieben.";
  const cases = [
    ["edited", "The pizza was not good, and the waiters never charged us", 4],
    ["german", "Die Suppe war nicht gut, kein Wein", 3],
    ["german", `Das Hotel ist laut. ${footer}`, 2],
  ];
  for (const [run, text, tokens] of cases) {
    const model = await openModel(`${ROOT}tests/fixtures/runs/${run}-0.2.0`);
    for (const each of [model, TopicModel.fromBytes(model.toBytes())]) {
      await each.prepare();
      assert.equal(each.infer(text).tokens, tokens, text);
    }
  }
});

Deno.test("A folder of 0.1.0 knows its own files, though it has no manifest", async () => {
  using folder = copyOfRuns({ "english-0.1.0/shares-by-investor.csv": "investor,shares\r\n" });
  const run = folder.path("english-0.1.0");
  const documents = textOf(`${run}/documents.csv`);
  Deno.writeTextFileSync(`${run}/documents.csv`, documents.replace(/.*\r\n$/, ""));
  await assert.rejects(writeReport(run), { name: "SyntaxError", message: /documents.csv.*47.*48/ });
  Deno.copyFileSync(folder.path("japanese-0.1.0/model.lda"), `${run}/model.lda`);
  await assert.rejects(openRun(run), { name: "SyntaxError", message: /model.lda/ });

  await trainRun(folder.path("english.csv"), { ...QUICK, out: run, force: true });
  assert.deepEqual(namesIn(run).filter((name) => name.startsWith("shares")), [
    "shares-by-investor.csv",
  ]);
});
