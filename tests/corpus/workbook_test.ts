// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { readCorpus, type ReadOptions } from "../../corpus/mod.ts";
import { linesOf, read, tableOf } from "./helpers.ts";
import { partsOf, sheet, text, zip } from "./workbooks.ts";

const HEADER = text("value") + text("text");

async function tableIn(xml: string, settings = {}, options: ReadOptions = {}) {
  return tableOf(await read("a.xlsx", await zip(partsOf([{ name: "A", xml }], settings)), options));
}

Deno.test("a workbook is read from the sheet with the data", async () => {
  const path = fileURLToPath(new URL("../fixtures/corpus/survey.xlsx", import.meta.url));
  for (const options of [{}, { text: "Body" }, { sheet: "answers" }, { sheet: 2 }]) {
    assert.deepEqual(tableOf(await readCorpus(path, options)), [
      ["007", "2024-01-05", "2", "battery die"],
      ["008", "2024-02-11", "4.5", "great screen lovely speaker"],
      ["009", "2024-03-20", "1", ""],
    ]);
  }
  await assert.rejects(readCorpus(path, { sheet: "Totals" }), /one of "Notes", "Answers"/);
});

Deno.test("numbers come as the sheet shows them, and dates in one form", async () => {
  const cases = [
    [0, "9007199254740993", "9007199254740993"],
    [1, "9007199254740995", "9007199254740995"],
    [0, "0.30000000000000004", "0.3"],
    ["0000", "42", "0042"],
    [9, "0.35", "35%"],
    [4, "1234.5", "1,234.50"],
    [20, "0.75", "18:00"],
    ["[h]:mm", "2.25", "54:00"],
    [14, "45000", "2023-03-15"],
    [31, "45000", "2023-03-15"],
    [57, "45000", "2023-03-15"],
    [22, "45000.499999999", "2023-03-15T12:00:00"],
    ["dd/mm/yy", "45000", "2023-03-15"],
    ["yyyy-mm-ddThh:mm", "45000.25", "2023-03-15T06:00:00"],
    ["dddd", "45000", "Wednesday"],
    [9999, "5", "5"],
  ] as const;
  const rows = cases.map(([, stored], index) =>
    `<c s="${index + 1}"><v>${stored}</v></c>${text("tide")}`
  );
  const table = await tableIn(sheet([HEADER, ...rows]), { formats: cases.map(([code]) => code) });
  assert.deepEqual(table.map((row) => row[1]), cases.map((row) => row[2]));

  const mac = await tableIn(sheet([HEADER, `<c s="1"><v>43538</v></c>${text("tide")}`]), {
    formats: [14],
    properties: 'date1904="true"',
  });
  assert.equal(mac[0][1], "2023-03-15");
});

Deno.test("text comes without its styling, readings and formulas", async () => {
  const strings =
    "<si><r><t>R&amp;</t></r><r><t>D_x000D_</t></r></si><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>";
  const cells = [
    't="s"><v>0</v>',
    't="s"><v>1</v>',
    't="str"><f>A1</f><v>sum</v>',
    't="b"><v>1</v>',
  ];
  const xml = sheet([HEADER, ...cells.map((cell) => `<c ${cell}</c>${text("tide")}`)]);
  for (const form of [xml, xml.replace(/<(\/?)/g, "<$1x:")]) {
    assert.deepEqual((await tableIn(form, { strings })).map((row) => row[1]), [
      "R&D\r",
      "東京",
      "sum",
      "TRUE",
    ]);
  }
});

Deno.test("characters that are written as numbers come whole, also emoji", async () => {
  const cell = text("&#128674; &#x1F30A; &#x20BB7; &#233; &amp;#233;");
  assert.equal((await tableIn(sheet([HEADER, cell + text("tide")])))[0][1], "🚢 🌊 𠮷 é &#233;");
});

Deno.test("cells beside a table are counted, and an option reads them", async () => {
  const xml = sheet([HEADER, text("north") + text("tide") + text("checked", "E2")]);
  const bytes = await zip(partsOf([{ name: "A", xml }]));
  assert.deepEqual((await read("a.xlsx", bytes)).summary.skipped, { cellsBesideTable: 1 });
  assert.deepEqual(await tableIn(xml, {}, { keepSkipped: true }), [[
    "1",
    "north",
    "checked",
    "tide",
  ]]);
});

Deno.test("a merged group is each row's, and a far cell is not part of the table", async () => {
  const rows = [
    HEADER,
    text("north") + text("tide"),
    text("wind", "B3"),
    text("rain", "B4"),
    text("x", "XFD5"),
  ];
  assert.deepEqual(
    await tableIn(sheet(rows, '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>')),
    [
      ["1", "north", "tide"],
      ["2", "north", "wind"],
      ["3", "", "rain"],
    ],
  );
});

Deno.test("a sheet may have a title, start anywhere, or lack a header", async () => {
  const rows = [
    text("Harbour survey", "C1"),
    text("value", "C2") + text("text"),
    text("north", "C3") + text("tide"),
  ];
  assert.deepEqual(await tableIn(sheet(rows)), [["1", "north", "tide"]]);
  const bare = sheet([text("north") + text("tide"), text("south") + text("wind") + text("late")]);
  assert.deepEqual(await tableIn(bare, {}, { header: false, text: "column_2" }), [
    ["1", "north", "", "tide"],
    ["2", "south", "late", "wind"],
  ]);
});

Deno.test("charts are passed over, and a hidden sheet is read only by name", async () => {
  const bytes = await zip(partsOf([
    { name: "Plot", type: "chartsheet", xml: "<chartsheet/>" },
    { name: "Old", state: "hidden", xml: sheet([text("text"), text("draft"), text("stale")]) },
    { name: "New", xml: sheet([text("text"), text("tide")]) },
  ]));
  assert.deepEqual(linesOf(await read("a.xlsx", bytes)), ["tide"]);
  assert.deepEqual(linesOf(await read("a.xlsx", bytes, { text: "text" })), ["tide"]);
  assert.deepEqual(linesOf(await read("a.xlsx", bytes, { sheet: "Old" })), ["draft", "stale"]);
});

Deno.test("a damaged workbook is refused, and so is one that unpacks past its claims", async () => {
  const xml = sheet([HEADER, text("a") + text("tide")]);
  const whole = Buffer.from(await zip(partsOf([{ name: "A", xml }])));
  const claiming = (size: number) => {
    const bytes = Buffer.from(whole);
    bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    return bytes;
  };
  const cut = await zip(partsOf([{ name: "A", xml: xml.slice(0, xml.lastIndexOf("<row>")) }]));
  for (
    const bytes of [
      "id,text\n",
      whole.subarray(0, -30),
      await zip({ "a.txt": "a" }),
      claiming(20),
      cut,
    ]
  ) {
    await assert.rejects(read("a.xlsx", bytes), /not a whole \.xlsx workbook/);
  }
  await assert.rejects(read("a.xlsx", claiming(2e9)), /limit of 20,[\d,]+ bytes when unpacked/);
  await assert.rejects(read("export", whole), /format: "xlsx"/);
});
