// @ts-nocheck: tests go without type annotations
// Choosing rows, and splitting them into sentences.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { corpusFromTexts, readCorpusFor, splitCorpus } from "../../corpus/mod.ts";
import { sentencesOf } from "../../corpus/rows/segmenter.ts";
import { folderWith, read, tableOf } from "./helpers.ts";

const corpusOf = (cells, where, more) =>
  corpusFromTexts(cells.map((cell) => ({ cell, text: "tide" })), { text: "text", where, ...more });
const idsOf = (corpus) => tableOf(corpus).map(([id]) => id).join(" ");
const chosen = async (...args) => idsOf(await corpusOf(...args));
const refuses = (promise, part) =>
  assert.rejects(promise, (error) => error.name === "OptionError" && error.message.includes(part));

Deno.test("Conditions match values as groups do, and rows keep their numbers", async () => {
  const cells = ["North  East", "south", " ｎｏｒｔｈ east", "", "3.0", "3", "30", "003"];
  assert.equal(await chosen(cells, "CELL = north east"), "1 3");
  assert.equal(await chosen(cells, "cell=3"), "5 6");
  assert.equal(await chosen(cells, "cell=30.0"), "7");
  assert.equal(await chosen(cells, "cell="), "4");
  assert.equal(await chosen(cells, ["cell!=3", "cell!=", "id>2"]), "3 7 8");
  assert.equal(await chosen(cells, "cell=north east", { range: "1:" }), "3");
  assert.equal(
    await chosen(["1234567890123456789", "1234567890123456788"], "cell=1234567890123456788"),
    "2",
  );
});

Deno.test("Numbers are compared by value, and what is left out is counted", async () => {
  const cells = ["9", "10", "$1,200", "2,5", "-1", "", "NA", "many"];
  assert.equal(await chosen(cells, "cell>9"), "2 3");
  assert.equal(await chosen(cells, "cell>=9"), "1 2 3");
  assert.equal(await chosen(cells, "cell<2.5"), "5");
  assert.deepEqual((await corpusOf(cells, "cell<=2.5")).summary.skipped, {
    unmatchedRows: 3,
    rowsWithBlankCell: 2,
    rowsWithUnreadableCell: 1,
  });
});

Deno.test("A number is the same however it is marked, and a doubtful one is refused", async () => {
  const cells = ["1000", "1,000", "$1,000.00", "4,0", "0,125", "1e3"];
  assert.equal(await chosen(cells, "cell=1,000"), "1 2 3");
  assert.equal(await chosen(cells, "cell=4"), "4");
  for (const where of ["cell!=1000", "cell<>1000", "`cell` !== “1000”"]) {
    assert.equal(await chosen(cells, where), "4 5 6");
  }
  assert.equal(await chosen(["0,125", "2"], "cell<'1'"), "1");
  assert.equal(await chosen(["10%", "20%"], "cell<15%"), "1");
  await refuses(chosen(["0.1", "0.2"], "cell<15%"), "0.1");
  await refuses(chosen(["1.200", "3,5", "2000"], "cell>1000"), "1.200");
  const rows = ["1", "10"].map((end) => ({
    version: `1.${end}`,
    month: `2020.${end}`,
    text: "tide",
  }));
  for (const where of ["version=1.1", "month=2020.1"]) {
    assert.equal(idsOf(await corpusFromTexts(rows, { where })), "1");
  }
  await refuses(corpusFromTexts(rows, { where: "version>1.0" }), "version");
});

Deno.test("An exclusion that meets no row is pointed out", async () => {
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  await chosen(["north", "south"], ["cell!=nroth", "cell!=south"], { onNotice });
  assert.equal(notices.filter((notice) => notice.includes("cell!=")).length, 1);
});

