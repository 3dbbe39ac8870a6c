// @ts-nocheck: tests go without type annotations
// Each reading starts a worker, so a test reads many files at once.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync, gzipSync } from "node:zlib";
import { readCorpus, readCorpusFor } from "../../corpus/mod.ts";
import { readInput } from "../../corpus/readers/input.ts";
import { planInput } from "../../corpus/readers/plan.ts";
import { joinLines, linesOf } from "../../corpus/readers/pdf_layout.ts";
import { Schema } from "../../corpus/readers/record.ts";
import { Replay } from "../../corpus/readers/replay.ts";
import { folderWith, read, tableOf } from "./helpers.ts";
import { docx, line, paragraph, pdf, run } from "./papers.ts";

async function textsOf(plan, options = {}) {
  const schema = new Schema();
  const notices = [];
  const all = { workers: 1, ...options, onNotice: (notice) => notices.push(notice) };
  const records = (await Array.fromAsync(readInput(plan, schema, all))).flat();
  const texts = Object.fromEntries(records.map(({ id, text }) => [id, text.replace(/\s+/g, " ")]));
  return { texts, notices, skipped: schema.skipped };
}

async function readFolder(files, options = {}) {
  using folder = folderWith(files);
  return await textsOf(await planInput(folder.root, options), options);
}

const BODIES = ["Tides", "Winds", "Ferries", "Gulls", "Nets", "Ropes"];
const BOOK = pdf(
  BODIES.map((body, page) =>
    line(page % 2 ? `Harbour Review ${page + 9}` : "Ann Author", 750) + line(body, 700) +
    line("Again", 400) + line(`Page ${page + 1} of 6`, 40)
  ),
);

Deno.test("a PDF's text comes in reading order, with whole words", async () => {
  const column = (side) => [1, 2, 3].map((row) => `this is line ${row} of the ${side} column`);
  const [left, right] = [column("left"), column("right")];
  const { texts, skipped } = await readFolder({
    "accents.pdf": pdf(["BT /L 10 Tf 72 500 Td [(\\256ne caf\\302) 444 (e)] TJ ET"]),
    "book.pdf": BOOK,
    "columns.pdf": pdf([
      left.map((text, at) => line(text, 500 - 12 * at) + line(right[at], 500 - 12 * at, 320))
        .join(""),
    ]),
    "japanese.pdf": pdf([line("町の図書", 500, 72, "J") + line("館で読む。", 486, 72, "J")]),
    "twice.pdf": pdf([line("Tides", 750), line("Tides", 750)]),
  });
  assert.deepEqual(texts, {
    "accents.pdf": "fine café",
    "book.pdf": BODIES.map((body) => `${body} Again`).join(" "),
    "columns.pdf": [...left, ...right].join(" "),
    "japanese.pdf": "町の図書館で読む。",
    "twice.pdf": "Tides Tides",
  });
  assert.deepEqual(skipped, { marginLines: 12 });
});

Deno.test("glyphs that are drawn one by one, from the left, make the words that people type", () => {
  const textOf = (glyphs) => {
    const items = [...glyphs].map((str, at) => (
      { str, transform: [10, 0, 0, 10, 5 * at, 400], width: 5 }
    ));
    return joinLines(linesOf(items, [0, 0, 612, 792]));
  };
  assert.equal(textOf("\ufee2\ufee0\ufecb \ufef2\ufed3"), "في علم");
  assert.equal(textOf("\u2ed1\u2f47"), "長日");
});

Deno.test("a Word file reads as with its changes accepted, and margins can be kept", async () => {
  const box = `<w:txbxContent>${paragraph("box")}</w:txbxContent>`;
  const body = `<w:p>${run("ti")}${run("de")}<w:del>${run("gone")}</w:del><w:r><w:tab/></w:r>
    <w:ins>${run("new")}</w:ins><w:moveFrom>${run("moved")}</w:moveFrom>
    <w:r><w:instrText>PAGE</w:instrText></w:r>
    <mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:p>
    <w:tbl><w:tr><w:tc>${paragraph("a")}</w:tc><w:tc>${paragraph("b")}</w:tc></w:tr></w:tbl>`;
  const parts = { header: paragraph("head"), footnotes: paragraph("note") };
  const files = { "a.docx": await docx(body, parts), "b.pdf": BOOK };
  assert.equal((await readFolder(files)).texts["a.docx"], "tide new box a b note");
  const { texts, skipped } = await readFolder(files, { keepSkipped: true });
  assert.equal(texts["a.docx"], "tide new box a b note head");
  assert.match(texts["b.pdf"], /^Ann Author Tides Again Page 1 of 6 Harbour/);
  assert.deepEqual(skipped, {});
});

