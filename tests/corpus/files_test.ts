// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { readCorpus } from "../../corpus/mod.ts";
import { readLines } from "../../corpus/readers/file.ts";
import { EncodingError, OptionError } from "../../internal/errors.ts";
import { folderWith, linesOf, madeUpTexts, read, tableOf } from "./helpers.ts";

Deno.test("each line is a document, and its number is its id", async () => {
  for (const end of ["\n", "\r\n", "\r"]) {
    const corpus = await read("a.txt", ["apple", "", "pear", "", " ", ""].join(end));
    assert.deepEqual(tableOf(corpus), [["1", "apple"], ["2", ""], ["3", "pear"]]);
  }
});

Deno.test("a CRLF between two pieces of a file is one line end", async () => {
  const corpus = await read("a.txt", "abc\r\n".repeat(70_000), { format: "tokens" });
  assert.equal(corpus.documentCount, 70_000);
  assert.equal(corpus.summary.emptyDocuments, 0);
});

Deno.test("tokens stay exactly as they are, unless an option says otherwise", async () => {
  const file = "The  the\t12 ＡＩ __proto__ cats,\nthe cats\n\n";
  assert.deepEqual(linesOf(await read("a.txt", file, { format: "tokens" })), [
    "The the 12 ＡＩ __proto__ cats,",
    "the cats",
    "",
  ]);
  const corpus = await read("a.txt", file, { format: "tokens", stopwords: ["the"], lemmas: true });
  assert.deepEqual(linesOf(corpus), ["The 12 ＡＩ __proto__ cats,", "cat", ""]);
});

Deno.test("a range keeps the rows' numbers", async () => {
  const file = "apple\npear\nplum\nfig\n";
  assert.deepEqual(tableOf(await read("a.txt", file, { range: "1:3" })), [
    ["2", "pear"],
    ["3", "plum"],
  ]);
  assert.deepEqual(linesOf(await read("a.txt", file, { range: "3:" })), ["fig"]);
  assert.deepEqual(linesOf(await read("a.txt", file, { range: ":1" })), ["apple"]);
  await assert.rejects(read("a.txt", file, { range: "4:9" }), /"4:9" starts after/);
});

Deno.test("gzip may have several members, and is refused when cut short", async () => {
  const both = Buffer.concat([gzipSync("apple\n"), gzipSync("pear\n")]);
  assert.deepEqual(linesOf(await read("a.txt.gz", both)), ["apple", "pear"]);
  await assert.rejects(read("a.txt.gz", both.subarray(0, -6)), SyntaxError);
});

Deno.test("a folder is read in a stable order, without what is no document", async () => {
  using folder = folderWith({
    "sport/b.txt": "goal\nkeeper",
    "sport/a.txt.gz": gzipSync("tennis"),
    "sport/LICENSE.txt": "terms",
    "art/old/c": "canvas",
    "top.txt": "",
    "README.md": "notes",
    ".git/config": "core",
    "photo.png": new Uint8Array([0x89, 0]),
    "lda-run/model.lda": "model",
    "lda-run/report.html": "report",
  });
  Deno.symlinkSync(folder.root, folder.path("art/loop"), { type: "dir" });
  const notices: string[] = [];
  const corpus = await readCorpus(folder.root, { onNotice: (notice) => notices.push(notice) });
  assert.deepEqual(corpus.columns, ["folder"]);
  assert.deepEqual(tableOf(corpus), [
    ["art/old/c", "art/old", "canvas"],
    ["sport/a.txt.gz", "sport", "tennis"],
    ["sport/b.txt", "sport", "goal keeper"],
    ["top.txt", "", ""],
  ]);
  assert.match(notices.join(), /Leaving out .*"photo.png", ".git", "README.md", .* and 2 more/);
});

Deno.test("several text files are a document each, unless the format says lines", async () => {
  using folder = folderWith({ "a.txt": "apple\npear", "b.txt": "plum" });
  const paths = [folder.path("a.txt"), folder.path("b.txt")];
  assert.deepEqual(linesOf(await readCorpus(paths)), ["apple pear", "plum"]);
  assert.deepEqual(tableOf(await readCorpus(paths, { format: "lines" })), [
    ["1", paths[0], "apple"],
    ["2", paths[0], "pear"],
    ["3", paths[1], "plum"],
  ]);
});

