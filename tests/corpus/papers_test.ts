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
import { scoreTopics } from "../../analysis/scores/evaluate.ts";
import { train } from "../../mod.ts";
import { recordWithoutText } from "../../run/no_text.ts";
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

Deno.test("heads go in short and turned files, and text that only looks like one stays", async () => {
  const pages = (count, draw) => BODIES.slice(0, count).map((body, at) => line(body) + draw(at));
  const title = (text) => line(text, 740).replace("10 Tf", "14 Tf");
  const turn = (page) => `0 1 -1 0 612 0 cm ${page}`;
  const stamp = [1, 2, 3].map(() => line("Scanned at sea", 40));
  const image = "<</Subtype/Image/Width 1/Height 1/Length 1>>\nstream\n0\nendstream";
  const { texts } = await readFolder({
    "two.pdf": pdf(pages(2, (at) => line("Port Office", 750) + line(`Page ${at + 1} of 2`, 40))),
    "odd.pdf": pdf(pages(4, (at) => line(at % 2 ? "Ann Author" : "Harbour Review", 750))),
    "roman.pdf": pdf(pages(3, (at) => line(`- ${["II", "III", "IV"][at]} -`, 40))),
    "turned.pdf": pdf(pages(3, () => line("Port Office", 580, 300)).map(turn)),
    "slides.pdf": pdf(pages(4, (at) => (at < 3 ? title("Cod") : "") + line("at sea today", 400))),
    "table.pdf": pdf(pages(3, (at) => line(`Herring ${[40, 17, 95][at]}`, 60))),
    "exam.pdf": pdf(pages(2, (at) => line(`Question ${at + 1}`, 720) + line(`${at + 1}`, 40))),
    "essay.pdf": pdf(pages(2, (at) => line(`Lee ${at + 1}`, 750, 500))),
    "same.pdf": pdf(stamp),
    "scan.pdf": pdf(stamp, { more: [image] }),
    "form.pdf": pdf([line("Complaint")], {
      catalog: "/AcroForm<</Fields[5 0 R]>>",
      more: ["<</Subtype/Widget/FT/Tx/T(why)/V(Late ferry)/Rect[0 0 9 9]/P 3 0 R>>"],
    }),
  });
  assert.deepEqual(texts, {
    "two.pdf": "Tides Winds",
    "odd.pdf": "Tides Winds Ferries Gulls",
    "roman.pdf": "Tides Winds Ferries",
    "turned.pdf": "Tides Winds Ferries",
    "slides.pdf": "Tides Cod at sea today Winds Cod at sea today Ferries Cod at sea today " +
      "Gulls at sea today",
    "table.pdf": "Tides Herring 40 Winds Herring 17 Ferries Herring 95",
    "exam.pdf": "Tides Question 1 Winds Question 2",
    "essay.pdf": "Tides Winds",
    "same.pdf": "Scanned at sea Scanned at sea Scanned at sea",
    "scan.pdf": "",
    "form.pdf": "Complaint Late ferry",
  });
});

Deno.test("a letterhead that several files share goes, but not a title or an opening", async () => {
  const body = (word) => `${word} `.repeat(12).trim();
  const tops = {
    shared: () => line("Port Office", 760) + line("North Quay", 748),
    own: (word) => line(word, 760),
    title: () => line("Port Office", 700),
    opening: () => line("Port fees rose.", 760),
  };
  const files = Object.entries(tops).flatMap(([kind, top]) =>
    BODIES.slice(0, 3).map((word) => [`${kind}${word}.pdf`, pdf([top(word) + line(body(word))])])
  );
  const { texts, skipped } = await readFolder(Object.fromEntries(files));
  assert.equal(texts["sharedFerries.pdf"].trim(), body("Ferries"));
  assert.deepEqual(skipped, { marginLines: 6 });
});

