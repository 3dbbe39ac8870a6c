// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { runLines } from "../../cli/summary.ts";
import {
  corpusFromTexts,
  editRun,
  exportRun,
  infer,
  inferCsv,
  openModel,
  OptionError,
  train,
  trainRun,
  writeEffects,
  writeReport,
} from "../../mod.ts";
import { csvFile } from "../../report/csv.ts";
import { describeMethods } from "../../report/methods.ts";
import { folderWith } from "../helpers.ts";
import { parseCsv, recordsOf, rowsOf, textOf } from "./helpers.ts";

const THEMES = {
  Power: "battery charger screen phone cable plug",
  "Hot food": "pizza pasta waiter wine dessert soup",
  Rooms: "hotel room bed pool lobby towel",
};
const CODES = Object.keys(THEMES);

/** Cells that are not what the words of their rows say, or not spelled as the others are. */
const ODD = { 0: "Rooms", 1: " hot  FOOD ", 2: "ＲＯＯＭＳ", 3: "Rooms | power|rooms", 4: "-Rare" };

/** Sixty rows, of which the first 30 are coded, and then a coded and a blank one with no word. */
function table(codeOf = (row) => ODD[row] ?? (row < 30 ? CODES[row % 3] : ""), column = "Code") {
  const rows = Array.from({ length: 60 }, (_, row) => {
    const theme = row === 4 ? "lift lift" : THEMES[CODES[row % 3]];
    const words = theme.split(" ").filter((_, at) => (row + at * at) % 5);
    return [
      `r${row}`,
      `The ${words.join(" and ")}`,
      codeOf(row),
      ["North", "South"][row % 2],
      "high",
    ];
  });
  return csvFile([
    ["id", "Review", column, "Shop", "confidence"],
    ...rows,
    ["r60", "it is", codeOf(6), "North", "low"],
    ["r61", "it is", "", "South", "low"],
  ]);
}

function folderOf(files = {}) {
  const folder = folderWith({ "in.csv": table(), ...files });
  const train = (out, more = {}, input = "in.csv") =>
    trainRun(folder.path(input), { codes: "code", workers: 1, out: folder.path(out), ...more });
  return { ...folder, train, rows: (run) => recordsOf(folder.path(`${run}/documents.csv`)) };
}

const joined = async (pieces) => (await Array.fromAsync(pieces)).join("");
const codeIn = ({ topic_name, confidence }) => [topic_name, Number(confidence)];

