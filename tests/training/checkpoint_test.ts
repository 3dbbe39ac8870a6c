// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { writeAtomically } from "../../internal/files.ts";
import { buildCorpus, readCorpus, train } from "../../mod.ts";
import { rowChecksum } from "../../training/row_checksum.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { folderWith, zipfDocuments } from "../helpers.ts";

const documents = zipfDocuments(300);
const corpus = buildCorpus(documents);

async function stopAt(sweep, options) {
  const controller = new AbortController();
  const onProgress = ({ iteration }) => iteration >= sweep && controller.abort();
  await assert.rejects(
    train(corpus, { ...options, checkpointEvery: 0, onProgress, signal: controller.signal }),
    { name: "AbortError" },
  );
}

Deno.test("A resumed run ends with the unbroken run's model", async () => {
  using _ = keepWorkers();
  using folder = folderWith({});
  const seedWords = [{ name: "one", words: [corpus.vocabulary[3]] }];
  const cases = [
    // With a budget there are no trial runs, which would only take time.
    [{ iterations: 90 }, -30],
    [{ iterations: 70 }, -3],
    [{ topics: undefined, iterations: 80 }, -5],
    [{ algorithm: "cvb0", init: "smart", iterations: 45 }, -5],
    [{ algorithm: "cvb0", topics: 90, iterations: 20 }, -12],
    [{ topics: 200, iterations: 40, seedWords }, -2],
    [{ from: (await train(corpus, { topics: 6, iterations: 9 })).model, iterations: 30 }, -20],
    // The short chains are not saved, so a run that stops among them starts again.
    [{ iterations: 90 }, 10],
  ];
  for (const [own, stop] of cases) {
    const options = { topics: 6, evaluateEvery: 1, rounds: 4, workers: 1, ...own };
    const checkpoint = folder.path("checkpoint");
    const unbroken = await train(corpus, options);
    assert.ok(own.algorithm || own.from || own.seedWords || unbroken.stages[0].chains);
    const sweep = stop < 0 ? unbroken.iterations + stop : stop;
    await stopAt(sweep, { ...options, checkpoint });
    const seen = [];
    const onProgress = ({ iteration }) => seen.push(iteration);
    const resumed = await train(corpus, {
      ...options,
      checkpoint,
      resume: true,
      workers: 2,
      onProgress,
    });
    assert.equal(seen[0] > sweep, stop < 0);
    assert.deepEqual([resumed.model.toBytes(), resumed.history, resumed.stability], [
      unbroken.model.toBytes(),
      unbroken.history,
      unbroken.stability,
    ]);
  }
});

Deno.test("Resuming refuses another input, other options and a damaged file", async () => {
  using folder = folderWith({});
  const options = { topics: 6, algorithm: "cgs", checkpoint: folder.path("checkpoint") };
  const resume = { ...options, resume: true };
  await stopAt(10, options);
  await assert.rejects(train(buildCorpus(documents.toReversed()), resume), /input/);
  await assert.rejects(train(corpus, { ...resume, seed: 1 }), /options/);
  const bytes = Deno.readFileSync(options.checkpoint);
  for (
    const broken of [bytes.subarray(0, bytes.length >> 1), bytes.with(-100, bytes.at(-100) ^ 1)]
  ) {
    Deno.writeFileSync(options.checkpoint, broken);
    await assert.rejects(train(corpus, resume), /damaged/);
  }
});

Deno.test("A save that fails part of the way leaves the earlier file whole", async () => {
  using folder = folderWith({ "model.lda": "earlier" });
  const saving = writeAtomically(folder.path("model.lda"), async (file) => {
    await file.write(new Uint8Array(100));
    // A kill would leave things as they are now.
    assert.equal(Deno.readTextFileSync(folder.path("model.lda")), "earlier");
    throw new Error("No space left on device");
  });
  await assert.rejects(saving, /No space/);
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["model.lda"]);
  assert.equal(Deno.readTextFileSync(folder.path("model.lda")), "earlier");
});

Deno.test("The rows' checksum is the same on workers as here, and changes with any cell", async () => {
  const table = (last) => `id,shop,text\n${"a,x,tide sail\n".repeat(25_000)}${last},tide sail\n`;
  using folder = folderWith({
    "a.csv": table("b,y"),
    "b.csv": table("b,z"),
    "c.csv": table("c,y"),
  });
  const sums = new Set();
  for (const name of ["a.csv", "b.csv", "c.csv"]) {
    const read = await readCorpus(folder.path(name), { text: "text", maxDf: 1 });
    const sum = await rowChecksum(read, { workers: 2 });
    assert.equal(await rowChecksum({ ...read, rowOf: (row) => read.rowOf(row) }, {}), sum);
    sums.add(sum);
  }
  assert.equal(sums.size, 3);
});
