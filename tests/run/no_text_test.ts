// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import * as polya from "../../mod.ts";
import { corpusWithoutText } from "../../run/no_text.ts";
import { TextColumnFinder } from "../../run/text_columns.ts";
import { onRanks } from "../analysis/ranks.ts";
import { folderWith, ROOT, separateTopics } from "../helpers.ts";
import { namesIn, parseCsv, QUICK, recordsOf, snapshot, textOf } from "./helpers.ts";

const { editRun, infer, inferCsv, openRun, trainRun, writeEffects, writeReport } = polya;
const FOOTER = "Privileged memo: auditors suspect chairman Voss diverted pension money " +
  "toward offshore yacht purchases last winter";
const REMARKS = ["my neighbour hides a second passport upstairs", "we owe the landlord for a year"];
const SECRETS = [
  /auditors\W{1,4}suspects?\W{1,4}chairman/i,
  /offshore\W{1,4}yacht\W{1,4}purchase/i,
  /second passport|the landlord|Person No/,
];

/** Answers with a footer, a second open answer, a name, and columns that describe them. */
function survey() {
  const rows = separateTopics(3, 60, 30).map((tokens, row) => [
    `d${row}`,
    `${tokens.join(" ").replace(/\d/g, (digit) => "bcdfghjklm"[digit])}. ${row % 2 ? FOOTER : ""}`,
    REMARKS[row % 2],
    `Person No${row}`,
    row % 3 ? "North" : "South",
    `March ${row % 28 + 1} ${2020 + row % 3}`,
    row / 7,
  ]);
  return `id,text,Remark,Who,Shop,Date,Score\n${rows.join("\n")}\n`;
}

function surveyFolder() {
  const folder = folderWith({ "in.csv": survey() });
  const options = { ...QUICK, text: "text", language: "en", phrases: false };
  const train = (out, more) =>
    trainRun(folder.path("in.csv"), { ...options, out: folder.path(out), ...more });
  return { ...folder, options, train };
}

function filesWith(path, secrets = SECRETS) {
  return Object.entries(snapshot(path))
    .filter(([, bytes]) => secrets.some((secret) => secret.test(new TextDecoder().decode(bytes))))
    .map(([name]) => name);
}

Deno.test("No file of a run without excerpts holds text, nor of a run made from it", async () => {
  using folder = surveyFolder();
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  const run = await folder.train("run", { excerpts: false, by: "shop", time: "Date", onNotice });
  assert.deepEqual(run.columns, ["Shop", "Date", "Score"]);
  assert.deepEqual(run.record.columnsLeftOut, ["Remark", "Who"]);
  assert.ok(notices.some((notice) => notice.includes('"Remark", "Who"')));
  await editRun(run.path, { merge: [[0, 1]], out: folder.path("edited") });
  await folder.train("next", { from: run.path });
  const stop = new AbortController();
  const stopping = { signal: stop.signal, onProgress: () => stop.abort(), checkpointEvery: 0.001 };
  await assert.rejects(folder.train("stopped", { excerpts: false, ...stopping }));
  assert.deepEqual(filesWith(folder.path("stopped")), []);
  await polya.resumeRun(folder.path("stopped"));
  const input = folder.path("in.csv");
  const series = (out, more) => ({ ...folder.options, out: folder.path(out), ...more });
  await polya.selectRun(input, series("sizes", { topics: [2], seeds: 2 }));
  await polya.compareRun(input, series("compared"));
  for (const name of ["run", "edited", "next", "stopped", "sizes", "compared"]) {
    assert.deepEqual(filesWith(folder.path(name)), [], name);
  }

  const csv = (await Array.fromAsync(inferCsv(run.model, input, { excerpts: false }))).join("");
  assert.deepEqual(parseCsv(csv, true), recordsOf(folder.path("run/documents.csv")));
  const [row] = await Array.fromAsync(infer(run.model, input, { excerpts: false }));
  assert.deepEqual([...row.columns.keys()], run.columns);
  await assert.rejects(folder.train("bad", { excerpts: false, by: "remark" }), polya.OptionError);
});

Deno.test("A later report removes text from groups, effects and tables no longer shown", async () => {
  using folder = surveyFolder();
  for (const by of [["Remark", "Shop"], ["Shop"]]) {
    const { path } = await folder.train("run", { by: "Remark", force: true });
    await writeEffects(path, { by: "Remark", cluster: "none" });
    await writeEffects(path, { by: "Shop", cluster: "none" });
    await writeReport(path, { by });
    assert.ok(["run.json", "shares-by-Remark.csv"].every((file) => filesWith(path).includes(file)));
    await writeReport(path, { excerpts: false });
    assert.deepEqual(filesWith(path), []);
    assert.deepEqual(namesIn(path).filter((name) => name.includes("-by-")), [
      "effects-by-Shop.csv",
      "shares-by-Shop.csv",
      "words-by-Shop.csv",
    ]);
    await writeReport(path, { time: "Date" });
  }
});

Deno.test("Released folders lose their text, and open wherever that is cut short", async () => {
  using folder = folderWith({});
  cpSync(`${ROOT}tests/fixtures/runs`, folder.root, { recursive: true });
  const german = folder.path("german-0.2.0");
  const old = Deno.readFileSync(`${german}/model.lda`);
  const footer = [/vertraulich\w*\W{1,4}nachricht/i];
  assert.ok(filesWith(german, footer).includes("model.lda"));
  await writeReport(german, { excerpts: false });
  assert.deepEqual(filesWith(german, footer), []);
  await openRun(german);
  // A kill after the record was written leaves the old model.
  Deno.writeFileSync(`${german}/model.lda`, old);
  await writeReport(german, { excerpts: false });
  assert.deepEqual(filesWith(german, footer), []);

  const english = folder.path("english-0.1.0");
  const before = textOf(`${english}/documents.csv`);
  await writeReport(english, { excerpts: false });
  assert.deepEqual(filesWith(english, [/waiter forgot/]), []);
  assert.deepEqual(
    recordsOf(`${english}/documents.csv`),
    parseCsv(before, true).map((row) => ({ ...row, topic_name: "" })),
  );
  await openRun(english);
});

