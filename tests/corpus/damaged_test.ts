// @ts-nocheck: tests go without type annotations
// Damaged files are read, or refused with a message of ours. Set FUZZ_RUNS for a longer search.

import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { readInput } from "../../corpus/readers/input.ts";
import { textOf } from "../../corpus/readers/paper_text.ts";
import { planInput } from "../../corpus/readers/plan.ts";
import { Schema } from "../../corpus/readers/record.ts";
import type { InputOptions } from "../../corpus/input_options.ts";
import { folderWith } from "./helpers.ts";
import { docx, paragraph } from "./papers.ts";
import { partsOf, sheet, text, zip } from "./workbooks.ts";

const RUNS = Number(Deno.env.get("FUZZ_RUNS") ?? 60);

const SAMPLES = {
  "a.csv": 'Title\nid,day,text\n1,2024-01-02,"Low tide, then rain"\n2,2024-01-03,"High\nwind"\n',
  "a.tsv": 'id\ttext\nstring\tstring\n1\t"Low tide\n2\tHigh wind at noon\n',
  "a.jsonl": '{"id":1.10,"text":"Low tide","user":{"tags":["a"]}}\n{"id":2,"text":"Wind"}\n',
  "a.json": '{"text":{"0":"Low tide","1":"Wind"},"data":[{"text":"Rain"},null]}',
  "a.ris": "TY  - JOUR\nAB  - Low tide\n  and rain\nER  - \nPT J\nAB Wind\nER\n",
  "a.srt": "WEBVTT\n\n1\n00:00:01,000 --> 00:00:02,000\n<i>Low tide</i>\n\nNOTE\n",
  "a.txt": "The ferry left the harbour before dawn and\nnobody spoke for an hour.\n\nn1 a b\n",
  "a.log": "[1/2/24, 09:30] Ann: Low tide\nand rain\n[1/2/24, 09:31] Bo: Wind\n",
  "a.uci": "3\n2\n2\n1 1 2\n3 2 1e+01\n",
  "a.ldac": "2 0:1 1:3\n0\n1 1:2\n",
};
const PIECES = [
  ...'"\t\n\r,;|:{}[]<>/ 0-猫\ufeff',
  "null",
  "99999999",
  "1e999",
  "__proto__",
  "XFD",
  "&#x0;",
  "-->",
];

const edits = fc.array(
  fc.tuple(
    fc.nat(1000),
    fc.nat(6),
    fc.constantFrom("", ...PIECES),
    fc.constantFrom(1, 1, 1, 2, 300),
  ),
  { minLength: 1, maxLength: 4 },
);

function damage(content: string, changes: [number, number, string, number][]) {
  for (const [place, removed, piece, times] of changes) {
    const at = Math.floor(place / 1000 * content.length);
    content = content.slice(0, at) + piece.repeat(times) + content.slice(at + removed);
  }
  return content;
}

async function readsOrRefuses(
  name: string,
  content: string | Uint8Array,
  options: InputOptions = {},
) {
  using folder = folderWith({ [name]: content, [`${name}.vocab`]: "tide\nwind\n" });
  try {
    const files = await planInput(folder.path(name), options);
    let count = 0;
    for await (const records of readInput(files, new Schema(), options)) {
      for (const { text, values = [] } of records) {
        values.concat(text).forEach((cell) => assert.equal(typeof cell, "string"));
      }
      count += records.length;
      assert.ok(count < 200_000);
    }
  } catch (error) {
    assert.match((error as Error).message, /^Cannot read .*a(\.\w+)?" as /, error as Error);
  }
}

for (const [name, content] of Object.entries(SAMPLES)) {
  Deno.test(`a damaged ${name} is read or refused, under any name`, async () => {
    const property = fc.asyncProperty(edits, async (changes) => {
      const damaged = damage(content, changes);
      await readsOrRefuses(name, damaged);
      await readsOrRefuses("a", damaged);
      if (name === "a.tsv") await readsOrRefuses("a", damaged, { format: "mallet" });
      if (name === "a.csv") await readsOrRefuses(name, damaged, { header: false });
    });
    await fc.assert(property, { seed: 1, numRuns: RUNS });
  });
}

Deno.test("a damaged workbook is read or refused", async () => {
  const xml = sheet(
    [
      text("day", "A1") + text("text"),
      '<c r="A2" s="1"><v>45000</v></c><c t="s"><v>0</v></c>',
      `<c s="2"><v>7</v></c>${text("Wind")}`,
    ],
    '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>',
  );
  const parts = partsOf([{ name: "A", xml }], {
    formats: ["d/m/yy h:mm", "0.0%"],
    strings: "<si><t>Tide</t></si>",
  });
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(parts)),
    edits,
    async (name, changes) => {
      await readsOrRefuses("a.xlsx", await zip({ ...parts, [name]: damage(parts[name], changes) }));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: RUNS });
});

Deno.test("a Word file with too long a paragraph is too large, and not damaged", async () => {
  const data = await docx(paragraph("a".repeat(11_000_000)));
  const { problem } = await textOf("docx", data, { url: "", loading: new Int32Array(1) });
  assert.equal(problem, "large");
});
