// @ts-nocheck: tests go without type annotations
// What must never be lost, and which files belong together.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { writeAtomically } from "../../internal/files.ts";
import {
  compareRun,
  editRun,
  exportRun,
  openRun,
  OptionError,
  resumeRun,
  selectRun,
  trainRun,
  writeEffects,
  writeReport,
} from "../../mod.ts";
import { lacks } from "../cli/ranks.ts";
import { folderWith, POLYA, run } from "../helpers.ts";
import { folderWithRun, namesIn, QUICK, rowsOf, snapshot, table, textOf } from "./helpers.ts";

const SELECT = { topics: [2, 3], seeds: 2, iterations: 5, workers: 1 };

Deno.test("force replaces the files that a run wrote, and no others", async () => {
  using folder = await folderWithRun({ by: "Shop" });
  for (const name of ["notes.txt", "shares-by-investor.csv", "perplexity.svg"]) {
    Deno.writeTextFileSync(folder.path(`run/${name}`), "mine");
  }
  await assert.rejects(folder.train("run"), OptionError);
  await folder.train("run", { force: true, excerpts: false });
  assert.deepEqual(namesIn(folder.path("run")), [
    ...["documents.csv", "model.lda", "notes.txt", "perplexity.svg", "report.html"],
    ...["run-manifest.json", "run.json", "shares-by-investor.csv", "topics.csv"],
  ]);
});

Deno.test("A user's file with one of our names is never replaced", async () => {
  using folder = await folderWithRun({}, { "own/topics.csv": "mine" });
  for (const name of ["shares-by-Shop.csv", "effects-by-Shop.csv"]) {
    Deno.writeTextFileSync(folder.path(`run/${name}`), "mine");
  }
  const before = snapshot(folder.path("run"));
  const onProgress = () => assert.fail("Training began");
  for (
    const call of [
      () => folder.train("own", { force: true, onProgress }),
      () => folder.train("run", { force: true, by: "Shop", onProgress }),
      () => writeReport(folder.path("run"), { by: "Shop" }),
      () => writeEffects(folder.path("run"), { by: "Shop" }),
    ]
  ) await assert.rejects(call, { name: "OptionError", message: /"[\w-]+.csv"/ });
  assert.deepEqual(snapshot(folder.path("run")), before);
  assert.deepEqual(namesIn(folder.path("own")), ["topics.csv"]);
});

Deno.test("An input is never overwritten, however it arrives", async () => {
  using folder = await folderWithRun({}, { "f/documents.csv": table() });
  const run = folder.path("run");
  const force = true;
  const before = snapshot(run);
  Deno.symlinkSync(`${run}/documents.csv`, folder.path("link.csv"));
  for (
    const call of [
      () => folder.train("f", { force, format: "csv" }, "f"),
      () => folder.train("run", { force }, "run/documents.csv"),
      () => folder.train("run", { force }, "link.csv"),
      () => folder.train("run", { force, names: `${run}/topics.csv` }),
      () => folder.train("run", { force, from: run }),
      () => folder.train("run", { force, from: `${run}/model.lda` }),
      () => editRun(run, { force, drop: [0], out: run }),
    ]
  ) await assert.rejects(call, { name: "OptionError", message: /input/ });
  assert.deepEqual(snapshot(run), before);
  assert.equal(textOf(folder.path("f/documents.csv")), table());
});

Deno.test("select and compare leave a model alone, and replace each other", async () => {
  using folder = await folderWithRun();
  const input = folder.path("in.csv");
  const into = (out) => ({ out: folder.path(out), force: true });
  const before = snapshot(folder.path("run"));
  await assert.rejects(selectRun(input, { ...SELECT, ...into("run") }), OptionError);
  await assert.rejects(compareRun(input, { ...QUICK, ...into("run") }), OptionError);
  assert.deepEqual(snapshot(folder.path("run")), before);

  await compareRun(input, { ...QUICK, iterations: 3, ...into("series") });
  await selectRun(input, { ...SELECT, ...into("series") });
  assert.deepEqual(namesIn(folder.path("series")), [
    "report.html",
    "run-manifest.json",
    "run.json",
  ]);
  await assert.rejects(writeReport(folder.path("series")), /run.json.*select/);
});

