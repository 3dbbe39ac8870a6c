// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { assertNear, folderWith, linesFile, polya, separateTopics, sum } from "../helpers.ts";
import { namesIn, rowsOf } from "../run/helpers.ts";

const FIVE =
  "id,text,Topic\n007,apple pear apple,x\nb,tide sail,y\nc,the and of 123,z\nd,,w\ne,pear plum,-5\n";

Deno.test("train gives every row back, and infer gives the same rows", async () => {
  using folder = folderWith({ "five.csv": FIVE });
  const { stdout } = await polya(folder, "train five.csv -k=100 --seed -1 --json");
  assert.deepEqual(namesIn(folder.path("lda-run")), [
    "documents.csv",
    "excerpts.json",
    "model.lda",
    "report.html",
    "run-manifest.json",
    "run.json",
    "tokens.bin",
    "topics.csv",
  ]);
  assert.equal(Deno.readTextFileSync(folder.path("lda-run/run.json")), stdout);
  const record = JSON.parse(stdout);
  assert.deepEqual([record.documents, record.vocabulary, record.tokens, record.alpha.length], [
    5,
    5,
    7,
    100,
  ]);

  const [header, ...rows] = await rowsOf(folder.path("lda-run/documents.csv"));
  assert.deepEqual([...header.slice(0, 5), ...header.slice(-3)], [
    "id",
    "status",
    "tokens",
    "topic",
    "topic_0",
    "input_Topic",
    "topic_name",
    "text",
  ]);
  assert.deepEqual(rows.map((row) => [...row.slice(0, 3), row.at(-3)].join()), [
    "007,ok,3,x",
    "b,ok,2,y",
    "c,empty,0,z",
    "d,empty,0,w",
    "e,ok,2,-5",
  ]);
  for (const row of rows) {
    if (row[1] === "ok") assertNear(sum(row.slice(4, -3).map(Number)), 1, 1e-9);
    else assert.equal(row.slice(3, -3).join(""), "");
  }
  const examples = JSON.parse(Deno.readTextFileSync(folder.path("lda-run/excerpts.json"))).flat();
  assert.ok(examples.length > 0 && examples.every(({ id }) => id !== "c" && id !== "d"));

  const inferred = await polya(folder, "infer lda-run/model.lda five.csv");
  assert.deepEqual(
    new TextEncoder().encode(inferred.stdout),
    Deno.readFileSync(folder.path("lda-run/documents.csv")),
  );
  assert.ok(inferred.stdout.startsWith("\ufeff"));
  assert.equal(
    JSON.parse((await polya(folder, "infer lda-run five.csv --json")).stdout).documents[2].status,
    "empty",
  );

  const exported = JSON.parse((await polya(folder, "export lda-run --format ldavis")).stdout);
  assert.deepEqual([exported.doc_lengths, exported.term_frequency], [[3, 2, 2], [2, 2, 1, 1, 1]]);
  for (const row of [...exported.topic_term_dists, ...exported.doc_topic_dists]) {
    assertNear(sum(row), 1, 1e-6);
  }
});

Deno.test("tokens, stdin and gzip all give the same model, and run.json repeats it", async () => {
  const text = linesFile(separateTopics(3, 200).map((tokens) => ["The", ...tokens]));
  using folder = folderWith({ "raw.txt": text, "raw.txt.gz": gzipSync(text) });
  const { stdout: tokens } = await polya(folder, "tokens raw.txt");
  assert.equal(tokens, text.replaceAll("The ", ""));
  const { settings } = JSON.parse((await polya(folder, "train raw.txt.gz -k 3 --json")).stdout);
  const flags = Object.entries(settings).filter(([name]) => name !== "input").flatMap(
    ([name, value]) => {
      const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      return typeof value === "boolean"
        ? [`--${value ? "" : "no-"}${flag}`]
        : [`--${flag}`, String(value)];
    },
  );
  await polya(folder, ["train", "-", ...flags], { input: text });
  await polya(folder, "train - --format tokens -k 3", { input: tokens });
  const [first, second, third] = ["lda-run", "lda-run-2", "lda-run-3"].map((run) =>
    Deno.readFileSync(folder.path(`${run}/topics.csv`))
  );
  assert.deepEqual([second, third], [first, first]);
});

