// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { createEncoder } from "../../corpus/encoder.ts";
import { corpusFromTexts, readCorpus } from "../../corpus/mod.ts";
import { shuffle } from "../../internal/random.ts";
import { folderWith, linesOf, withNotices, wordsOf } from "./helpers.ts";

const FOOTER = "This message is confidential. If you received it in error, notify the sender " +
  "and destroy every copy of the attachment.";

/** Texts of different words, drawn from a vocabulary of `size`. */
function randomTexts(count: number, length: number, size = 300) {
  const words = Array.from({ length: size }, (_, index) => `w${index}`);
  return Array.from(
    { length: count },
    (_, seed) => shuffle(words.slice(), seed).slice(0, length).join(" "),
  );
}

Deno.test("boilerplate goes from training and from new text, and nothing else does", async () => {
  const decorations = [
    (text: string) => `${text} ${FOOTER}`,
    (text: string) => `${FOOTER}\n${text}`,
    (text: string) => text.replace(/(?<=^\S+ \S+) /, `. ${FOOTER} `),
    (text: string) => `${text}\nPosted through the Harbor mobile app`,
  ];
  for (const size of [8, 300]) {
    for (const decorate of decorations) {
      const plain = randomTexts(200, 6, size);
      const texts = plain.map((text, index) => index % 4 === 0 ? decorate(text) : text);
      const { corpus, notices } = await withNotices(texts, { minDf: 1 });
      assert.deepEqual(linesOf(corpus), plain);
      assert.match(notices[1], /"(message confidential|post harbor).* 50 documents/);
      assert.deepEqual(corpus.summary.boilerplate!.map(({ documents }) => documents), [50]);
      const encoder = createEncoder(JSON.parse(JSON.stringify(corpus)));
      assert.deepEqual(encoder.encode(decorate(plain[1])), corpus.tokensOf(1));
    }
  }
});

Deno.test("a word of the boilerplate stays where it is a document's own", async () => {
  const texts = randomTexts(40, 6).map((text, index) => `${text} ${index % 2 ? FOOTER : "error"}`);
  const corpus = await corpusFromTexts(texts, { minDf: 1 });
  assert.deepEqual(
    linesOf(corpus).map((line) => line.includes("error")),
    texts.map((_, at) => at % 2 === 0),
  );
  assert.equal(createEncoder(corpus).encode(`An error. ${FOOTER}`).length, 1);
  assert.match((await wordsOf(texts, { keepBoilerplate: true }))[1], /confidential/);
});

Deno.test("names and numbers that vary do not hide boilerplate", async () => {
  const plain = randomTexts(120, 6);
  const footer = (id: number) =>
    `Ticket t${id} opened by agent a${id} b${id} for customer c${id} in region r${id}; reply above line`;
  const texts = plain.map((text, id) => id % 4 ? text : `${text}\n${footer(id)}`);
  const lines = await wordsOf(texts, { minDf: 1 });
  assert.deepEqual(lines.map((line) => line.replace(/ [tabcr]\d+/g, "")), plain);
});

Deno.test("a repeated complaint stays, and only the footer goes", async () => {
  const complaint = "Heating pump leaks brown water across the cellar floor every night.";
  const tails = randomTexts(60, 5, 40).map((text) => text.replaceAll("w", "t"));
  const texts = [...randomTexts(140, 6), ...tails.map((tail) => `${complaint} ${tail}.`)]
    .map((text, index) => index % 3 ? text : `${text} ${FOOTER}`);
  const corpus = await corpusFromTexts(texts);
  assert.equal(linesOf(corpus).filter((line) => line.includes("pump leak brown")).length, 60);

  assert.ok(!corpus.vocabulary.includes("confidential"));
});

Deno.test("a name or an opening that is a part of a sentence stays", async () => {
  const treaty = "Convention on Safe Harbor Pilots, Tugs, Buoys, Lights and Coastal Signals";
  for (
    const [place, run] of [[/(?<=^\S+ \S+) /, ` the ${treaty}, `], [
      /^/,
      "Room service food quality is ",
    ]]
  ) {
    const texts = randomTexts(200, 8).map((text, at) => at % 3 ? text : text.replace(place, run));
    assert.deepEqual((await corpusFromTexts(texts)).summary.boilerplate, []);
  }
});

Deno.test("a licence at the end of a few books is boilerplate", async () => {
  const books = randomTexts(4, 5000, 6000).map((text) => `${text} ${FOOTER}`);
  assert.ok(!(await corpusFromTexts(books)).vocabulary.includes("confidential"));
});

Deno.test("the same answer, copies, drafts and stock sentences are no boilerplate", async () => {
  const answers = [
    ...randomTexts(60, 6),
    ...Array(40).fill("Too expensive"),
    ...Array(30).fill(FOOTER),
  ];
  const { corpus, notices } = await withNotices(answers, { minDf: 1 });
  assert.equal(linesOf(corpus)[60], "expensive");
  assert.deepEqual([corpus.summary.droppedTokens.boilerplate, corpus.summary.copies], [0, 29]);
  assert.match(notices[1], /29 duplicates/);

  const [draft] = randomTexts(1, 300);
  assert.equal(
    (await corpusFromTexts(["pear", "plum", "fig"].map((it) => `${draft} ${it}`))).tokenCount,
    903,
  );

  const stock = randomTexts(10, 9);
  const composed = Array.from(
    { length: 100 },
    (_, seed) => shuffle(stock.slice(), seed).slice(0, 3).join(". "),
  );
  assert.equal((await corpusFromTexts(composed)).tokenCount, 2700);
});

Deno.test("long raw documents are cut into passages, so that their subjects stay", async () => {
  // Every speech speaks of war, in one passage.
  const speeches = randomTexts(30, 1000, 6000).map((text) =>
    `war ${text.replaceAll(/w\d*0\b/g, "nation")}`
  );
  const { corpus, notices } = await withNotices(speeches);
  assert.deepEqual([corpus.settings.chunk, corpus.preprocessing.commonWords], [100, ["nation"]]);
  assert.ok(corpus.vocabulary.includes("war"));
  assert.match(notices.join("\n"), /passages of up to 100 tokens.*\n.*of the passages: "nation"/);
  for (const chunk of ["none", 0] as const) {
    const { preprocessing } = await corpusFromTexts(speeches, { chunk });
    assert.deepEqual([preprocessing.chunk, preprocessing.commonWords], [0, ["nation", "war"]]);
  }

  using folder = folderWith({ "a.txt": speeches.join("\n") });
  assert.equal((await readCorpus(folder.path("a.txt"), { format: "tokens" })).settings.chunk, 0);
  const articles = [...randomTexts(30, 400, 6000), speeches[0]];
  assert.equal((await corpusFromTexts(articles)).settings.chunk, 0);
});
