// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { createEncoder } from "../../corpus/encoder.ts";
import type { ReadOptions } from "../../corpus/mod.ts";
import { lemmaOf } from "../../corpus/tokenize/lemmas.ts";
import {
  contentsOf,
  folderWith,
  linesOf,
  madeUpTexts,
  read,
  withNotices,
  wordsOf,
} from "./helpers.ts";

const words = async (text: string, options?: ReadOptions) =>
  linesOf(await read("a.txt", text, options)).join("|");
const KEEP = { keepBoilerplate: true };
const PLAIN = { stopwords: "none", lemmas: false } as const;

Deno.test("marks stay within their words", async () => {
  assert.equal(await words("किताब विद्यालय पानी"), "किताब विद्यालय पानी");
});

Deno.test("composition, width, case and apostrophes make no new word", async () => {
  const corpus = await read(
    "a.txt",
    "café cafe\u0301 CAFÉ ＡＩ AI don’t don't co\u00adop coop",
    PLAIN,
  );
  assert.deepEqual(corpus.vocabulary, ["café", "ai", "coop", "don't"]);
});

Deno.test("numbers, addresses and markup are no words", async () => {
  const text = "(see https://example.org/a-b?c=d) ann@example.org 3rd 1,200.50 1990s MP3 5G " +
    `Ann's well-known<br />snake_case &amp; ${"x".repeat(65)}`;
  assert.equal(await words(text, PLAIN), "see mp3 5g ann well known snake_case");
});

Deno.test("the English stop list keeps content words", async () => {
  assert.equal(
    await words("The computer research of the world is about fire, isn't it?"),
    "computer research world fire",
  );
});

Deno.test("lemmas are words", () => {
  const lemmas = {
    batteries: "battery",
    children: "child",
    masses: "mass",
    proves: "prove",
    wrote: "write",
    hoped: "hope",
    hopped: "hop",
    needed: "need",
  };
  for (const [form, lemma] of Object.entries(lemmas)) assert.equal(lemmaOf(form), lemma);
  const kept = "building united news physics analysis species data bed ground constructor";
  for (const word of kept.split(" ")) assert.equal(lemmaOf(word), word);
});

Deno.test("names and acronyms stay whole, and other capitals change nothing", async () => {
  const cases = {
    "Jens asked Mr Banks about the banks of the Maldives": "jens ask banks bank maldives",
    "The WHO told us that IT in the US's schools needs it": "WHO IT US school need",
    "WHO TOLD US THAT IT RAINS": "rain",
    "Apples grow. Both Governments thank the Government": "apple grow government thank government",
    "Deep Networks for Noisy Images": "deep network noisy image",
  };
  for (const [text, expected] of Object.entries(cases)) assert.equal(await words(text), expected);
  assert.equal(await words("the US and the WHO", { extraStopwords: ["us"] }), "WHO");

  const corpus = await read("a.txt", "We flew to the Philippines");
  assert.deepEqual(createEncoder(corpus).encode("philippines"), corpus.tokensOf(0).subarray(1));
});

Deno.test("words of any length and case are told apart", async () => {
  const list = ["internationalization", "nationalization", "rationalization", "abcdefghijkl"]
    .flatMap((word) => [word, `q${word}`, word.slice(1)]);
  const text = list.join(" ");
  assert.deepEqual(await wordsOf([text, text.toUpperCase()], PLAIN), [text, text]);
});

Deno.test("a stop list may have spaces between its words, and one that is of no use is named", async () => {
  using folder = folderWith({ "a.txt": "fig plum kiwi\npear lime\n", "b.txt": "kiwi\nfig trees" });
  const text = "fig pear, a fig tree, lime jam";
  assert.equal(await words(text, { extraStopwords: folder.path("a.txt") }), "tree jam");
  assert.equal(await words(text, { extraStopwords: folder.path("b.txt") }), "fig pear lime jam");
  const noticesFor = async (word: string) =>
    (await withNotices(["The pears, a fig tree"], { language: "en", extraStopwords: [word] }))
      .notices;
  for (const word of ["pear", "Pears", "the", "fig tree"]) {
    assert.deepEqual(await noticesFor(word), []);
  }
  for (const word of ["kiwi", "tree fig", "and"]) {
    assert.match((await noticesFor(word))[0], /^No entry of "extraStopwords"/);
  }
});

