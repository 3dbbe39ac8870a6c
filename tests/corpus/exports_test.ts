// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readDate } from "../../corpus/rows/dates.ts";
import { withoutMarkup } from "../../corpus/tokenize/markup.ts";
import { read, wordsOf } from "./helpers.ts";

async function open(name, content, options) {
  const texts = [];
  const onText = (text) => texts.push(text.replace(/\s+/g, " ").trim());
  const corpus = await read(name, content, { language: "en", ...options, onText });
  const rows = texts.map((_, at) => corpus.rowOf(at).values);
  return { texts, rows, skipped: corpus.summary.skipped };
}

const vtt = (...cues) =>
  "WEBVTT\n\n" + cues.map((cue, at) => `0:0:${at}.0 --> 0:0:${at + 1}.0\n${cue}\n\n`).join("");

Deno.test("a chat has its messages and days, however the phone writes times", async () => {
  const times = [
    "23.4.2020 klo 9.05",
    "23/4/20, 9:05\u202fp.\u00a0m.",
    "2020. 4. 23. 오후 9:05",
    "23/04/2020 à 09:05",
    "23/04/20, 9:05 in the evening",
    "٢٣\u200f/٤\u200f/٢٠٢٠، ٩:٠٥ م",
  ];
  for (const time of times) {
    const lines = ["Ida joined", "Ida: Cast off", "Ida: <Mídia oculta>", "Ida: <sigh>"];
    const chat = await open("a.txt", lines.map((line) => `${time} - ${line}\n`).join(""));
    assert.deepEqual(chat.texts, ["Cast off", "<sigh>"], time);
    assert.deepEqual(chat.skipped, { chatNotices: 2 });
    assert.equal(readDate(chat.rows[0][0]).dmy.time, Date.UTC(2020, 3, 23), time);
  }
});

Deno.test("an iPhone's own words go, and captions stay", async () => {
  const file = [
    "[23.04.20, 09:05:00] Crew: ~Ida hat die Gruppe erstellt.",
    "~[23.04.20, 09:05:01] Ida: ~Bild weggelassen",
    "~[23.04.20, 09:05:02] Ida: New sail ~<Anhang: 01.jpg>",
    "~[23.04.20, 09:05:03] Ida: plan.pdf • ~2 Seiten ~Dokument weggelassen",
    "[23.04.20, 09:05:04] Ida: Low\ntide ~<Diese Nachricht wurde bearbeitet.>",
    "[23.04.20, 09:05:05] Ida: The image omitted the mast",
  ].join("\n").replaceAll("~", "\u200e");
  const { texts } = await open("a.txt", file);
  assert.deepEqual(texts, ["New sail", "Low tide", "The image omitted the mast"]);
  assert.equal((await open("a.txt", file, { keepSkipped: true })).texts.length, 6);
});

Deno.test("a marked message is the iPhone's only if it recurs or names its author", async () => {
  const own = ["Cast off", "~Idaho is far", "~Low tide at noon."];
  const app = ["~Per hat Ida hinzugefügt.", "Se eliminó este mensaje."];
  const calls = [1, 2, 30].map((minutes) => `~Anruf, ~${minutes} Min.`);
  const file = [...own, ...app, ...calls].map((text) => `[23.04.20, 09:05:00] Ida: ${text}\n`);
  const { texts } = await open("a.txt", file.join("").replaceAll("~", "\u200e"));
  assert.deepEqual(texts.map((text) => text.replace("\u200e", "~")), own);
});

Deno.test("a message may have a line of millions of characters", async () => {
  const long = "[".repeat(9_000_000);
  const file = `\u200e[23.04.20, 09:05:00] Ida: \u200e${long}\n${long} sail’s\n`;
  const { texts } = await open("a.txt", file, { format: "chat", workers: 1 });
  assert.ok(texts[0] === `\u200e${long} ${long} sail’s`);
});

Deno.test("speakers are a column where they are surely speakers", async () => {
  const meeting = vtt("Ida Berg: Cast off", "Ida Berg: Row", "Warning: rocks", "Ida Berg: Stop");
  const { texts, rows } = await open("a.vtt", meeting);
  assert.deepEqual(texts, ["Cast off", "Row", "Warning: rocks", "Stop"]);
  assert.deepEqual(rows.map((row) => row[1]), ["Ida Berg", "Ida Berg", "", "Ida Berg"]);
  assert.deepEqual((await open("a.vtt", meeting, { format: "text" })).texts, [texts.join(" ")]);
  const voices = await open("a.vtt", vtt("<v Ida>Row</v>\n<v.loud Per>Stop</v>"));
  assert.deepEqual(voices.rows, [["0:0:0.0", "Ida"], ["0:0:0.0", "Per"]]);
  const lesson = ["Tip: coil ropes", "Row", "Row", "Tip: look aft"];
  assert.deepEqual((await open("a.vtt", vtt(...lesson))).texts, lesson);
});

Deno.test("rolling captions count once", async () => {
  const file = vtt(" \nrow<c> on</c>", "row on\n ", "row on\nrow on", "row on\n ", "row on\nstop");
  const { texts, rows, skipped } = await open("a.vtt", file);
  assert.deepEqual(texts, ["row on", "row on", "stop"]);
  assert.deepEqual(rows.flat(), ["0:0:0.0", "0:0:2.0", "0:0:4.0"]);
  assert.deepEqual(skipped, { rollingLines: 4 });
  assert.deepEqual((await open("a.vtt", file, { format: "text" })).texts, [texts.join(" ")]);
});

