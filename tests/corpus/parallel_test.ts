// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { readCorpus, type ReadOptions } from "../../corpus/mod.ts";
import { contentsOf, folderWith, madeUpTexts } from "./helpers.ts";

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

Deno.test("the corpus is the same on one, two, three and eight workers", async () => {
  // Workers start after 16 million characters, and phrases are sampled after two million tokens.
  const texts = madeUpTexts(2000, 100);
  const file = Array.from(
    { length: 40_000 },
    (_, index) => `${texts[index % texts.length]} late${index >> 4}`,
  ).join("\n");
  using folder = folderWith({ "a.txt": file });
  const digest = async (workers: number) => {
    const corpus = await readCorpus(folder.path("a.txt"), { workers });
    const hashes = Array.from(
      { length: corpus.documentCount },
      (_, index) =>
        corpus.tokensOf(index).reduce((hash, word) => Math.imul(hash, 31) + word | 0, 0),
    );
    return [corpus.vocabulary, corpus.preprocessing, corpus.summary, hashes];
  };
  assert.ok(file.length > 1.2 * 2 ** 24);
  const expected = await digest(1);
  for (const workers of [2, 3, 8]) assert.deepEqual(await digest(workers), expected);
});
