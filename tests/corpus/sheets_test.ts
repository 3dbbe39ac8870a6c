// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readCorpus } from "../../corpus/mod.ts";
import { folderWith, tableOf } from "./helpers.ts";
import { partsOf, sheet, text, zip } from "./workbooks.ts";

/** Reads the files in their order, or else the given inputs. */
async function read(files, options = {}, inputs = Object.keys(files)) {
  using folder = folderWith(files);
  return await readCorpus(inputs, { codes: "code", cwd: folder.root, workers: 1, ...options });
}

async function codesOf(...given) {
  const corpus = await read(...given);
  const place = corpus.columns.findIndex((name) => /^code$/i.test(name));
  return tableOf(corpus).map((row) => row[place + 1]);
}

const DATA = "id,body,shop\n007,The tide came in,N\n008,-The oven is hot,S\n009,A sail tore,N\n";
const SHEET = "id,text,code\n007,The tide came in,sea\n008,'-The oven is hot,food\n";

Deno.test("A sheet gives the corpus that typing its codes into the data gives", async () => {
  const typed = "id,body,shop,code\n007,The tide came in,N,sea\n008,-The oven is hot,S,food\n" +
    "009,A sail tore,N,\n";
  const expected = await read({ "data.csv": typed });
  const cells = (...row) => row.map((cell) => text(cell)).join("");
  const xml = sheet([
    cells("id", "text", "code"),
    `<c><v>8</v></c>${cells("-The oven is hot", "food")}`,
    `<c><v>7</v></c>${cells("The tide came in", "sea")}`,
  ]);
  const saved = {
    "plain.csv": SHEET,
    "excel.csv": "ID;Text;Code;note\r\n9;A sail tore;;odd\r\n8;-The oven is hot;food;\r\n" +
      "7;The tide came in ;sea;\r\n;;;\r\n",
    "book.xlsx": await zip(partsOf([{ name: "first", xml }])),
    "copy.csv": typed,
    "ids.csv": "id,code\n7,sea\n8,food\n",
    "unnamed": SHEET,
  };
  for (const [name, content] of Object.entries(saved)) {
    for (const inputs of [["data.csv", name], [name, "data.csv"]]) {
      const corpus = await read({ "data.csv": DATA, [name]: content }, {}, inputs);
      assert.deepEqual([corpus.columns, tableOf(corpus)], [expected.columns, tableOf(expected)]);
    }
  }
});

Deno.test("The latest code wins, and a blank or an uncoded sheet changes nothing", async () => {
  const files = {
    "data.csv": "id,text,Code\n7,The tide came in,old\n8,-The oven is hot,\n9,A sail tore,own\n",
    "first.csv": SHEET,
    "second.csv": "id,text,code\n7,The tide came in,\n8,-The oven is hot,heat\n",
    "third.csv": "id,text,code\n9,A sail tore,\n",
    "empty.csv": "id,text,code\n",
  };
  assert.deepEqual(await codesOf(files), ["sea", "heat", "own"]);
});

Deno.test("Codes find their rows in every kind of data", async () => {
  const coded = (id) => `id,text,code\n${id},A sail tore,sea\n`;
  const cases = [
    ["a.csv", "shop,body\nN,The oven is hot\nS,A sail tore\n", 2, { text: "body" }],
    ["a.csv", "key,a,b\nx,The oven,is hot\ny,A sail,tore\n", "y", { id: "key", text: ["a", "b"] }],
    ["a.jsonl", '{"body":"The oven is hot"}\n{"body":"A sail\\r\\ntore"}\n', 2],
    ["a.txt", "The oven is hot\nA sail tore\n", 2],
    ["a.txt", "The oven is hot\nA sail tore\n", 2, { format: "tokens" }],
    ["a.txt", "Left out\nThe oven is hot\nA sail tore\n", 3, { range: "1:" }],
    ["a.csv", "id,text\n7,The oven is hot\n007,A sail tore\n", 7],
    ["a.csv", "id,text\n570306133677760513,Hot\n570306133677760999,A sail tore\n", "5.70306E+17"],
    ["a.csv", "id,text\n100000000001,A sail tore\n100000000002,A sail tore\n", "100000000002"],
  ];
  for (const [name, data, id, options] of cases) {
    assert.deepEqual(await codesOf({ [name]: data, "s.csv": coded(id) }, options), ["", "sea"]);
  }
  const files = {
    "in/a.txt": "The oven is hot",
    "in/b.txt": "A sail tore",
    "s.csv": coded("b.txt"),
  };
  assert.deepEqual(await codesOf(files, {}, ["in", "s.csv"]), ["", "sea"]);
});