Deno.test("Only numbers, dates and labels that repeat are kept", () => {
  const isKept = (values, named) => {
    const finder = new TextColumnFinder(["A"]);
    for (const value of values) finder.add({ id: "1", values: [value] });
    return finder.finish(named).columns.length === 1;
  };
  const twice = (...values) => [...values, ...values];
  const kept = [
    ["1.5", "-2e3", "", "NA", "40%"],
    ["23 April 2020", "2020-04-24T10:00:00Z", "2020年4月25日(土)"],
    twice("Less than once a month", "United Kingdom of Great Britain and Northern Ireland"),
    [...twice("Peru"), "Trinidad and Tobago"],
    twice("どちらともいえない", "やや満足"),
  ];
  const dropped = [
    ["ann@example.org", "bo@example.org"],
    [...twice("no", "none", "no"), "my boss steals"],
    twice("I SLEEP IN MY CAR NOW"),
    twice("隣の部屋の人が毎晩うるさくて眠れません"),
  ];
  for (const values of kept) assert.ok(isKept(values), values.join());
  for (const values of dropped) assert.ok(!isKept(values), values.join());
  assert.ok(isKept(["North", "South", "Prefer not to say"], ["a"]));

  const finder = new TextColumnFinder([]);
  const row = { id: "my boss shouts", values: [] };
  finder.add(row);
  assert.equal(finder.finish().apply(row, 6).id, "7");
});

Deno.test("Ranks leave out the same columns as one process", async () => {
  const records = ["a", "a", "b", "b"]
    .map((kind, row) => ({ text: "tide", kind, remark: row === 3 ? REMARKS[0] : "" }));
  const corpus = await polya.corpusFromTexts(records, { text: "text" });
  assert.deepEqual(
    await onRanks(corpus, 2, (own) => corpusWithoutText(own, {}).leftOut),
    [["remark"], ["remark"]],
  );
});

Deno.test("An answer is no label for being copied to each sentence of its row", async () => {
  const rows = separateTopics(2, 20, 4).map((tokens, row) =>
    `Tide ${tokens.join(" ")}. Sail on. Sail home.,Person No${row},${row % 2 ? "North" : "South"}`
  );
  using folder = folderWith({ "in.csv": `text,Who,Shop\n${rows.join("\n")}\n` });
  const input = folder.path("in.csv");
  const options = { ...QUICK, text: "text", language: "en", sentences: true };
  const run = await trainRun(input, { ...options, excerpts: false, out: folder.path("a") });
  assert.deepEqual(run.columns, ["Shop", "sentence"]);
  const [row] = await Array.fromAsync(infer(run.model, input, { excerpts: false }));
  assert.deepEqual([...row.columns.keys()], run.columns);
  const { path } = await trainRun(input, { ...options, out: folder.path("b") });
  await writeReport(path, { excerpts: false });
  assert.deepEqual(filesWith(path), []);
});

Deno.test("An effect goes with the column that chose its documents", async () => {
  using folder = surveyFolder();
  const { path } = await folder.train("run");
  await writeEffects(path, { by: "Shop", where: [`Remark=${REMARKS[0]}`], cluster: "none" });
  await writeReport(path, { excerpts: false });
  assert.deepEqual(filesWith(path), []);
  await editRun(path, { merge: [[0, 1]], out: folder.path("edited") });
});

Deno.test("A page names an unread file without its folders, and not at all without excerpts", async () => {
  const texts = separateTopics(3, 24, 30)
    .map((tokens, at) => [`Voss/202${at % 2}/${at}.txt`, tokens.join(" ")]);
  using folder = folderWith({ ...Object.fromEntries(texts), "Voss/2020/bad.pdf": "%PDF-1.4" });
  const input = ["2020", "2021"].map((year) => folder.path(`Voss/${year}`));
  const { path } = await trainRun(input, { ...QUICK, language: "en", out: folder.path("run") });
  assert.ok(filesWith(path, [/bad\.pdf/]).includes("report.html"));
  assert.ok(!filesWith(path, [/Voss/]).includes("report.html"));
  await writeReport(path, { excerpts: false });
  assert.ok(!filesWith(path, [/Voss|bad\.pdf/]).includes("report.html"));
});

Deno.test("A report that is stopped at any file can be asked for again", async () => {
  using folder = surveyFolder();
  const { path } = await folder.train("run");
  await writeEffects(path, { by: "Shop", where: [`Remark=${REMARKS[0]}`], cluster: "none" });
  const { rename } = Deno;
  for (const excerpts of [false, "all"]) {
    let isDone = false;
    for (let allowed = 0; !isDone; allowed++) {
      const copy = folder.path(`${excerpts}${allowed}`);
      cpSync(path, copy, { recursive: true });
      const kill = new Error("killed");
      let left = allowed;
      Deno.rename = (...paths) => left-- > 0 ? rename(...paths) : Promise.reject(kill);
      await writeReport(copy, { excerpts }).catch((error) => assert.equal(error, kill))
        .finally(() => Object.assign(Deno, { rename }));
      isDone = left >= 0;
      await writeReport(copy, { excerpts });
      assert.equal(filesWith(copy).length > 0, !!excerpts);
    }
  }
});
