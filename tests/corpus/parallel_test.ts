// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { createEncoder } from "../../corpus/encoder.ts";
import { buildCorpus, readCorpus, type ReadOptions } from "../../corpus/mod.ts";
import { contentsOf, folderWith, linesOf, madeUpTexts } from "./helpers.ts";

type Contents = ReturnType<typeof contentsOf>;

function startRanks(count: number) {
  const url = new URL("./rank.ts", import.meta.url);
  const workers = Array.from({ length: count }, () => new Worker(url, { type: "module" }));
  const slots = workers.map(() => new Uint8Array(new SharedArrayBuffer(1 << 21)));
  return {
    read(jobs: { path: string; options?: ReadOptions }[]) {
      const size = jobs.length;
      const control = new Int32Array(new SharedArrayBuffer(4 * (size + 1)));
      return Promise.all(jobs.map((job, rank) =>
        new Promise<Contents>((resolve) => {
          workers[rank].onmessage = ({ data }) => resolve(data);
          workers[rank].postMessage({ ...job, rank, size, control, slots: slots.slice(0, size) });
        })
      ));
    },
    [Symbol.dispose]: () => workers.forEach((worker) => worker.terminate()),
  };
}

Deno.test("ranks hold their shares of the corpus that one process reads", async () => {
  const footer = ". Printed copies waste paper, so kindly spare forests and read mail on screen.";
  const texts = madeUpTexts(800).map((text, index) => index % 4 ? text : text + footer);
  using folder = folderWith({
    "a.txt": texts.join("\n"),
    "mixed.txt": texts.slice(0, 90).map((text, index) =>
      index % 3 === 0
        ? `Die Häuser am Haus und das ${text.slice(0, 9)}`
        : `The ${text} of Bill Gates`
    ).join("\n"),
    "a.jsonl": texts.map((text, id) => JSON.stringify({ id, text, [`f${id % 3}`]: id })).join("\n"),
  });
  using ranks = startRanks(3);
  const property = fc.asyncProperty(
    fc.integer({ min: 2, max: 3 }),
    fc.constantFrom("a.txt", "a.jsonl", "mixed.txt"),
    fc.record({
      range: fc.constantFrom(":", "5:", "3:4", "1:60"),
      chunk: fc.constantFrom(undefined, 15),
      phrases: fc.constantFrom(undefined, true),
    }),
    async (size, name, options) => {
      const path = folder.path(name);
      const whole = contentsOf(await readCorpus(path, options));
      (await ranks.read(Array(size).fill({ path, options }))).forEach((share, rank) => {
        const table = whole.table.filter((_, document) => document % size === rank);
        assert.deepEqual(share, { ...whole, table });
      });
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 16 });
});

Deno.test("ranks agree on a language that comes late", async () => {
  const lines = "The tide is in\n".repeat(20_100) +
    "Die Flut ist nicht auf der Insel\n".repeat(3000);
  using folder = folderWith({ "a.txt": lines });
  using ranks = startRanks(2);
  const path = folder.path("a.txt");
  const named = contentsOf(await readCorpus(path, { language: "en,de" }));
  for (const share of await ranks.read([{ path }, { path }])) {
    assert.deepEqual([share.preprocessing, share.summary], [named.preprocessing, named.summary]);
  }
});

Deno.test("ranks that see other input or options all fail", async () => {
  using folder = folderWith({ "a.txt": "apple\npear\n", "b.txt": "apple\nplum\n", "c.txt": "" });
  using ranks = startRanks(2);
  const path = folder.path("a.txt");
  const others = [
    [{ path: folder.path("b.txt") }, /rank 1 sees other documents than rank 0/],
    [{ path: folder.path("c.txt") }, /rank 1 sees other documents than rank 0/],
    [{ path, options: { extraStopwords: ["fig"] } }, /rank 1 sees other options/],
  ] as const;
  for (const [other, message] of others) {
    for (const result of await ranks.read([{ path }, other])) assert.match(String(result), message);
  }
});

Deno.test("the corpus is the same on any workers, and on one thread alone", async () => {
  // Workers start from two million characters, and a pass is cut from half a million tokens.
  const texts = madeUpTexts(1000, 100);
  const footer = ". Printed copies waste paper, so kindly spare forests and read mail on screen.";
  const lines = Array.from(
    { length: 6000 },
    (_, index) => `${texts[index % texts.length]} late${index >> 1}${index % 4 ? "" : footer}`,
  );
  using folder = folderWith({ "a.txt": lines.join("\n") });
  const path = folder.path("a.txt");
  const expected = contentsOf(await readCorpus(path, { workers: 1 }));
  assert.ok(expected.summary.tokens > 2 ** 19 && expected.summary.phrases > 0);
  assert.deepEqual(expected.summary.boilerplate.map(({ documents }) => documents), [1500]);
  assert.deepEqual(contentsOf(await readCorpus(path, { workers: 3 })), expected);

  // An encoder reads one text at a time, on this thread.
  const { encode } = createEncoder(expected);
  for (let index = 0; index < lines.length; index += 37) {
    const words = Array.from(encode(lines[index]), (word) => expected.vocabulary[word]);
    assert.equal(words.join(" "), expected.table[index].at(-1));
  }
  const here = buildCorpus(lines.map((line) => line.split(/ +/)), { minDf: 3 });
  const there = await readCorpus(path, { format: "tokens", minDf: 3, workers: 3 });
  assert.deepEqual([there.summary.copies, linesOf(there)], [here.summary.copies, linesOf(here)]);
});
