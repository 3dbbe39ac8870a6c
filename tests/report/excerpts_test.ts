// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { editExcerpts } from "../../analysis/excerpts/edit.ts";
import { mergeExcerpts } from "../../analysis/excerpts/finder.ts";
import { checkExcerptCount } from "../../analysis/excerpts/ranking.ts";
import { cutExcerpt } from "../../analysis/excerpts/window.ts";
import { OptionError } from "../../internal/errors.ts";
import { findExcerpts, model, modelOf, sourceOf } from "./fixtures.ts";

function spansOf(text: string, words: string[]) {
  return [...text.matchAll(new RegExp(words.join("|"), "g"))].map(({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
    word: words.indexOf(word),
  }));
}

Deno.test("ExcerptFinder prefers evidence to purity, and skips empty and repeated texts", () => {
  const excerpts = findExcerpts(sourceOf([
    { text: "tide harbor", shares: [0.97, 0.01, 0.01, 0.01], tokens: 2 },
    { text: "the and of", shares: null },
    { text: "the tide filled the barn", shares: [0.7, 0.1, 0, 0.2] },
    { text: "the tide filled the barn", shares: [0.7, 0.1, 0, 0.2] },
    { text: "wheat", shares: [0.05, 0.95, 0, 0] },
  ]));
  assert.deepEqual(excerpts.map((list) => list.map(({ id }) => id)), [
    ["d2", "d0"],
    ["d4"],
    [],
    [],
  ]);
  assert.deepEqual(excerpts[0][0].marks, [[4, 8]]);
});

Deno.test("ExcerptFinder gives a topic that is named dead no documents", () => {
  const source = sourceOf([{ text: "tide wheat", shares: [0.5, 0.5, 0, 0] }]);
  const excerpts = findExcerpts({ ...source, deadTopics: [1] });
  assert.deepEqual(excerpts.map(({ length }) => length), [1, 0, 0, 0]);
});

const idsOf = (excerpts) => excerpts.map((list) => list.map(({ id }) => id).join(" "));

const ANSWERS = [
  { text: `tide ${"and so on ".repeat(100)}barn`, shares: [0.6, 0.3, 0.1, 0] },
  { text: "wheat", shares: [0.1, 0.9, 0, 0] },
  { text: "wheat", shares: [0.1, 0.9, 0, 0] },
  { text: "n/a", shares: null, tokens: 0 },
  { text: "piano in the harbor", shares: [0.2, 0, 0.8, 0] },
];

Deno.test("ExcerptFinder keeps as many as are asked for, or every document once and whole", () => {
  const find = (excerpts) => findExcerpts({ ...sourceOf(ANSWERS), excerpts });
  assert.deepEqual(idsOf(find(1)), ["d0", "d1", "d4", ""]);
  assert.deepEqual(idsOf(find("all")), ["d0", "d1 d2", "d4", "", "d3"]);
  assert.equal(find("all")[0][0].text, ANSWERS[0].text);
  assert.throws(() => find(2.5), /"excerpts" is 2.5: use a whole number/);
  assert.throws(() => checkExcerptCount("all", 100_001), /at most 100,000 documents/);
});

Deno.test("ExcerptFinder keeps less of each document of a large corpus", () => {
  const text = "The tide came in. ".repeat(1000);
  const lengthWith = (tide) => {
    const source = sourceOf([{ text, shares: [1] }], modelOf([{ tide }]));
    return findExcerpts({ ...source, excerpts: "all" })[0][0].text.length;
  };
  assert.equal(lengthWith(1000), text.trim().length);
  assert.ok(lengthWith(4e6) > 1800 && lengthWith(4e6) <= 2000);
});

Deno.test("editExcerpts moves documents to the topics that an edit gives them", async () => {
  const edit = (change, count, shares) =>
    editExcerpts(
      findExcerpts({ ...sourceOf(ANSWERS), excerpts: count }),
      model.edit(change),
      (position) => shares[position],
      count,
    );
  const sum = [0.9, 0, 0.1, 0];
  const wheat = [1, 0, 0, 0];
  const merged = await edit({ merge: [[0, 1]] }, 2, [sum, wheat, wheat, null, ANSWERS[4].shares]);
  assert.deepEqual(idsOf(merged), ["d1 d0", "", "d4", ""]);
  assert.deepEqual(merged[0].map(({ share }) => share), [1, 0.9]);

  const rest = [[2 / 3, 1 / 3, 0, 0], ANSWERS[1].shares, ANSWERS[1].shares, null, [1, 0, 0, 0]];
  const dropped = await edit({ drop: [2] }, "all", rest);
  assert.deepEqual(idsOf(dropped), ["d4 d0", "d1 d2", "", "", "d3"]);
  assert.equal(dropped[0][0].text.slice(...dropped[0][0].marks[0]), "harbor");
});

Deno.test("mergeExcerpts gives the same result however the documents are dealt", async () => {
  const document = fc.record({
    text: fc.nat(9).map((number) => `tide wheat ${number}`),
    shares: fc.option(fc.nat(8).map((eighths) => [eighths / 8, 1 - eighths / 8, 0, 0])),
    tokens: fc.constantFrom(1, 4, 200),
  });
  const documents = fc.array(document, { maxLength: 60, size: "max" });
  await fc.assert(
    fc.property(
      documents,
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom(1, 3, 5, 40, "all"),
      (documents, size, excerpts) => {
        const parts = Array.from({ length: size }, (_, rank) =>
          findExcerpts({
            ...sourceOf(documents.filter((_, position) => position % size === rank)),
            excerpts,
            idOf: (document: number) => `d${document * size + rank}`,
            positionOf: (document: number) => document * size + rank,
          }));
        const sent = JSON.parse(JSON.stringify(parts));
        assert.deepEqual(
          mergeExcerpts(sent, excerpts),
          findExcerpts({ ...sourceOf(documents), excerpts }),
        );
      },
    ),
    { seed: 1 },
  );
});

Deno.test("cutExcerpt takes whole sentences around the most different words", () => {
  const filler = "Nothing much happened that day. ".repeat(30);
  const text = `Tide tide tide tide. ${filler}A boat met the tide in the harbor. ${filler}`;
  const excerpt = cutExcerpt(text, spansOf(text, ["tide", "boat", "harbor"]));
  assert.match(excerpt.text, /^Nothing.*day\.$/);
  assert.deepEqual(excerpt.marks.map((mark) => excerpt.text.slice(...mark)), [
    "boat",
    "tide",
    "harbor",
  ]);
  assert.ok(excerpt.cutBefore && excerpt.cutAfter);
});

Deno.test("cutExcerpt keeps any text short, whole and rightly marked", async () => {
  const runs = fc.tuple(fc.constantFrom("tide", "海", "𠮷", " ", ". ", "。", "x"), fc.nat(150));
  await fc.assert(
    fc.property(fc.array(runs), (runs) => {
      const text = runs.map(([piece, count]) => piece.repeat(count)).join("");
      const spans = spansOf(text, ["tide", "海"]);
      const excerpt = cutExcerpt(text, spans);
      assert.ok(text.includes(excerpt.text) && excerpt.text.isWellFormed());
      assert.ok(excerpt.text.length <= 420);
      assert.equal(excerpt.marks.length > 0, spans.length > 0);
      for (const mark of excerpt.marks) assert.match(excerpt.text.slice(...mark), /^(tide|海)$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("A misspelt key of the source is refused", () => {
  assert.throws(() => findExcerpts({ ...sourceOf([]), excerpt: 1 }), OptionError);
});
