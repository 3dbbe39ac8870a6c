// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readCorpus, type ReadOptions } from "../../corpus/mod.ts";
import { Schema } from "../../corpus/readers/record.ts";
import type { TableOptions } from "../../corpus/readers/record.ts";
import { readTexts, type Texts } from "../../corpus/readers/texts.ts";
import { contentsOf, folderWith, linesOf, read, tableOf } from "./helpers.ts";

const PARAGRAPHS = [
  "The ferry left the harbour before dawn, with only a baker and two nurses on board. Nobody spoke " +
  "until the lighthouse had slipped behind the headland and the engine slowed.",
  "By noon the wind had turned. The captain watched the glass fall, and sent the boy to lash down " +
  "the crates of lemons that were sliding about the deck in the rain.",
];
const wrap = (text: string) => text.replace(/(.{1,64})(?: |$)/g, "$1\n");

async function textsOf(name: string, content: string, options?: ReadOptions) {
  const texts: string[] = [];
  await read(name, content, { language: "en", ...options, onText: (text) => texts.push(text) });
  return texts.map((text) => text.replaceAll("\n", " "));
}

Deno.test("wrapped prose is read by paragraphs, and its settings say so", async () => {
  for (const gap of ["\n", "\n \n\n", ""]) {
    const file = PARAGRAPHS.map(wrap).join(gap);
    assert.deepEqual(await textsOf("a.txt", file), PARAGRAPHS);
    assert.deepEqual(await textsOf("a.txt", file.replaceAll("\n", "\r\n")), PARAGRAPHS);
    assert.equal((await read("a.txt", file)).settings.format, "paragraphs");
  }
  assert.equal((await textsOf("a.txt", wrap(PARAGRAPHS[0]), { format: "lines" })).length, 3);
});

Deno.test("ordinary lines are not taken for another format", async () => {
  const files = [
    "The lift is always broken on Mondays.\nthe canteen closes far too early.\n\nMore desks, please.",
    "Good pay\nfriendly people and a short trip to work\nnothing\n\nThe view from the top floor.",
    "Well, yes\nNo, thanks\nSadly, late\nFine, really",
    "It cost 1,000 pounds\nWe paid 2,500 in the end\nAbout 3,000 in all",
    "1. The lift is broken\n2. The canteen is cold\n3. The desks are small",
    "\tAn indented line\n\tAnother such line",
    "[removed]\n{no answer}\nPT is my favourite class",
    "<p>A fine hotel</p>\n<p>A noisy room</p>",
    '"Never again\nA 5" screen',
  ];
  for (const file of files) assert.deepEqual(await textsOf("a.txt", file), file.split("\n"));
});

Deno.test("subtitles give their text without numbers, times or styling", async () => {
  const srt = "1\n00:00:01,000 --> 00:00:02,500\n{\\an8}<i>Cast off\nthe ropes</i>\n\n" +
    "2\n00:00:03,000 --> 00:00:04,000\nMind the rocks\n";
  const vtt = "WEBVTT\nKind: captions\n\nNOTE checked twice\n\nopening\n" +
    "00:01.000 --> 00:02.500 align:start\n<v Mate>Cast off the ropes\n\n00:03.000 --> 00:04.000\nMind the rocks";
  for (const file of [srt, vtt]) {
    assert.deepEqual(await textsOf("film", file), ["Cast off the ropes", "Mind the rocks"]);
  }
  assert.deepEqual((await read("a.srt", srt)).rowOf(1), { id: "2", values: ["00:00:03,000"] });
  using folder = folderWith({ "a.srt": srt, "b.vtt": vtt });
  assert.deepEqual(linesOf(await readCorpus(folder.root)), Array(2).fill("cast rope mind rock"));
});

