// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { readBatches } from "../../corpus/batches.ts";
import { createEncoder } from "../../corpus/encoder.ts";
import {
  buildCorpus,
  buildCorpusFor,
  corpusFromTexts,
  readCorpus,
  readCorpusFor,
} from "../../corpus/mod.ts";
import { contentsOf, folderWith, linesOf, madeUpTexts, read, tableOf } from "./helpers.ts";

Deno.test("new input gets the tokens that training saw, from a lexicon saved as JSON", async () => {
  const texts = madeUpTexts(8200, 4).map((text, at) => at % 9 ? text : `Sea level ${text}`);
  using folder = folderWith({ "a.txt": texts.join("\n") });
  const path = folder.path("a.txt");
  const corpus = await readCorpus(path, { extraStopwords: ["battery", "united_nations"] });
  assert.ok(corpus.summary.phrases > 0);
  const { vocabulary, preprocessing } = corpus;
  const lexicon = JSON.parse(JSON.stringify({ vocabulary, preprocessing }));

  const batches = await Array.fromAsync(readBatches(path, lexicon));
  assert.ok(batches.length > 1);
  assert.deepEqual(batches.flatMap(tableOf), tableOf(corpus));

  const whole = await readCorpusFor(path, lexicon);
  const { stopwords, boilerplate, rare, common } = corpus.summary.droppedTokens;
  assert.deepEqual(tableOf(whole), tableOf(corpus));
  assert.deepEqual(whole.summary.droppedTokens, {
    stopwords,
    boilerplate,
    rare: 0,
    common: 0,
    unknown: rare + common,
  });

  const printed = linesOf(corpus).map((line) => line.split(" "));
  assert.deepEqual(linesOf(buildCorpusFor(printed, lexicon)), linesOf(corpus));
  assert.deepEqual(
    createEncoder(lexicon).blockOf([...printed[0], "zzzz"]).tokens,
    corpus.tokensOf(0),
  );
});

Deno.test("a model of release 0.1.0 keeps its spelling", () => {
  const preprocessing = {
    ...{ language: "en", chunk: 0, ordered: true, textColumns: [], idColumn: null, pos: null },
    ...{ userWords: [], stopwords: ["per", "the", "us"], lemmas: true },
    phrases: [["co", "operation", "co_operation"] as const],
  };
  const vocabulary = ["gate", "co_operation", "cent", "US"];
  const tokens = createEncoder({ vocabulary, preprocessing }).encode(
    "Mr Gates: co-operation per cent in the US",
  );
  assert.deepEqual([...tokens], [0, 1, 2]);
});

Deno.test("documents to go on with keep a model's words and steps, and add words", async () => {
  const from = await corpusFromTexts(["Gesetze Gesetze Hafen Zoll"], {
    language: "de",
    extraStopwords: ["Zoll"],
    chunk: 7,
  });
  using folder = folderWith({
    "a.txt": "Gesetz Zoll Schiff\nSchiffe Anker\n",
    "b.txt": "hafen Kai",
  });
  const corpus = await readCorpus(folder.path("a.txt"), { from, minDf: 2 });
  assert.deepEqual(linesOf(corpus), ["gesetze schiff", "schiff"]);
  assert.equal(corpus.preprocessing.chunk, 7);
  const again = await readCorpus(folder.path("a.txt"), { ...corpus.settings, from });
  assert.deepEqual(contentsOf(again), contentsOf(corpus));

  const both = { ...corpus, vocabulary: [...corpus.vocabulary, "hafen"] };
  assert.deepEqual([...createEncoder(both).encode("Schiffen Häfen")], [0, 2]);
  const tokens = await readCorpus(folder.path("b.txt"), { from, format: "tokens" });
  assert.deepEqual([linesOf(tokens), tokens.preprocessing.language], [["hafen Kai"], "de"]);
});

Deno.test("texts in memory make a corpus with no permission", { permissions: "none" }, async () => {
  async function* records() {
    yield { key: "a", body: "The batteries <b>died</b>", stars: 1 };
    yield { key: "b", body: "", stars: 5 };
  }
  assert.deepEqual(tableOf(await corpusFromTexts(records(), { text: "body", id: "key" })), [
    ["a", "1", "battery die"],
    ["b", "5", ""],
  ]);
  await assert.rejects(corpusFromTexts([]), /no documents/);
  await assert.rejects(corpusFromTexts(["fig"], { sheet: 1 } as never), /"sheet" is no option/);
});