Deno.test("a folder mixes kinds of files, on any number of workers and under a model", async () => {
  using folder = folderWith({
    "2101.00001": pdf([line("har-", 500) + line("bour", 488)]),
    "b.PDF.gz": gzipSync(pdf([line("ferry")])),
    "c.Docx": await docx(paragraph("gull")),
    "d.html": "<html><p>rope</p></html>",
    "e.txt": "tide",
    "f.doc": "old",
  });
  const corpus = await readCorpus(folder.root, { workers: 1 });
  const table = tableOf(corpus);
  assert.deepEqual(table.map(([, words]) => words), ["harbour", "ferry", "gull", "rope", "tide"]);
  assert.deepEqual(corpus.summary.skipped.files, 1);
  assert.deepEqual(tableOf(await readCorpusFor(folder.root, corpus, { workers: 2 })), table);
});

Deno.test("a file that cannot be read is named, and keeps its row", async () => {
  const key = `<${"ab".repeat(32)}>`;
  const bomb = deflateSync(deflateSync(Buffer.alloc(70e6, " "), { level: 1 })).toString("latin1");
  const claiming = Buffer.from(await docx(paragraph("Tides")));
  // The size when unpacked, in the archive's entry for the body.
  claiming.writeUInt32LE(3e9, claiming.lastIndexOf("PK\x01\x02") + 24);
  const bad = {
    "bomb.pdf": pdf([bomb], { filter: "/Filter[/Fl/Fl]" }),
    "bomb.docx": claiming,
    "cut.docx": (await docx(paragraph("Tides"))).slice(0, 200),
    "cut.pdf": "%PDF-1.7",
    "short.pdf.gz": gzipSync(pdf([line("Tides")])).subarray(0, 50),
    "garbled.pdf": pdf([line("\x17KH\x03WLGH\x03LV\x03ORZ", 500, 72, "G")]),
    "locked.pdf": pdf([line("Tides")], {
      trailer: `/ID[${key}${key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`,
    }),
    "loop.pdf": pdf([line("Tides")], { kids: "2 0 R" }),
    "scan.pdf": pdf(["0 0 9 9 re f"]),
  };
  const { texts, notices, skipped } = await readFolder({ ...bad, "z.pdf": pdf([line("Tides")]) });
  for (const name of Object.keys(bad)) {
    assert.equal(texts[name], "", name);
    assert.equal(notices.filter((notice) => notice.includes(name)).length, 1, name);
  }
  assert.equal(texts["z.pdf"], "Tides");
  assert.deepEqual(skipped, { unreadableFiles: 9 });
  // A bomb is not taken for a scan: there are five causes.
  const causeOf = (name) => notices.find((notice) => notice.includes(name)).split('" as ')[1];
  assert.equal(causeOf("bomb.pdf"), causeOf("bomb.docx"));
  assert.equal(new Set(Object.keys(bad).map(causeOf)).size, 5);
});

Deno.test("an input with no text, or only in old formats, is refused", async () => {
  await assert.rejects(readFolder({ "a.pdf": pdf([""]), "b.docx": "" }), SyntaxError);
  await assert.rejects(read("a.RTF", "{\\rtf1 Tides}"), /\.docx/);
  await assert.rejects(readFolder({ "a.odt": "", "b.pptx": "" }), /a\.odt.*\.docx/);
});

Deno.test("a PDF is known by its first bytes as it is read, and is parsed once", async () => {
  using folder = folderWith({ "a.txt": pdf([line("Tides")]) });
  using pipes = new Replay();
  const plan = await planInput("a.txt", { cwd: folder.root });
  assert.deepEqual((await textsOf(plan, { pipes })).texts, { "a.txt": "Tides" });
  Deno.removeSync(folder.path("a.txt"));
  assert.deepEqual((await textsOf(plan, { pipes })).texts, { "a.txt": "Tides" });
});

Deno.test("a folder with only tables of one kind is read without the lists beside them", async () => {
  const { texts } = await readFolder({
    "channels.json": '[{"id":"C1","name":"general"}]',
    "users.json": '[{"id":"U1","name":"ann"}]',
    "general/_SUCCESS": "",
    "general/day.json": '[{"id":"a","text":"Low tide at noon"}]',
  });
  assert.deepEqual(texts, { a: "Low tide at noon" });
});