Deno.test("report adds names, groups and times with no input, and keeps other columns out", async () => {
  const rows = separateTopics(2, 40).map((tokens, index) =>
    `${tokens.join(" ")},=g${index % 2},${2000 + index % 4}-03-15,secret${index}`
  );
  using folder = folderWith({
    "in.csv": `text,Group,Date,Private\n${rows.join("\n")}`,
    "names.csv": "topic;name\n1;=Sea\n",
  });
  await polya(folder, ["train", folder.path("in.csv"), "-k", "2", "--out", "run"]);
  Deno.removeSync(folder.path("in.csv"));
  await polya(folder, "report run --by group --time DATE --names names.csv");
  const documents = (await rowsOf(folder.path("run/documents.csv"))).filter((row) =>
    row[6] === "'=g1"
  );
  const group = (await rowsOf(folder.path("run/shares-by-Group.csv"))).at(-1);
  assert.deepEqual(group.slice(0, 4), ["'=g1", "20", "1", "'=Sea"]);
  assertNear(Number(group[4]), sum(documents.map((row) => Number(row[5]))) / 20, 1e-6);
  assert.equal((await rowsOf(folder.path("run/shares-over-Date.csv"))).length, 1 + 4 * 2);
  assert.match((await polya(folder, "topics run")).stdout, /\[=Sea\] t\dw/);

  const page = () => Deno.readTextFileSync(folder.path("run/report.html"));
  const excerpt = JSON.parse(Deno.readTextFileSync(folder.path("run/excerpts.json")))[0][0].text;
  assert.ok(
    page().includes(excerpt) && !page().includes("secret") && !page().includes(folder.root),
  );
  await polya(folder, "report run --no-excerpts");
  assert.ok(
    !page().includes(excerpt) && page().includes("=Sea") &&
      !Deno.readTextFileSync(folder.path("run/documents.csv")).includes(excerpt) &&
      !existsSync(folder.path("run/excerpts.json")),
  );
});

Deno.test("Users' text stays text in the terminal and the spreadsheet", async () => {
  const escape = "\x1b[31mred\x9b2J";
  using folder = folderWith({
    "in.jsonl": JSON.stringify({ id: "=1+1", text: "tide", [`@${escape}`]: "+cmd" }),
    "words.txt": `=1+1 ${escape}\n`,
  });
  const outputs = [
    await polya(folder, "train words.txt --format tokens -k 1 --out a"),
    await polya(folder, "topics a --json"),
    await polya(folder, "train in.jsonl --text text -k 1 --out b"),
    await polya(folder, "report b --by nothing", { status: 2 }),
  ];
  for (const { stdout, stderr } of outputs) {
    assert.ok(![..."\x1b\x9b"].some((control) => (stdout + stderr).includes(control)));
  }
  assert.ok(JSON.parse(outputs[1].stdout).topics[0].words.includes(escape));
  for (const file of ["a/topics.csv", "b/documents.csv"]) {
    assert.ok((await rowsOf(folder.path(file))).flat().every((cell) => !/^[=+@]/.test(cell)));
  }
});

Deno.test("100,000 three-word documents and 100 topics go through every export", async () => {
  using folder = folderWith({ "short.txt": linesFile(separateTopics(20, 100_000, 3)) });
  await polya(folder, "train short.txt --format tokens -k 100 -i 4 --out run");
  const { doc_lengths, doc_topic_dists } = JSON.parse((await polya(folder, "export run")).stdout);
  assert.deepEqual([doc_lengths.length, doc_topic_dists.length, sum(doc_lengths)], [
    100_000,
    100_000,
    300_000,
  ]);
});