Deno.test("a subject, a title or a form's field stays, though several files share it", async () => {
  const body = `Ask the Port Office about ${"the tide and ".repeat(4)}more`;
  const rest = line(body) + line(body, 488) + line("Port Office", 30);
  const tops = {
    memo: ["Town Hall", "North Quay", "Mooring fees"],
    other: ["Town Hall", "North Quay", "Lost nets"],
    circular: ["Flood warning"],
    form: ["Cause: noise", "Ward: north"],
  };
  const files = Object.entries(tops).flatMap(([kind, top]) => {
    const head = top.map((text, at) => line(text, 760 - 12 * at)).join("");
    return [1, 2, 3].map((
      copy,
    ) => [kind + copy, pdf([head + rest])]);
  });
  const { texts } = await readFolder(Object.fromEntries(files));
  assert.deepEqual(
    Object.keys(tops).map((kind) => texts[`${kind}1`].trim()),
    ["Mooring fees", "Lost nets", "Flood warning", "Cause: noise Ward: north"]
      .map((kept) => `${kept} ${body} ${body}`),
  );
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

Deno.test("Word's comments and text that a style hides reach no text and no notice", async () => {
  const styled = (style, text, more = "") =>
    `<w:r><w:rPr><w:rStyle w:val="${style}"/>${more}</w:rPr><w:t>${text}</w:t></w:r>`;
  const body = `<w:p>${run("tide")}${styled("Heir", "secret")}${styled("Shown", "s")}</w:p>
    <w:p><w:pPr><w:pStyle w:val="Hide"/></w:pPr>${run("secret")}</w:p>${paragraph("sail")}`;
  const style = (id, inner) => `<w:style w:styleId="${id}">${inner}</w:style>`;
  const styles = style("Heir", '<w:basedOn w:val="Hide"/>') +
    style("Hide", "<w:rPr><w:vanish/></w:rPr>") +
    style("Shown", '<w:basedOn w:val="Hide"/><w:rPr><w:vanish w:val="0"/></w:rPr>');
  const file = await docx(body, { styles, comments: paragraph("secret") });
  const { texts, notices, skipped } = await readFolder({ "a.docx": file });
  assert.equal(texts["a.docx"], "tides sail");
  assert.deepEqual(skipped, { marginLines: 3 });
  assert.doesNotMatch(notices.join(), /secret/);
});

Deno.test("a Word file reads as with its changes accepted, and margins can be kept", async () => {
  const box = `<w:txbxContent>${paragraph("box")}</w:txbxContent>`;
  const body = `<w:p>${run("ti")}${run("de")}<w:del>${run("gone")}</w:del><w:r><w:tab/></w:r>
    <w:ins>${run("new")}</w:ins><w:moveFrom>${run("moved")}</w:moveFrom>
    <w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r>
    <w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>s</w:t></w:r>
    <w:r><w:instrText>PAGE</w:instrText></w:r>
    <mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></w:p>
    <w:tbl><w:tr><w:tc>${paragraph("a")}</w:tc><w:tc>${paragraph("b")}</w:tc></w:tr></w:tbl>`;
  const parts = {
    header: paragraph("head"),
    footnotes: paragraph("note"),
    diagramData: paragraph("step"),
  };
  const files = { "a.docx": await docx(body, parts), "b.pdf": BOOK };
  assert.equal((await readFolder(files)).texts["a.docx"], "tide news box a b note step");
  const { texts, skipped } = await readFolder(files, { keepSkipped: true });
  assert.equal(texts["a.docx"], "tide newsecrets box a b note step head");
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
    "g.pdf": "",
  });
  const corpus = await readCorpus(folder.root, { workers: 1 });
  const table = tableOf(corpus);
  assert.deepEqual(table.map(([, words]) => words), [
    "harbour",
    "ferry",
    "gull",
    "rope",
    "tide",
    "",
  ]);
  assert.deepEqual(corpus.summary.skipped.files, 1);
  const { model } = await train(corpus, { topics: 2, iterations: 1, workers: 1 });
  const { warnings } = await scoreTopics(model, corpus, { workers: 1 });
  assert.match(warnings.find(({ kind }) => kind === "unread").message, /g\.pdf/);
  const record = { warnings, preprocessing: corpus.summary };
  assert.doesNotMatch(JSON.stringify(recordWithoutText(record, ["id"])), /g\.pdf/);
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
    "locked.docx": Buffer.from("\ucfd0\ue011EncryptedPackage", "utf16le"),
    "loop.pdf": pdf([line("Tides")], { kids: "2 0 R" }),
    "scan.pdf": pdf(["0 0 9 9 re f"]),
  };
  const { texts, notices, skipped } = await readFolder({ ...bad, "z.pdf": pdf([line("Tides")]) });
  for (const name of Object.keys(bad)) {
    assert.equal(texts[name], "", name);
    assert.equal(notices.filter((notice) => notice.includes(name)).length, 1, name);
  }
  assert.equal(texts["z.pdf"], "Tides");
  assert.deepEqual(skipped, { unreadableFiles: 10 });
  // A bomb is not taken for a scan: there are five causes.
  const causeOf = (name) => notices.find((notice) => notice.includes(name)).split('" as ')[1];
  assert.equal(causeOf("bomb.pdf"), causeOf("bomb.docx"));
  assert.equal(causeOf("locked.pdf"), causeOf("locked.docx"));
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

Deno.test("a folder's files do not each repeat a notice", async () => {
  const json = JSON.stringify({ cells: [{ source: "Low tide at noon" }, { kind: "code" }] });
  const noticesOf = async (words) =>
    (await readFolder(Object.fromEntries(words.map((word) => [`${word}.json`, json])))).notices;
  const notices = await noticesOf(BODIES);
  assert.deepEqual(notices, [...new Set(notices)]);
  assert.equal(notices.length, (await noticesOf(BODIES.slice(0, 2))).length);
});
