// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import * as fc from "npm:fast-check@5.0.1";
import { readCorpus, readCorpusFor, type ReadOptions } from "../../corpus/mod.ts";
import { LimitError, OptionError } from "../../internal/errors.ts";
import { folderWith, linesOf, read, tableOf } from "./helpers.ts";

const ROWS = [
  ["id", "stars", "body"],
  ["007", "2", '"The battery died, and support never answered"'],
  ["008", "5", "Great screen for the price"],
  ["009", "1", "the and of 123"],
  ["010", "4", ""],
  ["011", "3", '"A ""waterproof"" case\nwith a crack"'],
];
const TABLE = [
  ["007", "2", "battery die support not_answer"],
  ["008", "5", "great screen price"],
  ["009", "1", ""],
  ["010", "4", ""],
  ["011", "3", "waterproof case crack"],
];
const csv = (separator = ",", end = "\n") => ROWS.map((row) => row.join(separator) + end).join("");
const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;

Deno.test("every row comes back with its id, also those with no word", async () => {
  const notices: string[] = [];
  const texts: string[] = [];
  const corpus = await read("a.csv", csv(), {
    onNotice: (notice) => notices.push(notice),
    onText: (text) => texts.push(text),
  });
  assert.deepEqual(tableOf(corpus), TABLE);
  assert.deepEqual(corpus.columns, ["stars"]);
  assert.equal(corpus.summary.emptyDocuments, 2);
  assert.match(notices[0], /"body".*"text"/);
  assert.deepEqual(texts.slice(2), ["the and of 123", "", 'A "waterproof" case\nwith a crack']);
});

Deno.test("a table as people save it gives the clean result", async (test) => {
  const files = {
    semicolons: csv(";"),
    tabs: csv("\t"),
    "spaces after commas": csv(", "),
    "a BOM and CRLF": `\ufeff${csv(",", "\r\n")}`,
    CR: csv(",", "\r"),
    "no last line end": csv().trimEnd(),
    "a title": `Spring survey\n\n${csv()}`,
    "a padded title": `Spring survey;;\n;;\n${csv(";")}`,
    "a title with a comma": `Survey, spring\n${csv(";")}`,
    "a declared separator": `sep=;\n${csv(";")}`,
    "empty rows": `\n${csv(",", "\n,,\n\n")}`,
    "blank columns": csv(",", ",,\n"),
    "capital names": csv().replace("id,stars,body", "ID,stars, Body "),
    "a stray NUL": csv().replace("Great ", "Great\0"),
    "two files joined": csv().replace("009", "\ufeffid,stars,body\n009"),
    gzip: gzipSync(csv()),
  };
  for (const [name, content] of Object.entries(files)) {
    await test.step(name, async () => {
      assert.deepEqual(tableOf(await read("a.csv", content)), TABLE);
      assert.deepEqual(tableOf(await read("export.txt", content)), TABLE);
      assert.deepEqual(tableOf(await read("a.csv", content, { text: "body", id: "id" })), TABLE);
    });
  }
  const utf16 = Buffer.from(`\ufeff${csv("\t")}`, "utf16le");
  assert.deepEqual(tableOf(await read("a.tsv", utf16)), TABLE);
  await assert.rejects(read("a.tsv", utf16.subarray(2)), /"encoding"/);
});

Deno.test("a single column keeps its unquoted commas", async () => {
  const corpus = await read("a.csv", "answer\napple, pear\nplum, fig\nlime, kiwi\n");
  assert.deepEqual(linesOf(corpus), ["apple pear", "plum fig", "lime kiwi"]);
});

Deno.test("columns without a name, or with the same one, are kept", async () => {
  const corpus = await read("a.csv", ",tag,tag,text\n0,a,b,ripe apple\n");
  assert.deepEqual(corpus.columns, ["column_1", "tag", "tag_2"]);
  assert.deepEqual(tableOf(await read("a.csv", ",text\n0,apple\n1,pear\n")), [
    ["1", "0", "apple"],
    ["2", "1", "pear"],
  ]);
});

Deno.test("several text columns are joined, and an unclear choice lists the columns", async () => {
  const file = "likes,dislikes\nbright screen,short cable\n";
  const corpus = await read("a.csv", file, { text: ["likes", "dislikes"] });
  assert.deepEqual(linesOf(corpus), ["bright screen short cable"]);
  await assert.rejects(read("a.csv", file), {
    name: "OptionError",
    message: /"text".*"likes", "dislikes"/,
  });
  await assert.rejects(read("a.csv", file, { text: "body" }), OptionError);
  await assert.rejects(read("a.csv", file, { text: "likes", id: "key" }), /"id".*"likes"/);
});