Deno.test("standard input may be gzipped", async () => {
  const module = new URL("../../mod.ts", import.meta.url).href;
  const script = `console.log((await (await import("${module}")).readCorpus("-")).vocabulary[0])`;
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", script],
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await ReadableStream.from([gzipSync("apples\n")]).pipeTo(child.stdin);
  assert.equal(new TextDecoder().decode((await child.output()).stdout), "apple\n");
});

Deno.test("with no input, the Brown corpus is read without its tags", async () => {
  const texts: string[] = [];
  const notices: string[] = [];
  const corpus = await readCorpus(undefined, {
    range: ":2",
    onText: (text) => texts.push(text),
    onNotice: (notice) => notices.push(notice),
  });
  assert.match(notices[0], /Brown corpus.*non-commercial/);
  await assert.rejects(readCorpus([]), /no documents/);
  assert.deepEqual([corpus.columns, corpus.rowOf(1)], [["genre"], {
    id: "ca02",
    values: ["news"],
  }]);
  assert.match(texts[0], /^The Fulton County Grand Jury said Friday .* "no evidence" .* place\./);
});

Deno.test("UCI and LDA-C give the same bags", async () => {
  using folder = folderWith({
    "docword.x.txt": "4\n3\n3\n1 1 2\n1 3 1\n3 3 2\n",
    "x.dat": "2 0:2 2:1\n0\n1 2:2\n0\n",
    "vocab.x.txt": "apple\nunused\nThe\n",
  });
  const vocabulary = folder.path("vocab.x.txt");
  const uci = await readCorpus(folder.path("docword.x.txt"));
  const ldac = await readCorpus(folder.path("x.dat"), { vocabulary });
  for (const corpus of [uci, ldac]) {
    assert.deepEqual(linesOf(corpus), ["apple apple The", "", "The The", ""]);
    assert.deepEqual(corpus.vocabulary, ["The", "apple"]);
    assert.equal(corpus.preprocessing.ordered, false);
  }
});

Deno.test("bags are read as gensim and R write them", async () => {
  using folder = folderWith({
    "a.uci": "2      \n1      \n2      \n1 1 2.0\n2 1 1\n",
    "a.uci.vocab": "apple\nunused\n",
    "b.mm": "%%MatrixMarket matrix coordinate real general\n2 1 2   \n1 1 2\n2 1 1\n",
    "c.ldac": "1 0:1e+06\n",
  });
  const vocabulary = folder.path("a.uci.vocab");
  const expected = ["apple apple", "apple"];
  assert.deepEqual(linesOf(await readCorpus(folder.path("a.uci"))), expected);
  assert.deepEqual(linesOf(await readCorpus(folder.path("b.mm"), { vocabulary })), expected);
  assert.equal((await readCorpus(folder.path("c.ldac"), { vocabulary })).tokenCount, 1_000_000);
});

Deno.test("a byte order mark decides the encoding, and Windows' labels are known", async () => {
  const little = Buffer.from("\ufeffcafé\r\n", "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16(), Buffer.from("\ufeffcafé")]) {
    for (const encoding of [undefined, "cp1252"]) {
      assert.deepEqual(linesOf(await read("a.txt", bytes, { encoding, format: "tokens" })), [
        "café",
      ]);
    }
  }
  const samples = {
    CP932: ["944c", "猫"],
    cp936: ["c3a8", "猫"],
    cp949: ["b9b0", "물"],
    "latin-1": ["e9", "é"],
  };
  for (const [encoding, [hex, word]] of Object.entries(samples)) {
    const corpus = await read("a.txt", Buffer.from(hex, "hex"), { encoding, format: "tokens" });
    assert.deepEqual(corpus.vocabulary, [word]);
  }
});