Deno.test("A coarser date stands for its whole period", async () => {
  const cells = [
    "2019-12-31",
    "29 Feb 2020",
    "2020-03-01",
    "2020-03-31T23:00",
    "2021-01-01",
    "2020",
  ];
  assert.equal(await chosen(cells, "cell<2020-03"), "1 2");
  assert.equal(await chosen(cells, "cell<=2020-03"), "1 2 3 4");
  assert.equal(await chosen(cells, "cell>2020-03"), "5");
  assert.equal(await chosen(cells, "cell>=March 2020"), "3 4 5");
  assert.equal(await chosen(cells, "cell<=2020"), "1 2 3 4 6");
  assert.equal(await chosen(cells, "cell=2020-Q1"), "2 3 4");
  const days = [20191231, 20200301].map((date) => ({ date, text: "tide" }));
  assert.equal(idsOf(await corpusFromTexts(days, { where: "date>=2020" })), "2");
});

Deno.test("Dates that are bare numbers are chosen as dates, or else the doubt is named", async () => {
  const choose = async (name, cells, test) =>
    idsOf(
      await corpusFromTexts(cells.map((cell) => ({ [name]: cell, text: "tide" })), {
        where: name + test,
      }),
    );
  for (const cells of [[20191231, 20200423], [201912, 202004], [1577750400, 1587600000]]) {
    for (const name of ["date", "ts"]) assert.equal(await choose(name, cells, "<2020-03"), "1");
    assert.equal(await choose("date", cells, ">=2020"), "2");
    await refuses(choose("ts", cells, ">=2020"), `${cells[0]}`);
    assert.equal(await choose("ts", cells, ">=2020.00"), "1 2");
  }
  assert.equal(await choose("date", [1587600000, 1587600100], ">1587600050"), "2");
  assert.equal(await choose("price", [150003, 900, 2500], ">2000"), "1 3");
  await refuses(choose("time", [190003, 900, 2500], ">2000"), "190003");
});

Deno.test("The order of day and month is proven or given, and never guessed", async () => {
  const cells = Array.from({ length: 700 }, (_, row) => row === 1 ? "1/4/2020" : "4/1/2020");
  assert.equal(await chosen([...cells, "12/31/2020"], "cell<2020-03"), "2");
  assert.equal(await chosen([...cells, "31/1/2020"], "cell>2020-03"), "2");
  assert.equal(await chosen(cells, "cell<2020-03", { dateOrder: "mdy" }), "2");
  assert.equal(await chosen(["4/1/2020", "4/1/2021"], "cell<=2020"), "1");
  await refuses(chosen(cells, "cell<2020-03"), "dateOrder");
  await refuses(chosen(["2020-03-20"], "cell<3/4/2020"), "dateOrder");
  await refuses(chosen(["21/03/04"], "cell<2020"), "dateOrder");
  await refuses(chosen(["13/1/2020", "1/13/2020"], "cell<2021"), "1/13/2020");
});

Deno.test("A condition that cannot work names its cause", async () => {
  const cells = ["north", "south"];
  await refuses(chosen(cells, "area=north"), '"cell"');
  await refuses(chosen(cells, "area!=north"), '"cell"');
  await refuses(chosen(cells, "cell<north"), '"north"');
  await refuses(chosen(cells, "cell<3"), '"south"');
  await refuses(chosen(cells, "cell=west"), '"south"');
  await refuses(chosen(cells, ["cell=north", "cell=south"]), "cell=south");
  await refuses(chosen(cells, "cell"), "COLUMN=VALUE");
  await refuses(chosen(["2020-03-01 10:00"], "cell<2020-03-01 12:00"), "12:00");
});