Deno.test("a table that would lose rows or cells is refused", async () => {
  const refused = (body: string, message: RegExp) =>
    assert.rejects(read("a.csv", `id,text\n1,ripe apple\n${body}`), {
      name: "SyntaxError",
      message,
    });
  await refused('2,"open quote\n3,pear\n', /line 3/);
  await refused('2,"open quote\n3,a "ripe" pear\n', /line 3/);
  await refused("2,pear, plum\n3,fig\n4,lime\n", /"2,pear,plum"/);
  await assert.rejects(read("a.csv", "1,The battery died\n2,A fine screen\n"), OptionError);
  assert.deepEqual(linesOf(await read("a.csv", 'id,text\n1,a 5" disk\n2,"Hi" she wrote\n')), [
    "disk",
    "hi write",
  ]);
});

Deno.test("JavaScript's own names, formulas and markup are ordinary text", async () => {
  const names = ["constructor", "__proto__", "toString"];
  const odd = "=1+1</script><img src=x onerror=f()>\x1b[31m";
  const fromCsv = await read(
    "a.csv",
    `id,${names},text\n__proto__,a,${odd},c,constructor toString valueOf\n`,
    { text: "text" },
  );
  const fromJsonl = await read(
    "a.jsonl",
    `{"id":"__proto__","constructor":"a","__proto__":${JSON.stringify(odd)},"toString":"c",` +
      `"text":"constructor toString valueOf"}`,
    { text: "text" },
  );
  for (const corpus of [fromCsv, fromJsonl]) {
    assert.deepEqual(corpus.columns, names);
    assert.deepEqual(tableOf(corpus), [[
      "__proto__",
      "a",
      odd,
      "c",
      "constructor tostring valueof",
    ]]);
  }
  await assert.rejects(
    read("a.csv", `${odd},b\nx y,z w\n`, { text: "c" }),
    (error: Error) => error.message.includes("\\u001b[31m") && !error.message.includes("\x1b"),
  );
});

Deno.test("JSON keeps long ids, nested fields and fields that come late", async () => {
  const lines = [
    '{"id": 1234567890123456789, "text": "ripe apple", "user": {"name": "Ann"}}',
    '{"id": "007", "text": null, "tags": ["a", "b"]}',
  ];
  for (const file of [lines.join("\n\n"), `[\n${lines.join(",\n")}\n]`]) {
    const corpus = await read("a.json", file);
    assert.deepEqual(corpus.columns, ["user.name", "tags"]);
    assert.deepEqual(tableOf(corpus), [
      ["1234567890123456789", "Ann", "", "ripe apple"],
      ["007", "", "a, b", ""],
    ]);
  }
  await assert.rejects(read("a.jsonl", `${lines[0]}\nid,text`), /line 2, "id,text", is not JSON/);
  await assert.rejects(read("a.jsonl", '["a"]\n["b"]'), SyntaxError);
  await assert.rejects(read("a.csv", lines[0]), /format: "jsonl"/);
});

Deno.test("tables with other columns are lined up by name", async () => {
  using folder = folderWith({ "a.csv": "text,age\napple,3\n", "b.csv": "town,Text\nOslo,pear\n" });
  const corpus = await readCorpus(folder.root, { format: "csv" });
  assert.deepEqual(corpus.columns, ["source_file", "age", "town"]);
  assert.deepEqual(tableOf(corpus), [
    ["1", "a.csv", "3", "", "apple"],
    ["2", "b.csv", "", "Oslo", "pear"],
  ]);
});

