// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readCorpus } from "../../corpus/mod.ts";
import { detectFormat } from "../../corpus/readers/detect.ts";
import { OptionError } from "../../internal/errors.ts";
import { folderWith, read } from "./helpers.ts";

const SAID = [
  "The ferry left the harbour before dawn.",
  "Nobody spoke until the engine slowed.",
  "By noon the wind had turned to the west.",
  "Crates of lemons slid about the deck.",
  "We reached the island after dark.",
  "A baker met us on the quay.",
];
const each = (write) => SAID.map(write).join("\n");

const mail = (text, at) =>
  `From: ann@example.org\nTo: bo@example.org\nSubject: Day ${at}\nDate: 1 May 2020\n` +
  `Message-ID: <${at}@example.org>\n\n${text}\n`;
const conllu = (text, at) =>
  `# sent_id = ${at}\n# text = ${text}\n` +
  text.split(" ").map((word, at) => `${at + 1}\t${word}\t${word}\tX\t_\t_\t0\tdep\t_\t_\n`).join(
    "",
  );
const tei = (text) => `<?xml version="1.0"?>\n<TEI><text>${text}</text></TEI>`;

const RECORDS = {
  mailbox: each((text, at) => `From ann Fri May 1 10:00:00 2020\n${mail(text, at)}`),
  conllu: each(conllu),
  shortConllu: each((_, at) => `# newdoc id = ${at}\n${conllu("Tides turn", at)}`),
  tei: tei(SAID[0]),
  tags: each((text, at) => `<post>\n<day>${at}</day>\n<body>${text}</body>\n</post>`),
  news: each((text, at) => `BYLINE: Ann\n\nLENGTH: ${at} words\n\n${text}\n\nLOAD-DATE: May 2\n`),
  factiva: each((text, at) => `HD Day ${at}\nWC 7 words\nPD 1 May 2020\nLP ${text}\n`),
  scopus: each((text, at) => `Lund A.\nDOI: 10.1/${at}\nABSTRACT: ${text}\nSOURCE: Scopus\n`),
  reviews: each((text, at) => `item/id: B${at}\nreview/score: 4.0\nreview/text: ${text}\n`),
  cards: each((text, at) => `BEGIN:VCARD\nFN:Ann ${at}\nNOTE:${text}\nEND:VCARD`),
  yaml: each((text, at) => `- id: ${at}\n  stars: 4\n  text: ${text}`),
  sql: each((text, at) => `INSERT INTO posts VALUES (${at}, '${text}');`),
  po: each((text) => `msgid "${text}"\nmsgstr ""\n`),
  latex: each((text, at) => `\\section{Day ${at}}\n\\label{d${at}}\n${text}`),
  program: each((_, at) => `def step${at}(x):\n    return x.scale(${at})`),
  arff: `@relation trips\n@attribute day numeric\n@attribute note string\n@data\n` +
    each((text, at) => `${at},'${text}'`),
  marc: each((text, at) => `=001  ${at}\n=100  1\\$aLund\n=260  \\\\$c2020\n=520  \\\\$a${text}\n`),
  columns: each((text) => text.split(" ").map((word) => `${word} NN O\n`).join("")),
  log: each((_, at) => `10.0.0.${at} - - [01/May/2020:10:00:00 +0000] "GET /a HTTP/1.1" 200 51`),
  ovid: each((text, at) =>
    `Number\n  ${at}\nAuthor\n  Lund A\nTitle\n  ${text}\nISSN\n  0890-533${at}\nYear\n  2020\n`
  ),
  trees: each((text) => `(S\n${text.replace(/(\S+) ?/g, "  (NN $1)\n")})`),
  sgml: each(() => `<DOC>\n${SAID.join("\n")}\n</DOC>`),
  commented: each((text, at) => `# ${text}\n# ${text}\nlimit${at}=on`),
  shortProgram: 'library(tm)\nnotes <- read.csv("a.csv")\nsummary(notes)',
  dump: each((text, at) => `INSERT INTO posts VALUES (${at},'${text}');`),
  dictionaries: each((text, at) => `{'id': ${at}, 'text': '${text} ${text}'}`),
  kakaoTalk: each((text, at) => `[Ann] [9:3${at} AM] ${text}`),
  transcript: each((text, at) => `${at % 2 ? "Ann Lund" : "Speaker 2"}  0:0${at}\n${text}\n`),
  meetingChat: each((text, at) => `09:3${at}:01 From Ann to Everyone:\n\t${text}`),
  rtf: `{\\rtf1\\ansi ${SAID[0]}}`,
};

const CAST = ["ANN", "BO", "ANN", "OLD-MAN", "CY", "DI"];
const TEXTS = {
  interview: each((text) => `Q: And then\nA: ${text}`),
  round: each((text) => `CHAIR: Go on, please.\nANN: ${text}\nBO: I agree.`),
  play: each((text, at) => `${CAST[at]}: ${text}`),
  tweets: each((text, at) => `@ann_${at} ${text} #sea_life https://example.org/a?b=${at} <3`),
  list: each((text, at) => `${at + 1}. ${text}`),
  notes: each((text, at) => `2020-05-0${at + 1} 1${at}:00 ${text}`),
  pages: each((text) => `<div class="review"><p>${text}</p></div>`),
  markdown: "---\ntitle: Trip\nby: Ann\nday: 1\ntags: sea\nlast-edit: 2\n---\n" +
    `${SAID[0]}\n\`\`\`\n${RECORDS.program}\n\`\`\`\n${SAID[1]}`,
  quoting: `${each((text) => text)}\n@misc{lund, title = {Tides}}`,
  phrases: each((text) => text.replace(/(\w+) (\w+)/g, "$1_$2")),
  wires: each((text) => `OSLO (AP) ${text}`),
  verse: each((text, at) => `${["Ann", "Bo", "Cy"][at % 3]}\n  ${text}`),
  timed: each((text, at) => `0:0${at}\n${text}`),
  verses: each((text, at) => `Voyages 1:1${at} ${text}`),
  repeats: "very good\n".repeat(40),
  chinese: each((_, at) => `快讯：第${at}班渡轮（早班）已经离港`),
  tiny: "x = y\nf(x) fails",
};

Deno.test("records, code and tags that we do not know are refused, with any line ends", async () => {
  for (const [name, file] of Object.entries(RECORDS)) {
    for (const end of ["\n", "\r\n"]) {
      await assert.rejects(detectFormat(file.replaceAll("\n", end), name), OptionError, name);
    }
  }
  await assert.rejects(read("a.txt", RECORDS.sql), /format: "lines"/);
  assert.equal((await read("a.txt", RECORDS.sql, { format: "lines" })).documentCount, 6);
});

Deno.test("text with names, numbers or a little code is read by lines", async () => {
  for (const [name, file] of Object.entries(TEXTS)) {
    assert.equal(await detectFormat(file, name), "lines", name);
  }
});

Deno.test("a folder is refused if its first files mostly hold records", async () => {
  for (const write of [mail, conllu, tei]) {
    using folder = folderWith({ a: write(SAID[0], 0), b: write(SAID[1], 1) });
    await assert.rejects(readCorpus(folder.root), /looks like.*format: "text"/);
    assert.equal((await readCorpus(folder.root, { format: "text" })).documentCount, 2);
  }
  using noted = folderWith({ ...SAID.map(mail), "0-about": SAID[1] });
  await assert.rejects(readCorpus(noted.root), OptionError);
  using mixed = folderWith({ a: SAID[0], b: RECORDS.sql });
  assert.equal((await readCorpus(mixed.root)).documentCount, 2);
});