Deno.test("A run's table gives its text, without guards or old shares", async () => {
  const file = "id,status,tokens,topic,topic_0,topic_1,note,sentence,topic_name,text\n" +
    "a,ok,1,0,0.9,0.1,a note that is far longer than the text is,1,Sea,tide\n" +
    "a,ok,1,1,0.1,0.9,'=1,2,Food,'- oven\n";
  const texts = [];
  const onText = (text) => texts.push(text);
  const corpus = await read("a.csv", file, { where: "topic_name=food", sentences: true, onText });
  assert.deepEqual(corpus.columns, ["sentence", "topic", "note", "topic_name"]);
  assert.deepEqual(tableOf(corpus), [["a", "2", "1", "=1", "Food", "oven"]]);
  assert.deepEqual(texts, ["- oven"]);
  assert.deepEqual((await read("a.csv", file, { codes: "topic_name" })).columns, corpus.columns);
  assert.equal((await read("a.csv", file, { where: "topic_1<0.5" })).preprocessing.sentences, true);
  await refuses(read("a.csv", file.replace(",text", ",more"), { where: "topic=1" }), "no text");
});

Deno.test("Sentences end where a reader would end them", () => {
  for (
    const marked of [
      "Dr. Lee met Mr. J. Smith at 5 p.m. on Friday. |It cost approx. 3.50 euros, e.g. Tea.",
      "The flight was\nlate. |We were,\r\nAnn said, cross.",
      "We waited for three hours at the gate before the flight to\nDublin left.\n\n|Never again",
      "Late flight\n|Rude staff",
      "late flight\n\n|rude staff",
      "late flight\r\n\r\n|rude staff",
      "Faults: 1. Late. |2. Rude.",
      "1. Late.\n|2. Rude.",
      "food was bad. |staff were rude.|Never again!!! :-(",
      "Bags, seats etc. cost more. |See https://example.com/?a=B.C today.",
      'She said "Why?" and left.<br /><br />|So did I. |No. |Gate no. 5 shut.',
      "電池が切れた。|「遅い。」と言われた！|もう買わない",
      "",
      " ... ",
    ]
  ) {
    const expected = marked.split("|").map((sentence) => sentence.trim());
    assert.deepEqual([...sentencesOf(marked.replaceAll("|", ""))], expected);
  }
});

Deno.test("Splitting loses nothing, however long the text", () => {
  const unit = fc.constantFrom(..."aB1.!。 \n\r<>あ😀", "Mr.", "word", "<br>", "x".repeat(900));
  const bare = (text) => text.replace(/\s/g, "");
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 150, size: "max" }),
      (text) => bare([...sentencesOf(text)].join("")) === bare(text),
    ),
    { seed: 1 },
  );
  const sentences = Array.from(
    { length: 300 },
    (_, at) => `We sat ${"on and ".repeat(at ** 2 % 401)}on.`,
  );
  assert.deepEqual([...sentencesOf(sentences.join(" "))], sentences);
});

Deno.test("Sentences keep their row, and a model of them splits new text", async () => {
  const rows = [{ sentence: "x", text: "Tide. Oven." }, { sentence: "y", text: "" }];
  const corpus = await corpusFromTexts(rows, { sentences: true });
  assert.deepEqual(corpus.columns, ["input_sentence", "sentence"]);
  assert.deepEqual(tableOf(corpus), [["1", "x", "1", "tide"], ["1", "x", "2", "oven"], [
    "2",
    "y",
    "1",
    "",
  ]]);
  using folder = folderWith({ "new.txt": "Oven. Tide.\n" });
  const path = folder.path("new.txt");
  assert.equal(idsOf(await readCorpusFor(path, corpus)), "1 1");
  assert.equal(idsOf(await readCorpusFor(path, corpus, { sentences: false })), "1");
});

Deno.test("The sentences of a row are held out together", async () => {
  const texts = Array.from({ length: 40 }, (_, row) => `Tide a${row}. Oven b${row}. Thanks.`);
  const corpus = await corpusFromTexts(texts, { sentences: true, minDf: 1 });
  const { training, heldOut } = splitCorpus(corpus, { heldOut: 0.25 });
  const rowsIn = (part) => new Set(idsOf(part).split(" "));
  assert.deepEqual([rowsIn(training).size, rowsIn(heldOut).size], [30, 10]);
});