Deno.test("rows in are rows out, whatever their cells hold", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab é猫😀,;"\t\r\n\\='), maxLength: 12 });
  const table = fc.array(fc.tuple(cell.map((id) => `r${id}`), cell, cell), { maxLength: 12 });
  const property = fc.asyncProperty(
    table,
    fc.constantFrom(",", ";", "\t"),
    fc.constantFrom("\n", "\r\n", "\r"),
    async (generated, separator, end) => {
      const rows = [["first", "", "apple"], ...generated];
      const grid = [["id", "note", "text"], ...rows];
      using folder = folderWith({
        "a.csv": grid.map((row) => row.map(quoted).join(separator)).join(end),
        "a.jsonl": rows.map(([id, note, text]) => JSON.stringify({ id, note, text })).join(end),
      });
      for (const name of ["a.csv", "a.jsonl"]) {
        const texts: string[] = [];
        const onText = (text: string) => texts.push(text);
        const corpus = await readCorpus(folder.path(name), {
          text: "text",
          language: "en",
          onText,
        });
        assert.deepEqual(tableOf(corpus).map(([id, note], row) => [id, note, texts[row]]), rows);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

Deno.test("a long table is read across the pieces of its file", async () => {
  const rows = Array.from({ length: 9000 }, (_, row) => `é${row},"café\r\nw${row % 50}"\r\n`);
  const corpus = await read("a.csv", `id,text\r\n${rows.join("")}`);
  assert.deepEqual(tableOf(corpus), rows.map((_, row) => [`é${row}`, `café w${row % 50}`]));
});

/** Each document's id, other cells and original text. */
async function rowsOf(name: string, content: string, options: ReadOptions = {}) {
  const texts: string[] = [];
  const corpus = await read(name, content, {
    language: "en",
    ...options,
    onText: (text) => texts.push(text),
  });
  return tableOf(corpus).map((row, index) => [...row.slice(0, -1), texts[index]]);
}

Deno.test("quotes that a tab-separated file leaves unescaped are text", async () => {
  const rows = [["1", "", '"Loud fan'], ["2", '"a', "quiet pump"], ["3", "b", 'a pipe of 2"'], [
    "4",
    "c",
    '"last',
  ]];
  const file = `id\tnote\ttext\r\n${rows.map((row) => `${row.join("\t")}\r\n`).join("")}`;
  assert.deepEqual(await rowsOf("a.tsv", file), rows);
  assert.deepEqual(await rowsOf("a.tsv", 'id\ttext\n1\t"two\r\n\tlines"\n2\t"a ""b""\tc"\n'), [
    ["1", "two\r\n\tlines"],
    ["2", 'a "b"\tc'],
  ]);
});

Deno.test("a long unquoted tab-separated file keeps every row", async () => {
  const cell = fc.string({ unit: fc.constantFrom("word", " "), minLength: 1 });
  const text = fc.tuple(fc.constantFrom("a", '"a'), cell, fc.constantFrom("z", 'z"'))
    .map((pieces) => pieces.join("")).filter((text) => !/^".*"$/.test(text));
  const rows = (await fc.sample(text, { seed: 1, numRuns: 9000 })).map((
    text,
    row,
  ) => [`r${row}`, text]);
  const file = ["id\ttext", ...rows.map((row) => row.join("\t"))].join("\r\n");
  assert.deepEqual(await rowsOf("a.tsv", file), rows);
});

Deno.test("a first row of data is never taken as the header", async () => {
  const files = [
    "n1\tbirds\tThe heron stood still\nn2\tfish\tA pike hid in the reeds\n",
    "tame\tPurring\nwild\tWolves howl at the moon\ntame\tThe dog sleeps all day\n",
    "2024-03-01,Late\n2024-03-02,The parcel came a week late\n",
    "The heron stood in the pond\nA pike hid in the reeds\n",
    "Where is my new card?\nHow do I close my account?\nCan I change my number?\n",
  ];
  for (const file of files) {
    await assert.rejects(read("a.csv", file), { name: "OptionError", message: /header: false/ });
    const lines = file.trim().split("\n").map((line) => line.split(/[\t,]/));
    assert.deepEqual(
      await rowsOf("a.csv", file, { header: false }),
      lines.map((cells, row) => [`${row + 1}`, ...cells]),
    );
    assert.equal((await read("a.csv", file, { header: true })).documentCount, lines.length - 1);
  }
  const corpus = await read("a.tsv", files[0], { header: false, id: "column_1" });
  assert.deepEqual([corpus.columns, corpus.rowOf(0).id], [["column_2"], "n1"]);
  using folder = folderWith({ "new.tsv": "n3\tbirds\tHeron\n" });
  assert.deepEqual(linesOf(await readCorpusFor(folder.path("new.tsv"), corpus)), ["heron"]);
  await assert.rejects(read("a.txt", files[0]), /format: "mallet"/);
});

Deno.test("questions, years and numbers may name columns", async () => {
  const answer = "The heron stood in the pond all day";
  for (
    const [header, cells] of [
      ["What did you see by the water today?", answer],
      ["Time,Tell us what you saw today", `10:15,${answer}`],
      ["2019,2020,text", `1500,1620,${answer}`],
      [",0,1", `0,7,${answer}`],
    ]
  ) {
    assert.deepEqual((await rowsOf("a.csv", `${header}\n${cells}\n`)).map((row) => row.at(-1)), [
      answer,
    ]);
  }
});

Deno.test("rows of labels under the header are no documents, and odd first answers are", async () => {
  const body =
    "R_7,2024-05-01,3,The lift is always broken\nR_8,2024-05-02,4,More desks by the windows\n";
  const idsBelow = async (rows: string) =>
    (await rowsOf("a.csv", `Key,StartDate,Q1,Q2\n${rows}\n${body}`, { id: "Key" })).map(([id]) =>
      id
    );
  const labels = "Your key,Start Date,Rate us from 1 to 5 in all,What would you change?";
  const imports = Array(4).fill(quoted('{"ImportId":"QID1"}'));
  for (
    const rows of [
      labels,
      `${labels}\n${imports}`,
      ",,,Open-Ended Response",
      "s,t,c,string",
      "string,time,1 2 3,string\nmeta,,class,meta",
    ]
  ) assert.deepEqual(await idsBelow(rows), ["R_7", "R_8"], rows);
  for (
    const row of [
      "R_6,,,Nothing",
      "test,N/A,N/A,Nothing",
      "withheld,withheld,withheld,Nothing",
      ",,2,Nothing",
      "Refused,Prefer not to say,Unsure,Nothing",
      ",,,Write here",
      "-,(none),-,",
      "s,t,c,text",
    ]
  ) {
    assert.equal((await idsBelow(row)).length, 3, row);
  }
});

Deno.test("names of options under the questions are no document where there is only an id", async () => {
  const file =
    "Respondent,Do you sail?,Why?\n,Response,Open-Ended Response\n301,Yes,For the quiet of the sea\n";
  assert.deepEqual(await rowsOf("a.csv", file), [["1", "301", "Yes", "For the quiet of the sea"]]);
});

Deno.test("the text column is the one that reads as prose", async () => {
  const others = {
    Cited: (row: number) =>
      `Lund A., Tides of the northern coast, Sea Stud, ${row}, pp. 3-9, (1998); `.repeat(8),
    Keywords: (row: number) => `tidal flats; wading birds; salt marsh; w${row}; `.repeat(5),
    Product: () =>
      "A long description that the shop wrote and that every row repeats word for word",
    Raw: (row: number) => JSON.stringify(Array(9).fill({ name: "tide gauge", row })),
  };
  for (const [name, cellOf] of Object.entries(others)) {
    const rows = [1, 2, 3, 4, 5, 6].map((row) =>
      `${quoted(cellOf(row))},Gulls followed boat ${"x".repeat(row)} into the harbour at dusk`
    );
    const corpus = await read("a.csv", `${name},Note\n${rows.join("\n")}`);
    assert.deepEqual(corpus.preprocessing.textColumns, ["Note"], name);
  }
});

Deno.test("JSON numbers come back as they were written", async () => {
  const digits = fc.stringMatching(/^-?(0|[1-9]\d{0,22})(\.0{0,8}\d{1,20})?([eE][-+]?\d{1,3})?$/);
  const numbers = [
    "1.10",
    "-0",
    "0.0000001",
    "1.0",
    ...await fc.sample(digits, { seed: 1, numRuns: 2000 }),
  ];
  const file = numbers.map((number) => `{"id":${number},"list":[${number}],"text":"tide"}`).join(
    "\n",
  );
  assert.deepEqual(
    await rowsOf("a.jsonl", file),
    numbers.map((number) => [number, `[${number}]`, "tide"]),
  );
});

Deno.test("records are found within one JSON value", async () => {
  const records = [{ id: "a", text: "low tide" }, { id: "b", text: "high wind" }];
  for (
    const value of [
      { count: 2, result: { posts: records } },
      { id: ["a", "b"], text: ["low tide", "high wind"] },
      { id: { 0: "a", 1: "b" }, text: { 0: "low tide", 1: "high wind" } },
      { a: { text: "low tide" }, b: { text: "high wind" } },
    ]
  ) {
    for (const indent of [0, 2]) {
      assert.deepEqual(
        await rowsOf("a.json", JSON.stringify(value, null, indent)),
        records.map(({ id, text }) => "result" in value ? [id, "result.posts", text] : [id, text]),
      );
    }
  }
});

Deno.test("a new key in every record widens the table only so far, and loses nothing", async () => {
  const lines = Array.from({ length: 3000 }, (_, row) => `{"text":"tide","k${row}":${row}}`);
  const corpus = await read("a.jsonl", lines.join("\n"));
  assert.ok(corpus.columns.length < 120);
  assert.equal(corpus.rowOf(5).values[corpus.columns.indexOf("k5")], "5");
  assert.equal(
    corpus.rowOf(2999).values[corpus.columns.indexOf("other_fields")],
    '{"k2999":"2999"}',
  );
});

Deno.test("a long header over short rows is refused before it fills the memory", async () => {
  const header = Array.from({ length: 5000 }, (_, column) => `c${column}`);
  const file = `text,${header}\n${"tide\n".repeat(20_000)}`;
  await assert.rejects(read("a.csv", file, { text: "text" }), LimitError);
});

Deno.test("a quoted cell is one cell, however much its lines look like rows", async () => {
  const rows = [["1", "1,cost\n2,noise"], ["4", "Booked in May\n12,500 euros for one room"]];
  const file = `id,text\n${rows.map(([id, text]) => `${id},${quoted(text)}`).join("\n")}`;
  assert.deepEqual(await rowsOf("a.csv", file), rows);
});

Deno.test("first answers that are words for types and roles are kept", async () => {
  const file = "sex,channel,note\nm,text,The tide came in early\nm,,\nf,string,Gulls took my lunch";
  assert.equal((await rowsOf("a.csv", file)).length, 3);
});

Deno.test("skipped rows are counted, and an option reads them", async () => {
  const header = "id,StartDate,text\n";
  const file = `Harbour survey\n${header}Key,Start Date,Why?\n1,2024-05-01,tide\n${header}` +
    "2,2024-05-02,wind\n";
  const corpus = await read("a.csv", file);
  assert.deepEqual(linesOf(corpus), ["tide", "wind"]);
  assert.deepEqual(corpus.summary.skipped, { titleRows: 1, labelRows: 1, repeatedHeaders: 1 });
  const all = await read("a.csv", file, { keepSkipped: true });
  assert.deepEqual(tableOf(all).map(([id]) => id), ["Harbour survey", "Key", "1", "id", "2"]);
  assert.deepEqual(all.summary.skipped, {});
});

Deno.test("a column without a name is kept when its first cell comes late", async () => {
  const rows = await rowsOf("a.csv", `text,\n${"tide,\n".repeat(600)}wind,call back\n`);
  assert.deepEqual([rows[0], rows[600]], [["1", "", "tide"], ["601", "call back", "wind"]]);
});

Deno.test("every list in a JSON value is read", async () => {
  const rows = [["1", "calm", "low tide"], ["2", "calm", "flat sea"], ["3", "rough", "high wind"]];
  for (const item of [(text: string) => ({ text }), (text: string) => text]) {
    const value = { calm: ["low tide", "flat sea"].map<unknown>(item), rough: [item("high wind")] };
    assert.deepEqual(await rowsOf("a.json", JSON.stringify(value)), rows);
  }
  const replies = [{ text: "It was late again today" }, { text: "Mine came on time" }];
  const post = JSON.stringify({ text: "Any news?", replies });
  assert.equal((await rowsOf("a.json", post))[0].at(-1), "Any news?");
  const page = JSON.stringify({ next: "b7", replies });
  assert.deepEqual((await read("a.json", page)).summary.skipped, { fieldsBesideRecords: 1 });
  assert.equal((await read("a.json", page, { keepSkipped: true })).rowOf(0).values[0], "b7");
});

Deno.test("records that have their text under another name are told of", async () => {
  const file = `${'{"text":"low tide"}\n'.repeat(600)}{"body":"high wind"}`;
  const notices: string[] = [];
  await read("a.jsonl", file, { onNotice: (notice) => notices.push(notice) });
  assert.match(notices.join(), /no "text" in 1 record/);
});

Deno.test("a first row of data is no header, though its text is short or asks", async () => {
  const body = "a-2,2021,The tide came in early today\na-3,2022,Gulls took all of my lunch\n";
  for (const text of ["DEAR ALL:", "Why?", "Thanks"]) {
    await assert.rejects(read("a.csv", `a-1,2020,${text}\n${body}`), OptionError);
  }
  assert.equal((await read("a.csv", `key,year,Why?\n${body}`)).documentCount, 2);
});

Deno.test("a first row may have a cell of millions of letters", async () => {
  const file = `key,text\n${"ω".repeat(9_000_000)},tide\n2,sail\n`;
  const corpus = await read("a.csv", file, { text: "text", language: "en" });
  assert.equal(corpus.documentCount, 2);
});