Deno.test("bad bags are refused with their line, and huge counts with the limit", async () => {
  using folder = folderWith({ "words.txt": "apple\npear\n" });
  const refused = (format: "uci" | "ldac", file: string, message: RegExp) =>
    assert.rejects(read("bag", file, { format, vocabulary: folder.path("words.txt") }), message);
  await refused("ldac", "1 0:1\n2 0:1\n", /line 2, "2 0:1", is not LDA-C/);
  await refused("ldac", "1 2:1\n", /word 2, which is not among the 2/);
  await refused("uci", "1\n2\n1\n1 0 1\n", /word 0, which is not among/);
  await refused("uci", "2\n2\n2\n2 1 1\n1 1 1\n", /line 5, "1 1 1", is out of order/);
  await refused("uci", "1\n2\n2\n1 1 1\n", /1 entries and its header says 2/);
  await refused("uci", "1\n9\n1\n1 1 1\n", /"vocabulary" has 2/);
  await refused("ldac", "1 0:1.5\n", /whole numbers/);
  await refused("uci", "400000000\n2\n1\n", /limit of 50,000,000 documents/);
  await refused("uci", "40000000\n2\n1\n40000000 1 1\n", /documents for so few counts/);
  await refused("uci", "40000000\n2\n1\n1 1 1\n", /documents for so few counts/);
  await refused("ldac", "1 0:99999999999\n", /line 1, .* mean count past the limit/);
  await refused("ldac", "1 0:9000000\n".repeat(200), /line 2, .* mean count past the limit/);
  await assert.rejects(read("a.ldac", "1 0:1\n"), /"vocabulary"/);
});

Deno.test("a missing, empty or binary input names its cause", async () => {
  await assert.rejects(readCorpus("no such file.txt"), {
    name: "NotFound",
    message: /"no such file.txt"/,
  });
  await assert.rejects(read("a.txt", ""), /no documents/);
  await assert.rejects(read("a.csv", "id,text\n"), /no documents/);
  await assert.rejects(read("a.pdf", "%PDF-1.7"), SyntaxError);
  await assert.rejects(read("a.txt", new Uint8Array([0x63, 0x61, 0x66, 0xe9])), /"encoding"/);
});

Deno.test("a wrong option is an OptionError that names it", async () => {
  const wrong = [
    [{ minDf: 0.5 }, '"minDf" is 0.5'],
    [{ maxDf: 50 }, '"maxDf" is 50'],
    [{ chunk: -1 }, '"chunk" is -1'],
    [{ workers: 0 }, '"workers" is 0'],
    [{ range: "5:2" }, '"range" is "5:2"'],
    [{ range: "5" }, '"range" is "5"'],
    [{ format: "xml" }, '"format" is "xml"'],
    [{ encoding: "morse" }, '"encoding" is "morse"'],
    [{ language: "english" }, '"language" is "english"'],
    [{ language: "jp" }, '"language" is "jp"'],
    [{ pos: ["nouns"] }, '"pos" is "nouns"'],
    [{ pos: ["noun"], language: "en" }, '"pos" on text'],
    [{ text: "body", format: "lines" }, '"text" as the input is read as lines'],
    [{ mindf: 2 }, '"mindf" is no option'],
  ] as const;
  for (const [options, message] of wrong) {
    await assert.rejects(
      read("a.txt", "apple", options as never),
      (error) => error instanceof OptionError && error.message.includes(message),
    );
  }
  await assert.rejects(read("a.txt", "apple", { minDf: "2" } as never), TypeError);
  await assert.rejects(readCorpus(7 as never), TypeError);
});

Deno.test("a signal ends the reading with its reason", async () => {
  const controller = new AbortController();
  const options = {
    signal: controller.signal,
    onText: () => controller.abort(new Error("Enough")),
  };
  await assert.rejects(read("a.txt", madeUpTexts(50).join("\n"), options), /Enough/);
});

Deno.test("a list keeps its inner blank lines", async () => {
  using folder = folderWith({ "names.txt": "\ufeffSport \r\n\r\nArt\r\n\r\n" });
  assert.deepEqual(await readLines(folder.path("names.txt")), ["Sport", "", "Art"]);
});

Deno.test("a list that is not UTF-8 is refused, without advice on the input's encoding", async () => {
  using folder = folderWith({ "list.txt": new Uint8Array([0x63, 0xe9]) });
  await assert.rejects(
    readLines(folder.path("list.txt")),
    (error) => error instanceof EncodingError && !error.message.includes('"encoding"'),
  );
});

Deno.test("relative inputs start from cwd, and keep their ids", async () => {
  using folder = folderWith({ "a.txt": "apple", "more/b.txt": "pear" });
  assert.deepEqual(tableOf(await readCorpus(["a.txt", "more"], { cwd: folder.root })), [
    ["a.txt", "", "apple"],
    ["more/b.txt", "more", "pear"],
  ]);
});