Deno.test("Codes follow chosen rows and sentences", async () => {
  const data =
    "body,shop\nThe oven is hot.,S\nSo good. A sail tore. So good.,N\nThe tide came in.,N\n";
  const rows = "id,text,code\n1,The oven is hot.,food\n3,The tide came in.,sea\n";
  const where = { where: "shop=N" };
  assert.deepEqual(await codesOf({ "a.csv": data, "s.csv": rows }, where), ["", "sea"]);
  const sentences = "id,sentence,text,code\n2,3,So good.,praise\n2,2,A sail tore.,sea\n";
  const files = { "a.csv": data, "s.csv": sentences };
  assert.deepEqual(await codesOf(files, { ...where, sentences: true }), ["", "sea", "praise", ""]);
  await assert.rejects(read(files), /id "2", sentence 3/);
});

Deno.test("A code that does not fit its row is refused, and the row is named", async () => {
  const sheets = [
    [`${SHEET}9,The mast broke,sea\n`, /"9"/],
    [`${SHEET}10,The mast broke,sea\n`, /"10"/],
    ["id,text,code\n8,The tide came in,sea\n", /"8"/],
    ["id,text,code\nJan-07,The tide came in,sea\n", /"Jan-07"/],
    ["id,text,code\n7,Another month,\n8,With the same ids,\n", /"7"/],
  ];
  for (const [content, row] of sheets) {
    await assert.rejects(read({ "data.csv": DATA, "s.csv": content }), row);
  }
  await assert.rejects(read({ "a.txt": "Tide\nOven\n", "s.csv": "id,code\n2,sea\n" }), /"2"/);
});

Deno.test("A coded table of other rows is more data, and a sheet can code it", async () => {
  const files = {
    "jan.csv": "id,text,code\n1,A sail tore,sea\n",
    "feb.csv": "id,text,code\n7,The tide came in,\n8,-The oven is hot,\n9,Fresh bread,food\n",
    "first.csv": SHEET,
  };
  assert.deepEqual(await codesOf(files), ["sea", "sea", "food", "food"]);
});

Deno.test("Without codes, a sheet is refused, and a table with a row of its own is data", async () => {
  const plain = { codes: undefined };
  const cases = [
    ["a.csv", DATA, SHEET],
    ["a.txt", "Rain\nA sail tore\n", "id,text,kind,guess,confidence\n2,A sail tore,,sea,0.5\n"],
    ["a.csv", "text\nSo good. So hot.\n", "id,sentence,text,code\n1,2,So hot.,x\n", true],
  ];
  for (const [name, data, sheet, sentences] of cases) {
    for (const inputs of [[name, "s.csv"], ["s.csv", name]]) {
      const files = { [name]: data, "s.csv": sheet };
      await assert.rejects(read(files, { ...plain, sentences }, inputs), /s\.csv.*codes/);
    }
  }
  const others = ["id,text,code\n7,-The oven is hot,\n8,The tide came in,\n", "id,text,code\n"];
  for (const [index, other] of others.entries()) {
    const corpus = await read({ "a.csv": SHEET, "b.csv": other }, plain);
    assert.equal(corpus.documentCount, [4, 2][index]);
  }
});

Deno.test("No row counts twice or vanishes", async () => {
  const bare = "text,code\nThe tide came in,sea\n";
  const own = "text,code\nThe tide came in,\n-The oven is hot,\nA sail tore,sea\n";
  for (const data of [DATA, own]) {
    for (const inputs of [["a.csv", "s.csv"], ["s.csv", "a.csv"]]) {
      await assert.rejects(read({ "a.csv": data, "s.csv": bare }, {}, inputs), /s\.csv/);
    }
  }
  const renamed = { "a.csv": DATA, "first.csv": SHEET, "s.csv": SHEET.replace("code", "kind") };
  await assert.rejects(read(renamed), /s\.csv/);
  const months = { "a.csv": DATA, "s.csv": SHEET, "b.csv": "id,text\n7,Rain\n" };
  assert.deepEqual(await codesOf(months), ["sea", "food", "", ""]);
  const sentences = {
    "a.csv": "text\nSo good. So hot.\n",
    "s.csv": "sentence,text,code\n2,So hot.,x\n",
  };
  await assert.rejects(read(sentences, { sentences: true }), /s\.csv/);
  await assert.rejects(read({ "a.csv": DATA, "s.csv": `${SHEET}10,The mast broke,\n` }), /"10"/);

  const files = {
    "s.csv": "id,text,code\n5,Fresh bread,food\n",
    "jan.csv": own,
    "feb.csv": "text,code\nA sail tore,\nFresh bread,\nA sail tore,\nA sail tore,\nRain,sky\n",
  };
  assert.deepEqual(await codesOf(files), ["", "", "sea", "", "food", "", "", "sky"]);
});