Deno.test("bibliographic records are documents in every style of tags", async () => {
  const styles = [
    (text: string) => `TY  - JOUR\nAU  - Lund, A\nAU  - Moe, B\nAB  - ${text}\nER  - \n\n`,
    (text: string) =>
      `PMID- 12\nAU  - Lund, A\nAU  - Moe, B\nAB  - ${
        text.replace(" ", "\n      ")
      }\nPT  - Review\n\n`,
    (text: string) =>
      `FN Export\nVR 1.0\nPT J\nAU Lund, A\nAU Moe, B\nAB ${
        text.replace(" ", "\n   ")
      }\nER\n\nEF\n`,
    (text: string) => `%0 Journal Article\n%A Lund, A\n%A Moe, B\n%X ${text}\n\n`,
  ];
  for (const style of styles) {
    const file = PARAGRAPHS.map(style).join("");
    assert.deepEqual(await textsOf("export.txt", file), PARAGRAPHS);
    assert.equal(
      (await read("export.txt", file)).rowOf(1).values.includes("Lund, A; Moe, B"),
      true,
    );
  }
  await assert.rejects(read("a.ris", "Only a note"), /no record of RIS/);
});

Deno.test("a chat gives whole messages, with their times and authors apart", async () => {
  for (const [time, form] of [["31/01/24, 09:30", "T - "], ["1/31/24, 9:30:05\u202fAM", "[T] "]]) {
    const start = form.replace("T", time);
    const file = `${start}Ann Lund: Tide\nand wind\n${start}Ann Lund: Boat: late\n`;
    const corpus = await read("a.txt", file, { language: "en" });
    assert.deepEqual(tableOf(corpus), [["1", time, "Ann Lund", "tide wind"], [
      "2",
      time,
      "Ann Lund",
      "boat late",
    ]]);
  }
});

Deno.test("a log's subjects are not taken for authors", async () => {
  for (const subjects of [["Pump stalls", "Valve"], ["Pump stalls", "Pump stalls"]]) {
    const lines = subjects.map((subject) => `2023-06-02 14:05 - ${subject}: seal replaced`);
    assert.deepEqual(await textsOf("a.txt", lines.join("\n")), lines);
  }
});

Deno.test("no line of a bibliographic export is lost in silence", async () => {
  const record = (tag: string) => `TY  - JOUR\nAB  - Marsh soils hold\n${tag} - rich mud\nER  -\n`;
  const file = `Found 3 records\n${record("CO2")}${record("UK")}AB  - Dunes move\nER  - \n`;
  assert.deepEqual(await textsOf("a.ris", file), [
    "Marsh soils hold CO2 - rich mud",
    "Marsh soils hold UK - rich mud",
    "Dunes move",
  ]);
  assert.deepEqual((await read("a.ris", file)).summary.skipped, { linesOutsideRecords: 1 });
  const all = await read("a.ris", file, { keepSkipped: true });
  assert.equal(all.rowOf(0).values[0], "Found 3 records");
});

Deno.test("a subtitle keeps its words in angle brackets, and a note is counted", async () => {
  const file =
    "WEBVTT\n\nNOTE by Ann\n\n00:01.000 --> 00:02.000\n<c.red>If depth < draft</c> <stop>";
  assert.deepEqual(await textsOf("a.vtt", file), ["If depth < draft <stop>"]);
  assert.deepEqual((await read("a.vtt", file)).summary.skipped, { subtitleNotes: 1 });
  const srt = "Cold open\n1\n00:00:01,000 --> 00:00:02,000\nCast off";
  assert.deepEqual(await textsOf("a.srt", srt), ["Cold open Cast off"]);
  assert.equal((await textsOf("a.vtt", file, { keepSkipped: true }))[0], "NOTE by Ann");
});