Deno.test("A folder has one writer at a time", async () => {
  using folder = await folderWithRun();
  const rivals = [];
  const busy = /(run|new)".*process/;
  const rival = (call) => rivals.push(assert.rejects(call, busy));
  await folder.train("new", {
    onRead() {
      rival(folder.train("new"));
      rival(resumeRun(folder.path("new")));
    },
  });
  await folder.train("run", { force: true, onRead: () => rival(writeReport(folder.path("run"))) });
  assert.equal((await Promise.all(rivals)).length, 3);
  assert.equal((await openRun(folder.path("new"))).record.documents, 60);
});

Deno.test("A file that is cut short, changed or another run's is refused by name", async () => {
  using folder = await folderWithRun();
  await folder.train("other", { alpha: 2, seed: 5 });
  const run = folder.path("run");
  const lines = textOf(`${run}/documents.csv`).split(/(?<=\n)/);
  const others = (file) => [file, Deno.readFileSync(folder.path(`other/${file}`))];
  const documents = (text) => ["documents.csv", new TextEncoder().encode(text)];
  const record = (text) => ["run.json", new TextEncoder().encode(text)];
  for (
    const [file, bytes] of [
      documents(lines.slice(0, 30).join("")),
      documents(lines.join("").slice(0, -9)),
      documents([lines[0], ...lines.slice(1).reverse()].join("")),
      documents(""),
      ...["documents.csv", "model.lda", "excerpts.json"].map(others),
      ...["{}", "null", "[1", ""].map(record),
    ]
  ) {
    const whole = Deno.readFileSync(`${run}/${file}`);
    Deno.writeFileSync(`${run}/${file}`, bytes);
    const before = snapshot(run);
    const named = new RegExp(`${file}"`);
    await assert.rejects(writeReport(run), named);
    await assert.rejects(editRun(run, { drop: [0], out: folder.path("edited") }), named);
    if (file !== "excerpts.json") await assert.rejects(exportRun(run).next(), named);
    assert.deepEqual(snapshot(run), before);
    assert.ok(!existsSync(folder.path("edited")));
    Deno.writeFileSync(`${run}/${file}`, whole);
  }
});

Deno.test("Files that an editor or a spreadsheet has saved again still open", async () => {
  using folder = await folderWithRun();
  const run = folder.path("run");
  Deno.writeTextFileSync(`${run}/run.json`, `\ufeff${textOf(`${run}/run.json`)}`);
  const resaved = rowsOf(`${run}/documents.csv`).map((cells, row) => [
    ...cells.map((cell) => /^0\.\d+$/.test(cell) ? Number(cell).toExponential() : cell),
    row === 0 ? "Code" : `c${row % 2}`,
  ]);
  Deno.writeTextFileSync(`${run}/documents.csv`, `${resaved.join("\n")}\n`);
  await writeReport(run, { by: "Code" });
  assert.equal(rowsOf(`${run}/shares-by-Code.csv`).length, 1 + 2 * 3);
});

Deno.test("Groups, periods and effects stay until they are changed", async () => {
  using folder = await folderWithRun({ by: "Shop" }, { "n.csv": "topic,name\n0,Sea" });
  const run = folder.path("run");
  const shown = async (options) => {
    const page = textOf(await writeReport(run, options));
    const columns = page.matchAll(/"(?:column|by)":"(\w+)"/g).map(([, column]) => column);
    return [...new Set(columns)].sort();
  };
  assert.deepEqual(await shown({ time: "Date", period: "decade" }), ["Date", "Shop"]);
  assert.equal(rowsOf(`${run}/shares-over-Date.csv`)[0][0], "decade");
  assert.deepEqual(await shown({ by: "Kind" }), ["Date", "Kind"]);
  await writeEffects(run, { by: "Shop" });
  assert.deepEqual(await shown({ names: folder.path("n.csv") }), ["Date", "Kind", "Shop"]);
  assert.deepEqual(rowsOf(`${run}/effects-by-Shop.csv`)[1].slice(0, 4), [
    "0",
    "Sea",
    "South",
    "North",
  ]);
  assert.deepEqual(await shown({ by: false, time: false }), ["Shop"]);
});