Deno.test("A hand code stands in every table, and other rows get a confidence", async () => {
  using folder = folderOf({
    "new.csv": "Review,CODE\npizza wine,power\npizza wine,Noise\npizza,\n",
  });
  const notices = [];
  const run = await folder.train("run", { onNotice: (notice) => notices.push(notice) });
  const { model, record, path } = run;
  assert.deepEqual(model.names.toSorted(), ["-Rare", "Hot food", "Power", "Rooms"]);
  assert.equal(notices.filter((notice) => notice.includes('"-Rare"')).length, 1);

  const rows = folder.rows("run");
  const shareOf = (row, code) => Number(row[`topic_${model.names.indexOf(code)}`]);
  assert.deepEqual(Object.keys(rows[0]).slice(-4), [
    "input_confidence",
    "topic_name",
    "text",
    "confidence",
  ]);
  assert.deepEqual(
    [0, 1, 2, 3, 60].map((row) => codeIn(rows[row])),
    ["Rooms", "Hot food", "Rooms", "Rooms", "Power"].map((code) => [code, 1]),
  );
  assert.deepEqual(CODES.map((code) => shareOf(rows[0], code)), [0, 0, 1]);
  assert.deepEqual(CODES.map((code) => shareOf(rows[3], code)), [0.5, 0, 0.5]);
  assert.deepEqual([rows[61].status, rows[61].confidence], ["empty", ""]);
  for (let row = 30; row < 60; row++) {
    const { topic, confidence } = model.infer(rows[row].text);
    assert.deepEqual(codeIn(rows[row]), [CODES[row % 3], confidence]);
    assert.ok(model.names[topic] === CODES[row % 3] && confidence > 0 && confidence < 1);
  }

  const file = textOf(`${path}/documents.csv`);
  const saved = await openModel(path);
  assert.deepEqual(parseCsv(await joined(inferCsv(saved, folder.path("in.csv")))), parseCsv(file));
  const exported = (await Array.fromAsync(exportRun(path, { format: "jsonl" }))).map((line) =>
    JSON.parse(line)
  );
  assert.deepEqual(
    exported.map(({ confidence }) => `${confidence ?? ""}`),
    rows.map((row) => row.confidence),
  );
  assert.equal(Object.keys(exported[0]).at(-1), "confidence");

  for (const excerpts of [true, false]) {
    const csv = await joined(inferCsv(saved, folder.path("new.csv"), { excerpts }));
    assert.deepEqual(parseCsv(csv, true).map((row) => [row.status, ...codeIn(row)]), [
      ["ok", "Power", 1],
      ["new code", "Noise", 1],
      ["ok", "Hot food", saved.infer("pizza").confidence],
    ]);
  }
  const [first] = await Array.fromAsync(infer(saved, folder.path("new.csv")));
  assert.deepEqual([saved.names[first.topic], first.confidence], ["Power", 1]);

  assert.deepEqual(record.warnings, []);
  assert.ok(record.topicSummaries.every(({ verdict }) => verdict === null));
  const kappa = record.codes.kappa.toFixed(2);
  assert.ok(runLines(run)[0].includes(kappa));
  assert.ok(describeMethods(record, model).paragraph.includes(kappa));

  assert.ok(textOf(`${path}/report.html`).includes(runLines(run)[0]));

  // A new name makes `report` write the table again.
  Deno.writeTextFileSync(
    `${path}/topics.csv`,
    textOf(`${path}/topics.csv`).replace("Power", "Plugs"),
  );
  await writeReport(path, { by: "Shop" });
  await writeEffects(path, { by: "Shop" });
  assert.equal(textOf(`${path}/documents.csv`), file.replaceAll(/,Power(?=,(The|it) )/g, ",Plugs"));
  const [renamed] = await Array.fromAsync(infer(await openModel(path), folder.path("new.csv")));
  assert.deepEqual([renamed.topic, renamed.confidence], [first.topic, 1]);
});

Deno.test("A text that is mostly of unknown words gets a lower confidence", async () => {
  using folder = folderOf({
    "in.csv": `${table()}r62,pizza comet orbit nebula quasar pulsar galaxy,,North,low\n`,
  });
  const { model } = await folder.train("run");
  const { text, confidence } = folder.rows("run").at(-1);
  assert.equal(model.infer(text).confidence, Number(confidence));
  assert.ok(confidence < model.infer("pizza").confidence / 2);
});

Deno.test("After an edit, hand codes stand and the table agrees with infer", async () => {
  using folder = folderOf();
  const { model, path } = await folder.train("run");
  const [power, food, rooms] = CODES.map((code) => model.names.indexOf(code));
  for (const [out, edit] of [["a", { merge: [[power, food]] }], ["b", { drop: [power] }]]) {
    const edited = await editRun(path, { ...edit, out: folder.path(out) });
    const rows = folder.rows(out);
    assert.deepEqual([Number(rows[0].topic), rows[0].confidence], [rooms, "1"]);
    assert.equal(rows[6].confidence, edit.drop ? "0" : "1");
    const inferred = await Array.fromAsync(infer(edited.model, folder.path("in.csv")));
    inferred.forEach(({ topic, confidence }, row) => {
      assert.equal(rows[row].topic, `${topic ?? ""}`);
      assert.ok(Math.abs(rows[row].confidence - confidence) < 0.01, `row ${row}`);
    });
    assert.deepEqual(edited.record.codes.perCode.map(({ topic }) => topic), edited.model.topics);
  }
});

Deno.test("A run's own table can be corrected and trained on, even if its codes are in topic", async () => {
  using folder = folderOf({ "in.csv": table(undefined, "topic") });
  const { model } = await folder.train("run", { codes: "topic" });
  const rows = rowsOf(folder.path("run/documents.csv"));
  rows[1 + 40][rows[0].indexOf("input_topic")] = "rooms";
  rows[1 + 41][rows[0].indexOf("topic_name")] = "Power";
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  Deno.writeTextFileSync(folder.path("again.csv"), rows.map((row) => row.join()).join("\n"));
  const again = await folder.train("again", { codes: "topic", onNotice }, "again.csv");
  assert.equal(notices.filter((notice) => notice.includes("topic_name")).length, 1);
  assert.deepEqual(again.model.names.toSorted(), model.names.toSorted());
  assert.deepEqual(codeIn(folder.rows("again")[40]), ["Rooms", 1]);
  assert.ok(folder.rows("again")[41].confidence < 1);
});