Deno.test("no paths give no documents", async () => {
  assert.deepEqual(await Array.fromAsync(readBatches([], buildCorpus([["fig"]]))), []);
});

Deno.test("an encoder agrees with training on any text, and its spans are in order", async () => {
  const unit = fc.constantFrom(
    ...["apples", "The", "É", "e\u0301", "ＡＩ", "’s", "7", "水", "😀", "a@b.c", "\u00a0"],
    ...[" ", " ", "-", "_", ".", "\n", "\u00ad", "\ud800"],
  );
  const texts = fc.array(fc.string({ unit, maxLength: 30 }), { maxLength: 30 });
  const property = fc.asyncProperty(texts, async (generated) => {
    const all = ["pear", ...generated, ...generated, ...generated];
    const file = all.map((text) => JSON.stringify({ text })).join("\n");
    const corpus = await read("a.jsonl", file, { language: "en", phrases: true });
    const encoder = createEncoder(corpus);
    all.forEach((text, document) => {
      const spans = encoder.spans(text);
      assert.deepEqual([...encoder.encode(text)], [...corpus.tokensOf(document)]);
      assert.deepEqual(spans.map(({ word }) => word), [...corpus.tokensOf(document)]);
      spans.forEach(({ start, end }, index) => {
        assert.ok((spans[index - 1]?.end ?? 0) <= start && start < end && end <= text.length);
      });
    });
  });
  await fc.assert(property, { seed: 2, numRuns: 50 });
});

Deno.test("unknown words are counted, and may leave a document empty", async () => {
  using folder = folderWith({ "new.txt": "Apples zzzz\nzzzz qqqq\n" });
  const corpus = await readCorpusFor(folder.path("new.txt"), await read("a.txt", "apple pear"));
  assert.deepEqual(linesOf(corpus), ["apple", ""]);
  assert.equal(corpus.summary.droppedTokens.unknown, 3);
  assert.equal(corpus.summary.emptyDocuments, 1);
});

Deno.test("a table's columns default to those of training", async () => {
  const trained = await read("a.csv", "key,title\nk1,apple\n", { text: "title", id: "key" });
  using folder = folderWith({ "b.csv": "Title,notes,key\napple,a much longer pear text,k2\n" });
  assert.deepEqual(tableOf(await readCorpusFor(folder.path("b.csv"), trained)), [
    ["k2", "a much longer pear text", "apple"],
  ]);
});

Deno.test("a model of tokens reads text files as tokens, and bags by their words", async () => {
  const trained = buildCorpus([["The", "cats,", "12"]]);
  using folder = folderWith({ "a.txt": "12 The cats, cats", "b.ldac": "2 0:1 1:2", v: "dog\nThe" });
  assert.deepEqual(linesOf(await readCorpusFor(folder.path("a.txt"), trained)), ["12 The cats,"]);
  const bags = await readCorpusFor(folder.path("b.ldac"), trained, {
    vocabulary: folder.path("v"),
  });
  assert.deepEqual([linesOf(bags), bags.preprocessing.ordered], [["The The"], false]);
});

Deno.test("a stream that is left early closes its file", async () => {
  using folder = folderWith({ "a.txt": "apple\n".repeat(100_000) });
  for await (const batch of readBatches(folder.path("a.txt"), buildCorpus([["apple"]]))) {
    assert.equal(batch.tokenCount, batch.documentCount);
    break;
  }
});

Deno.test(
  "a pipe gives its first documents at once",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using folder = folderWith({});
    const path = folder.path("pipe.txt");
    await new Deno.Command("mkfifo", { args: [path] }).output();
    // Open for reading too, as a pipe's writer would wait for a reader.
    const pipe = await Deno.open(path, { read: true, write: true });
    const written = ReadableStream.from([new TextEncoder().encode("apple pie\n".repeat(50_000))])
      .pipeTo(pipe.writable, { preventClose: true });
    const batches = readBatches(path, buildCorpus([["apple"]]), { format: "tokens" });
    let hasEnded = false;
    const end = () => {
      if (!hasEnded) pipe.close();
      hasEnded = true;
    };
    const timer = setTimeout(end, 10_000);
    const first = await batches.next();
    const isEarly = !hasEnded;
    const rest = Array.fromAsync(batches);
    await written;
    clearTimeout(timer);
    end();
    assert.ok(isEarly);
    assert.equal([first.value, ...await rest].reduce((sum, it) => sum + it.tokenCount, 0), 50_000);
  },
);