Deno.test("a folder's notes are counted, and files that only sound like them are read", async () => {
  const names = [
    "README.md",
    "README_ja.md",
    "LICENSE",
    "LICENSE-MIT",
    "LICENSE.html",
    "licence-fee.txt",
    "copying.txt",
    "old/a.txt",
    "old/b.lda",
  ];
  using folder = folderWith(Object.fromEntries(names.map((name) => [name, "tide"])));
  const corpus = await readCorpus(folder.root);
  assert.deepEqual(tableOf(corpus).map(([id]) => id), [
    "copying.txt",
    "licence-fee.txt",
    "old/a.txt",
  ]);
  assert.deepEqual(corpus.summary.skipped, { files: 6 });
  assert.equal((await readCorpus(folder.root, { keepSkipped: true })).documentCount, 8);
});

Deno.test("MALLET's lines keep their names and labels", async () => {
  const rows = [["n1", "birds", "heron pond"], ["n2", "fish", "pike reed"], ["n3", "fish", "carp"]];
  for (const separator of ["\t", " ", ", "]) {
    const file = rows.map((row) => row.join(separator)).join("\n");
    const corpus = await read("a.txt", file, { format: "mallet" });
    assert.deepEqual([corpus.columns, tableOf(corpus)], [["label"], rows]);
    assert.deepEqual(contentsOf(await read("a.txt", file, corpus.settings)), contentsOf(corpus));
    await assert.rejects(read("a.txt", file), /format: "mallet"/);
  }
  await assert.rejects(read("a.txt", "n1 birds heron\nn2", { format: "mallet" }), /line 2, "n2"/);
});

Deno.test("records under another name are read, or refused by their name", async () => {
  const json = '{"id":"a","body":"low tide"}\n{"id":"b","body":"high wind"}';
  for (const options of [{}, { text: "body" }]) {
    assert.deepEqual(await textsOf("dump", json, options), ["low tide", "high wind"]);
  }
  assert.equal((await textsOf("page", "<!DOCTYPE html>\n<p>Low\ntide</p>")).length, 1);
  await assert.rejects(read("a.txt", '<?xml version="1.0"?>\n<posts/>'), /looks like markup/);

  const table = "Year\tAbstract\n2020\tTides shape the marsh\n2021\tWinds move the dunes\n";
  using folder = folderWith({ "a.txt": table, "b.txt": table });
  await assert.rejects(readCorpus(folder.root), /holds records: pass format: "csv"/);
  assert.equal((await readCorpus(folder.root, { format: "csv" })).documentCount, 4);
  assert.equal((await readCorpus(folder.root, { format: "text" })).documentCount, 2);
});

async function recordsOf(texts: Texts, options: TableOptions = {}) {
  return (await Array.fromAsync(readTexts(texts, new Schema(), options))).flat();
}

Deno.test("records in memory keep their values, even when one object is used again", async () => {
  function* reused() {
    const record = { key: 0n, at: new Date(0), user: { name: "Ann" }, body: "" };
    for (const body of ["low tide", "high wind"]) {
      yield Object.assign(record, { key: record.key + 1n, body });
    }
  }
  const values = ["1970-01-01T00:00:00.000Z", "Ann"];
  assert.deepEqual(await recordsOf(reused(), { id: "key" }), [
    { id: "1", text: "low tide", values },
    { id: "2", text: "high wind", values },
  ]);
  await assert.rejects(recordsOf(["tide", null as never]), /item 1 is null/);
  await assert.rejects(recordsOf("tide"), /they are the string "tide"/);
});

Deno.test("an endless source is closed at the end of the range, and a stalled one is aborted", async () => {
  let isClosed = false;
  async function* endless() {
    try {
      for (let index = 0;; index++) yield `w${index}`;
    } finally {
      isClosed = true;
    }
  }
  assert.deepEqual((await recordsOf(endless(), { range: "1:3" })).map(({ text }) => text), [
    "w1",
    "w2",
  ]);
  assert.ok(isClosed);

  const controller = new AbortController();
  async function* stalled() {
    yield "tide";
    controller.abort(new Error("Enough"));
    await new Promise(() => {});
  }
  await assert.rejects(recordsOf(stalled(), { signal: controller.signal }), /Enough/);
});