Deno.test("Project Gutenberg's header and licence are skipped", async () => {
  const mark = (edge) => `*** ${edge} OF THE PROJECT GUTENBERG EBOOK TIDES ***`;
  const book = ["Project Gutenberg's Tides", mark("START"), "Cast off", mark("END"), "Terms\n"]
    .join("\n\n");
  for (const format of ["text", "paragraphs", "lines"]) {
    const { texts, skipped } = await open("a.txt", book + book, { format });
    assert.equal(texts.filter(Boolean).join(" "), "Cast off Cast off");
    assert.deepEqual(skipped, { licenceLines: 8 });
    assert.match((await open("a.txt", book, { format, keepSkipped: true })).texts.at(-1), /Terms/);
  }
});

Deno.test("text that is joined to a book, or quotes its header, stays", async () => {
  const start = "*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***";
  const end = `${start.replace("START", "END")}\nSubscribe to hear about new eBooks.`;
  const joined = await open("a.txt", `${start}\nCast off\n${end}\nRow on\n`, { format: "text" });
  assert.deepEqual(joined.texts, ["Cast off Row on"]);
  const essay = await open("a.txt", `${"Row on. ".repeat(200)}\n${start}\n`, { format: "text" });
  assert.match(essay.texts[0], /^Row on/);
});

Deno.test("Jira's markup goes, and words that look like it stay", () => {
  const marked = [
    '!Screen shot 2.png|width=80,alt="Screen shot 2.png"!tide',
    "!a.jpg! tide [~accountid:55:ab-cd] [^log 1.txt]",
    "{color:#f00}tide{color}",
    "![image](img/a.png) tide [cid:image001.png@01D]",
  ];
  for (const text of marked) {
    assert.equal(withoutMarkup(text).text.trim(), "tide");
    assert.equal(withoutMarkup(text, { revision: 2 }).text, text);
  }
  const plain = ["Wow!Great trip!", "Help! See map.png!", "{name} or {code}", "[~20 knots]"];
  for (const text of [...plain, "\\begin{quote}tide\\end{quote}"]) {
    assert.equal(withoutMarkup(text).text, text);
  }
});

Deno.test("a chat or a meeting may be too short for anyone to speak twice", async () => {
  for (const colon of [":", " :", "\u00a0:"]) {
    const file = `[23/04/2020 09:05:00] Ida${colon} Row\n[23/04/2020 09:06:00] Per${colon} Stop\n`;
    const { texts, rows } = await open("a.txt", file);
    assert.deepEqual(texts, ["Row", "Stop"]);
    assert.deepEqual(rows.map((row) => row[1]), ["Ida", "Per"]);
  }
  const meeting = await open("a.vtt", vtt("Ida Berg: Row", "Per Lund: Stop"));
  assert.deepEqual(meeting.texts, ["Row", "Stop"]);
});

Deno.test("cues are read in SubViewer's form, and without blank lines between", async () => {
  const files = [
    "0:00:01.000,0:00:02.000\nRow\non\n\n0:00:02.000,0:00:03.000\nStop\n",
    "1\n00:00:01,000 --> 00:00:02,000\nRow\non\n2\n00:00:02,000 --> 00:00:03,000\nStop\n",
    "0:0:1.0 --> 0:0:2.0\nRow\non\n0:0:2.0 --> 0:0:3.0\nStop\n",
  ];
  for (const file of files) assert.deepEqual((await open("a.txt", file)).texts, ["Row on", "Stop"]);
});

Deno.test("RIS that was copied from a web page keeps its fields", async () => {
  const file = "TY  - JOUR\nTI  - Low tide\nER  - \n".replaceAll(" ", "\u00a0");
  for (const copy of [file, file.replaceAll("-", "–"), file.replace(/-(?=.Low)/, "–")]) {
    assert.deepEqual((await open("a.ris", copy)).texts, ["Low tide"]);
  }
});

Deno.test("escapes are bytes, as Facebook writes them, only where all of them can be", async () => {
  const textsOf = async (...texts) =>
    (await open("a.json", `[${texts.map((text) => `{"text": "${text}"}`)}]`)).texts;
  assert.deepEqual(
    await textsOf("caf\\u00c3\\u00a9", "\\u00d0\\u00b4\\u00d0\\u00b0 \\u00f0\\u009f\\u008c\\u008a"),
    ["café", "да 🌊"],
  );
  for (const quote of ["\\u00bb", "»"]) {
    assert.deepEqual(await textsOf("Gru\\u00df\\u00ab", `${quote}Ja`), ["Gruß«", "»Ja"]);
  }
});

Deno.test("dates are read with any time of day, and as journals and statistics have them", () => {
  const days = ["2020年3月1日 下午1:30", "01.03.20, 9:31 abends", "March 1st, 2020 at 3pm"];
  for (const value of [...days, "Mar/Apr 2020", "2020M03"]) {
    assert.equal(readDate(value).dmy?.time, Date.UTC(2020, 2), value);
  }
  assert.equal(readDate("Dec/Jan 2020").dmy, null);
});

Deno.test("the marks of wikis, forums and terminals go, and words in brackets stay whole", async () => {
  const texts = [
    "[[File:Low water.jpg|thumb|200px|tide]]",
    "[quote=ida]tide[/quote] [img]https://example.org/a.png[/img]",
    "\x1b[1;31mtide\x1b[m",
    "[mast] [size]",
  ];
  assert.deepEqual(await wordsOf(texts), ["tide", "tide", "tide", "mast size"]);
  for (const text of ["Send [code] and [code] to {name}", "[size] or [size] [/s]"]) {
    assert.equal(withoutMarkup(text).text, text);
  }
  assert.equal(withoutMarkup("[QUOTE=ida]tide[/quote]").text.trim(), "tide");
  assert.match(withoutMarkup("[[File:a.jpg|thumb|right whale]]").text, /right whale/);
});