Deno.test("stop lists come from files or arrays, and match forms and lemmas", async () => {
  using folder = folderWith({ "stop.txt": "\ufeff# fruit\r\nApple\r\n\r\npear, plum\r\n" });
  const text = "the apples and a pear, plum or fig";
  assert.equal(await words(text, { stopwords: folder.path("stop.txt") }), "the and a or fig");
  assert.equal(await words(text, { extraStopwords: folder.path("stop.txt") }), "fig");
  assert.equal(await words(text, { extraStopwords: ["FIG"] }), "apple pear plum");
  await assert.rejects(words(text, { stopwords: "no-list.txt" }), /"no-list.txt" as it does not/);
});

Deno.test("other languages get their stop lists and their word breaks", async () => {
  assert.equal(await words("L'eau de la rivière", { language: "fr-CA" }), "eau rivière");
  assert.equal(await words("IRMAK İzmir", { language: "tr" }), "ırmak izmir");
  assert.equal(await words("我们的经济和文化"), "经济 文化");
  const german = "Der Hafen ist nicht mehr so voll, weil die Schiffe auch im Winter auf dem Meer " +
    "sind und wir uns mit ihnen über das Wetter freuen, wenn es aber doch einmal regnet.";
  assert.equal((await read("a.txt", german)).preprocessing.language, "de");
});

Deno.test("phrases are neighbours in the text, spelled as they mostly are", async () => {
  const file = madeUpTexts(700).join("\n");
  const corpus = await read("a.txt", file, KEEP);
  assert.deepEqual([...new Set(corpus.preprocessing.phrases.map(([, , joined]) => joined))], [
    "climate_change",
    "united_nations",
  ]);
  assert.match(linesOf(corpus)[0], / united_nations agree climate_change climate_change real /);
  assert.equal(corpus.summary.phrases, 2);

  const text = "“Climate  changes” hit the climate. Change the United\nNations";
  const spans = createEncoder(corpus).spans(text);
  assert.deepEqual(spans.map(({ start, end, word }) => [text.slice(start, end), word]), [
    ["Climate  changes", corpus.vocabulary.indexOf("climate_change")],
    ["United\nNations", corpus.vocabulary.indexOf("united_nations")],
  ]);

  assert.match(
    await words(file, { ...KEEP, phrases: false }),
    / united nations agree climate change /,
  );
  assert.doesNotMatch(
    await words(file, { ...KEEP, extraStopwords: ["climate change"] }),
    /climate/,
  );
});

Deno.test("the summary accounts for every token, and the settings repeat the corpus", async () => {
  const file = madeUpTexts(700).join("\n");
  const corpus = await read("a.txt", file, { phrases: false });
  const { tokens, droppedTokens, droppedWords } = corpus.summary;
  assert.deepEqual(droppedWords, { rare: 64, common: 1 });
  assert.deepEqual([droppedTokens.stopwords, droppedTokens.rare], [480, 64]);
  assert.ok(droppedTokens.boilerplate! > 0 && droppedTokens.common > 0);
  assert.equal(
    Object.values(droppedTokens).reduce((sum, count) => sum + count, tokens),
    file.match(/\w+/g)!.length,
  );
  assert.equal(corpus.tokenCount, tokens);
  assert.deepEqual(contentsOf(await read("a.txt", file, corpus.settings)), contentsOf(corpus));
});

Deno.test("defaults leave small and uniform corpora whole", async () => {
  for (const count of [1, 10, 200]) {
    const corpus = await read("a.txt", "apple pear plum\n".repeat(count));
    assert.deepEqual(linesOf(corpus), Array(count).fill("apple pear plum"));
  }
  const distinct = Array.from({ length: 50 }, (_, index) => `w${index}`);
  assert.deepEqual(linesOf(await read("a.txt", distinct.join("\n"))), distinct);
});

Deno.test("one word 70,000 times is counted right", async () => {
  const corpus = await read("a.txt", `${"apple ".repeat(70_000)}pear`);
  assert.equal(corpus.tokensOf(0).filter((word) => word === 0).length, 70_000);
  assert.equal(corpus.tokenCount, 70_001);
});

Deno.test("when no word is left, the message names what removed them", async () => {
  await assert.rejects(words("apple\npear", { minDf: 2 }), /minDf: 2 removed 2: lower "minDf"$/);
  await assert.rejects(
    words("fig\nfig", { maxDf: 0.5 }),
    /maxDf: 0.5 removed 1: raise "maxDf"$/,
  );
  await assert.rejects(words("the and of"), /stopwords: "none"/);
  await assert.rejects(words("1 2 3"), /no document has a word/);
});