Deno.test("Long codes are not taken for the text, and stay in a folder without text", async () => {
  const long = (row) =>
    `What the guest had to say about the ${CODES[row % 3]} that we offer to all`;
  using folder = folderOf({ "in.csv": table((row) => row < 30 ? long(row) : "") });
  await folder.train("bare", { excerpts: false });
  await writeReport((await folder.train("run")).path, { excerpts: false });
  for (const rows of [folder.rows("bare"), folder.rows("run")]) {
    assert.deepEqual([rows[0].Code, rows[0].text, rows[0].confidence], [long(0), undefined, "1"]);
  }
});

Deno.test("Without excerpts, infer leaves out prose that stands where the codes were", async () => {
  using folder = folderOf({
    "new.csv": "Review,Code\npizza,power\npizza,She says that her landlord took the deposit\n",
    "mixed.csv": "Review,Code\npizza,Power | Noise\n",
  });
  const { model } = await folder.train("run");
  const notices = [];
  const options = { excerpts: false, onNotice: (notice) => notices.push(notice) };
  const csv = await joined(inferCsv(model, folder.path("new.csv"), options));
  const rows = await Array.fromAsync(infer(model, folder.path("new.csv"), options));
  assert.ok(!JSON.stringify([csv, rows, notices]).includes("landlord"));
  assert.deepEqual(parseCsv(csv, true).map((row) => [row.status, row.topic_name]), [
    ["ok", "Power"],
    ["new code", ""],
  ]);

  // A dropped code does not hide a new one beside it.
  const edited = model.edit({ drop: [model.names.indexOf("Power")] });
  const [mixed] = await Array.fromAsync(infer(edited, folder.path("mixed.csv")));
  assert.equal(mixed.code, "Noise");
});

Deno.test("Without codes, an input's confidence keeps its name, and nothing adds one", async () => {
  using folder = folderOf();
  const { model } = await folder.train("run", { codes: undefined, topics: 3, iterations: 20 });
  await editRun(folder.path("run"), { drop: [0], out: folder.path("edited") });
  assert.equal(folder.rows("edited")[0].confidence, "high");
  assert.ok(!("confidence" in model.infer("pizza")));
});

Deno.test("Codes that cannot be learned are refused before training", async () => {
  using folder = folderOf({
    "empty.csv": table(() => " | "),
    "single.csv": table((row) => row % 2 ? "Power" : "power"),
    "prose.csv": table((row) => row < 8 ? `We will ring this guest back on day ${row}` : ""),
    "ids.csv": table((row) => `A${row}`),
  });
  const cases = [
    [{ codes: "Theme" }, /"Theme".*"Code"/],
    [{ codes: "Review", text: "Review" }, /"Review".*text/],
    [{ topics: 3 }, /4 codes.*3/],
    [{ seedWords: [{ name: "A", words: ["pizza"] }] }, /seedWords/],
    [{}, /empty/, "empty.csv"],
    [{}, /only code/, "single.csv"],
    [{}, /prose/, "prose.csv"],
    [{}, /ids/, "ids.csv"],
  ];
  for (const [options, cause, input] of cases) {
    const onProgress = () => assert.fail("Training began");
    await assert.rejects(folder.train("run", { ...options, onProgress }, input), (error) => {
      assert.match(error.message, cause);
      return error instanceof OptionError;
    });
  }
});

Deno.test("A column that is mostly NA is refused, as those rows may be uncoded", async () => {
  const rows = (others) =>
    Array.from({ length: 30 }, (_, row) => ({
      text: ["tide harbor sail", "oven flour yeast"][row % 2],
      code: row < 8 ? ["sea", "bread"][row % 2] : others(row),
    }));
  const learn = async (others) => {
    const corpus = await corpusFromTexts(rows(others), { text: "text" });
    return (await train(corpus, { codes: "code" })).model.names.toSorted();
  };
  await assert.rejects(learn(() => "NA"), { name: "OptionError", message: /"NA"/ });
  assert.deepEqual(await learn((row) => row < 12 ? "NA" : ""), ["NA", "bread", "sea"]);
});