Deno.test("A failure to write names its path and a remedy, before the work", async () => {
  using folder = folderWith({ "in.csv": table() });
  const onRead = () => assert.fail("Reading began");
  const options = { out: folder.path("in.csv/run"), onRead };
  for (const job of [trainRun, selectRun, compareRun]) {
    await assert.rejects(
      job(folder.path("in.csv"), options),
      /in.csv\/run"/,
    );
  }
  if (!existsSync("/dev/full")) return;
  // Writing to this device fails as it does on a full disk.
  Deno.symlinkSync("/dev/full", folder.path("model.lda.unfinished"));
  await assert.rejects(
    writeAtomically(folder.path("model.lda"), "model"),
    /model.lda.*No space/,
  );
});

// Root may write anywhere, unless it gives up that capability.
const AS_USER = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];

Deno.test("A read-only folder is refused before the work, and can still be read", {
  ignore: AS_USER.length > 0 && await lacks("setpriv", "of a read-only folder"),
}, async () => {
  using folder = await folderWithRun();
  const before = snapshot(folder.path("run"));
  const polya = (line) => run([...AS_USER, ...POLYA, ...line.split(" ")], { cwd: folder.root });
  Deno.chmodSync(folder.path("run"), 0o555);
  try {
    const writers = ["train in.csv --out run --force", "train in.csv --out run/new", "report run"];
    for (const line of writers) {
      const { code, stderr } = await polya(line);
      assert.equal(code, 1, line);
      assert.match(stderr, /^error: Cannot write to "run(\/new)?" \(Permission denied\): .*\n$/);
    }
    for (const line of ["topics run", "export run", "edit run --drop 0 --out edited"]) {
      const { code, stderr } = await polya(line);
      assert.equal(code, 0, stderr);
    }
  } finally {
    Deno.chmodSync(folder.path("run"), 0o755);
  }
  assert.deepEqual(snapshot(folder.path("run")), before);
});

Deno.test("A run that fails before it has anything to keep leaves no folder", async () => {
  using folder = await folderWithRun();
  const before = snapshot(folder.path("run"));
  for (const wrong of [{ by: "Age" }, { minDf: 1000 }, { memoryLimit: 1 }]) {
    await assert.rejects(folder.train("new", wrong));
    await assert.rejects(folder.train("run", { ...wrong, force: true }));
  }
  assert.deepEqual(namesIn(folder.root), ["in.csv", "run"]);
  assert.deepEqual(snapshot(folder.path("run")), before);
});

Deno.test("Every function refuses an option that it does not have", async () => {
  for (
    const job of [
      trainRun,
      resumeRun,
      selectRun,
      compareRun,
      openRun,
      writeReport,
      writeEffects,
      editRun,
    ]
  ) {
    await assert.rejects(job("nowhere", { topix: 3 }), { name: "OptionError", message: /topix/ });
  }
  await assert.rejects(trainRun("nowhere", { minDf: 0 }), {
    name: "OptionError",
    message: /minDf/,
  });
});

Deno.test("Tables of two reports differ in more than their letter case", async () => {
  using folder = await folderWithRun({ by: "Shop" }, { "in.csv": table().replace("Kind", "shop") });
  const { path } = folder.run;
  await writeReport(path, { by: "shop" });
  const names = namesIn(path);
  assert.equal(new Set(names.map((name) => name.toLowerCase())).size, names.length);
  assert.equal(names.filter((name) => name.startsWith("shares-")).length, 2);
  await writeEffects(path, { by: "shop" });
  await writeReport(path, { by: ["shop", "Shop"] });
  assert.deepEqual(namesIn(path), names);
  assert.match(textOf(`${path}/effects-by-Shop.csv`), /South/);
});

Deno.test("A label sets the direction of nothing else in the page", async () => {
  const files = { "in.csv": table().replaceAll("North", "\u202eNorth") };
  using folder = await folderWithRun({ by: "Shop" }, files);
  assert.ok(textOf(folder.path("run/documents.csv")).includes("\u202e"));
  assert.ok(!textOf(folder.path("run/report.html")).includes("\u202e"));
});
