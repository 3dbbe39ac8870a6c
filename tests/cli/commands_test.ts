// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { COMMANDS } from "../../cli/commands.ts";
import {
  folderWith,
  linesFile,
  POLYA,
  polya,
  run,
  separateTopics,
  sizeOf,
  until,
  zipfDocuments,
} from "../helpers.ts";

const TEXT = linesFile(separateTopics(3, 90));

Deno.test("A mistake gets a short message and the right status, and leaves no folder", async () => {
  const wide = Array.from({ length: 200_000 }, (_, word) => `w${word}`).join(" ");
  using folder = folderWith({
    "a.txt": TEXT,
    "empty.txt": "",
    "wide.txt": wide,
    "d.csv": "text,when\ntide sail,01/02/2024\nsail mast,03/04/2024",
  });
  const cases = [
    ["trian", 2, /"trian"/],
    ["train a.txt --topix 3", 2, /"--topix"/],
    ["train a.txt --no-force", 2, /--no-force/],
    ["train a.txt -k", 2, / -k /],
    ["train a.txt -k --seed 1", 2, / -k /],
    ["train a.txt -k ten", 2, /-k .*"ten"/],
    ["train a.txt -k 0", 2, /--topics.* 0/],
    ["train a.txt --algorithm em", 2, /--algorithm.*cvb0/],
    ["train a.txt --by Age", 2, /"Age"/],
    ["train d.csv --time when", 2, /--date-order/],
    ["select a.txt -k 2,0", 2, /--topics.*2,0/],
    ["train a.txt --excerpts some", 2, /--excerpts.*"some".*all/],
    ["infer run", 2, /infer RUN INPUT/],
    ["train missing.txt", 1, /"missing.txt"/],
    ["train empty.txt", 1, /no documents/],
    ["train a.txt --min-df 1000", 1, /--min-df/],
    ["train wide.txt --format tokens -k 10000", 1, /GiB/],
    ["topics a.txt", 1, /"a.txt"/],
    ["topics .", 1, /model.lda/],
    ["train --resume nowhere", 1, /"nowhere"/],
  ];
  for (const [line, status, message] of cases) {
    const { stdout, stderr } = await polya(folder, `${line}`.replace(/^(\w+)/, "$1 -q"), {
      status,
    });
    assert.match(stderr, message);
    assert.deepEqual([stdout, stderr.trim().split("\n").length], ["", 1], line);
  }
  assert.ok(!existsSync(folder.path("lda-run")));
});

Deno.test("Help and the version need no permission", async () => {
  const bare = async (...args) => {
    const { code, stdout, stderr } = await run([Deno.execPath(), "run", POLYA.at(-1), ...args]);
    assert.equal(code, 0, stderr);
    return stdout;
  };
  assert.match(await bare("--version"), /^\d+\.\d+\.\d+\n$/);
  assert.match(await bare("--help"), /^ {2}train /m);
  assert.match(await bare("help", "diff"), /Usage: polya diff /);
  // One process will do for the rest, as what could need a permission is loading a command.
  using folder = folderWith({
    "all.ts": `
      import { main } from "${import.meta.resolve("../../cli/main.ts")}";
      for (const name of Deno.args) await main([name, "--help"]);`,
  });
  const names = Object.keys(COMMANDS);
  const { stdout, stderr } = await run([Deno.execPath(), "run", folder.path("all.ts"), ...names]);
  assert.deepEqual(stdout.match(/(?<=^Usage: polya )\w+/gm), names, stderr);
});

Deno.test("Every printed perplexity says which kind it is, and which way is better", async () => {
  using folder = folderWith({ "a.txt": TEXT });
  const outputs = [];
  for (
    const line of [
      "train a.txt -k 3 --held-out 0.2",
      "evaluate lda-run a.txt",
      "compare a.txt -k 3 -i 9",
      "select a.txt -k 2,3 -i 20",
    ]
  ) {
    const { stdout, stderr } = await polya(folder, line);
    assert.match(stdout, /lower is better/i);
    outputs.push(stdout, stderr);
  }
  assert.doesNotMatch(outputs.join(), /(?<!training |held-out |lowest )perplexity/i);
  assert.ok(
    existsSync(folder.path("lda-run-2/perplexity.svg")) &&
      existsSync(folder.path("lda-run-3/report.html")),
  );
  assert.equal(
    JSON.parse((await polya(folder, "select a.txt -k 2,3,6 --workers 1 --json")).stdout)
      .recommended,
    3,
  );
});

const filesOf = (folder, run) =>
  ["model.lda", "documents.csv"].map((file) => Deno.readFileSync(folder.path(`${run}/${file}`)));
let whole;

for (const [signal, code] of [["SIGINT", 130], ["SIGKILL", 137]]) {
  Deno.test(`After ${signal}, --resume ends with the unbroken run's files`, async () => {
    const text = linesFile(zipfDocuments(1000, 100));
    using folder = folderWith({ "in/a.txt": text });
    const line = "train in/a.txt --format tokens -k 8 -i 300 --rounds 4 --workers 1 -q";
    if (!whole) {
      await polya(folder, `${line} --out whole`);
      whole = filesOf(folder, "whole");
    }
    const args = [...POLYA.slice(1), ...`${line} --out broken --checkpoint-every 0`.split(" ")];
    const child = new Deno.Command(POLYA[0], { args, cwd: folder.root, stdout: "null" }).spawn();
    await until(() => sizeOf(folder.path("broken/unfinished-run.state")) > 50_000);
    child.kill(signal);
    assert.equal((await child.status).code, code);
    assert.match((await polya(folder, "topics broken", { status: 1 })).stderr, /--resume/);

    Deno.writeTextFileSync(folder.path("in/a.txt"), `${text}w1\n`);
    assert.match(
      (await polya(folder, "train --resume broken", { status: 1 })).stderr,
      /changed/,
    );
    Deno.writeTextFileSync(folder.path("in/a.txt"), text);
    await polya(folder, "train --resume broken -k 3", { status: 2 });
    await polya(folder, "train --resume ../broken --workers 3", { cwd: folder.path("in") });
    assert.deepEqual(filesOf(folder, "broken"), whole);
    assert.ok(!existsSync(folder.path("broken/unfinished-run.state")));
    assert.match((await polya(folder, "train --resume broken")).stderr, /already finished/);
  });
}
