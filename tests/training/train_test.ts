// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { randomSource, urn } from "../../bench/planted.ts";
import { buildCorpus, listTopics, OptionError, recordRun, train } from "../../mod.ts";
import { hasSettled } from "../../training/convergence.ts";
import { keepWorkers } from "../../workers/spare_workers.ts";
import { assertNear, folderWith, run, separateTopics, sum, zipfDocuments } from "../helpers.ts";

const WAYS = ["auto", "cgs", "cvb0"].flatMap((algorithm) =>
  ["random", "smart"].map((init) => ({ algorithm, init }))
);

Deno.test("Every way to train recovers the ten bars of a 5×5 grid", async () => {
  const bars = [0, 1, 2, 3, 4].flatMap((line) => [
    [0, 1, 2, 3, 4].map((cell) => `${line}${cell}`),
    [0, 1, 2, 3, 4].map((cell) => `${cell}${line}`),
  ]);
  const random = randomSource(0);
  const pick = (count) => Math.floor(random() * count);
  const corpus = buildCorpus(Array.from({ length: 600 }, () => {
    const nextBar = urn(random, 3, () => pick(10));
    return Array.from({ length: 80 }, () => bars[nextBar()][pick(5)]);
  }));
  for (
    const way of [
      {},
      ...WAYS.slice(2).map((way) => ({ ...way, alpha: 0.5, beta: 0.5, iterations: 300 })),
    ]
  ) {
    const { model } = await train(corpus, { topics: 10, workers: 1, ...way });
    const found = listTopics(model, 5).map(({ words }) => words.sort().join());
    assert.deepEqual(found.sort(), bars.map(String).sort(), JSON.stringify(way));
  }
});

Deno.test("One seed gives one model on any number of workers", async () => {
  using _ = keepWorkers();
  const corpus = buildCorpus(zipfDocuments(600, 100));
  for (
    const way of [...WAYS, { topics: 200 }, { rounds: 1 }, {
      priors: "symmetric",
      algorithm: "cvb0",
    }]
  ) {
    const results = [];
    for (const workers of [1, 2, 3, 8]) {
      const { model, history } = await train(corpus, {
        topics: 7,
        iterations: 24,
        ...way,
        workers,
      });
      results.push([model.toBytes(), history]);
    }
    for (const result of results) assert.deepEqual(result, results[0], JSON.stringify(way));
  }
});

Deno.test("Workers that share counts too large to copy give the same model as one", async () => {
  const corpus = buildCorpus(
    Array.from(
      { length: 400 },
      (_, document) =>
        Array.from({ length: 100 }, (_, token) => `w${(document * 50 + token) % 20_000}`),
    ),
  );
  const bytes = async (workers) =>
    (await train(corpus, { algorithm: "cgs", topics: 60, iterations: 5, workers })).model.toBytes();
  assert.deepEqual(await bytes(3), await bytes(1));
});

Deno.test("CVB0 lets a short text use every topic that its prior calls for", async () => {
  // Each word is in one text alone, so under large priors its token goes evenly to all topics.
  const corpus = buildCorpus(Array.from({ length: 50 }, (_, text) => [`a${text}`, `b${text}`]));
  const options = { algorithm: "cvb0", topics: 40, alpha: 5, beta: 5, iterations: 10 };
  const { model } = await train(corpus, options);
  for (const count of model.wordTopic) assertNear(count, 1 / 40, 0.005);
});

Deno.test("The seed changes the model, and watching it does not", async () => {
  using _ = keepWorkers();
  const corpus = buildCorpus(zipfDocuments());
  const bytes = async (options) => (await train(corpus, { topics: 5, ...options })).model.toBytes();
  const plain = await bytes({});
  assert.deepEqual(await bytes({ evaluateEvery: 1, onProgress() {} }), plain);
  assert.deepEqual(await bytes({ evaluateEvery: 0 }), plain);
  assert.notDeepEqual(await bytes({ seed: -1 }), plain);
});

Deno.test("Sweeps are exactly as many as asked, and are evaluated as asked", async () => {
  using _ = keepWorkers();
  const corpus = buildCorpus(zipfDocuments());
  for (const iterations of [0, 1, 2, 7, 45]) {
    const result = await train(corpus, { topics: 3, iterations, evaluateEvery: 20 });
    assert.equal(sum(result.stages.map((stage) => stage.iterations)), iterations);
    assert.deepEqual(
      result.history.map((point) => point.iteration),
      iterations === 45 ? [20, 40, 45] : [iterations],
    );
  }
});

Deno.test("The stopping rule takes neither a turn nor a steady fall for the end", () => {
  const curve = (at) => Array.from({ length: 12 }, (_, check) => at(check));
  assert.equal(hasSettled(curve((check) => 800 + 2 * (check - 8) ** 2)), false);
  assert.equal(hasSettled(curve((check) => 900 - 8 * check)), false);
  assert.equal(hasSettled(curve((check) => 800 + 300 / 4 ** check)), true);
  assert.equal(hasSettled(curve((check) => 80 + [3, -2, -3, 2, 0][check % 5])), true);
});

Deno.test("Convergence is measured or absent, and a run that is too short says so", async () => {
  using _ = keepWorkers();
  const corpus = buildCorpus(zipfDocuments(600, 100));
  const stateOf = async (options) => {
    const { converged, hurried } = await train(corpus, { topics: 5, ...options });
    return [converged, hurried];
  };
  assert.deepEqual(await stateOf({ iterations: 6 }), [undefined, true]);
  assert.deepEqual(await stateOf({ iterations: 6, algorithm: "cgs" }), [undefined, true]);
  assert.deepEqual(await stateOf({ iterations: 100 }), [undefined, undefined]);
  assert.deepEqual(await stateOf({ algorithm: "cgs" }), [true, undefined]);
});

Deno.test("One word 70,000 times in a document has the right count", async () => {
  using _ = keepWorkers();
  const corpus = buildCorpus([
    [...Array(70_000).fill("tide"), "sail"],
    Array(140_000).fill("oven"),
  ]);
  for (const way of [...WAYS, { topics: 200 }]) {
    const { model } = await train(corpus, { topics: 3, iterations: 4, ...way });
    [140_000, 70_000, 1].forEach((count, word) => assertNear(model.wordTokens[word], count, 0.05));
    assert.equal(model.infer(Array(70_000).fill("tide")).tokens, 70_000);
  }
});

Deno.test("Odd shapes give finite numbers", async () => {
  using _ = keepWorkers();
  const shapes = [
    [zipfDocuments(20), 1],
    [zipfDocuments(20), 2],
    [[["a", "b"], ["c"]], 50],
    [[zipfDocuments(10).flat()], 5],
    [Array(10).fill(["a", "b", "c"]), 4],
    [[["a"]], 3],
  ];
  for (const [documents, topics] of shapes) {
    for (const algorithm of ["auto", "cvb0"]) {
      const corpus = buildCorpus(documents);
      const result = await train(corpus, { topics, algorithm });
      JSON.stringify(
        [await recordRun(corpus, result), result.model.infer(documents[0])],
        (key, value) => {
          assert.ok(typeof value !== "number" || Number.isFinite(value), `${key} is ${value}`);
          return value;
        },
      );
      assert.ok(result.model.wordTopic.every((count) => count >= 0));
    }
  }
});

Deno.test("Seed words find a small topic that is missed without them", async () => {
  using _ = keepWorkers();
  const random = randomSource(5);
  const rare = () => `rare${Math.floor(random() * 8)}`;
  const documents = separateTopics(8, 600, 50).map((tokens, index) =>
    index % 30 === 0 ? [...tokens.slice(0, 20), ...Array.from({ length: 25 }, rare)] : tokens
  );
  const corpus = buildCorpus(documents);
  const rareWords = (model, topic) =>
    model.topWords(topic, 8).filter(({ word }) => word.startsWith("rare")).length;
  for (const algorithm of ["auto", "cgs", "cvb0"]) {
    const { model: free } = await train(corpus, { topics: 7, algorithm });
    assert.ok(free.alpha.every((_, topic) => rareWords(free, topic) < 3));

    const seedWords = [{ name: "Rare", words: ["rare0", "rare1", "absent"] }];
    const notices = [];
    const { model, missingSeedWords } = await train(corpus, {
      topics: 7,
      algorithm,
      seedWords,
      onNotice: (text) => notices.push(text),
    });
    assert.ok(rareWords(model, model.names.indexOf("Rare")) >= 7, algorithm);
    assert.deepEqual(missingSeedWords, ["absent"]);
    assert.match(notices[0], /"absent"/);
    assertNear(sum(model.topicTokens), corpus.tokenCount, 0.1, "the model's tokens");
  }
});

Deno.test("Wrong options and jobs that are too large are refused by name", async () => {
  const corpus = buildCorpus(zipfDocuments());
  await assert.rejects(train(corpus, { topics: "20" }), {
    name: "TypeError",
    message: /"topics".*"20"/,
  });
  for (
    const options of [{ topics: 0 }, { topics: 2.5 }, { alpha: -1 }, { beta: NaN }, { topic: 3 }, {
      init: "x",
    }]
  ) {
    await assert.rejects(train(corpus, options), OptionError);
  }
  await assert.rejects(train([["a"]]), TypeError);
  await assert.rejects(train(corpus, { memoryLimit: 1000 }), RangeError);
  const wide = buildCorpus([Array.from({ length: 200_000 }, (_, word) => `w${word}`)]);
  await assert.rejects(train(wide, { topics: 10_000 }), /4 GiB/);
  await assert.rejects(
    train(corpus, { seedWords: [{ name: "x", words: ["absent"] }] }),
    (error) => error instanceof OptionError && error.message.includes("absent"),
  );
});

Deno.test("An abort ends training with its reason, and the event loop runs meanwhile", async () => {
  const controller = new AbortController();
  const reason = new Error("Enough");
  const onProgress = () => setTimeout(() => controller.abort(reason));
  const options = {
    iterations: 1e8,
    evaluateEvery: 0,
    workers: 3,
    signal: controller.signal,
    onProgress,
  };
  await assert.rejects(train(buildCorpus(zipfDocuments()), options), (error) => error === reason);
});

Deno.test("The module needs no permission, prints nothing and leaves no worker behind", async () => {
  using folder = folderWith({
    "script.ts": `
      import { buildCorpus, infer, train } from ${
      JSON.stringify(new URL("../../mod.ts", import.meta.url))
    };
      const corpus = buildCorpus(Array(3000).fill(Array(50).fill(["tide", "sail"]).flat()));
      const { model } = await train(corpus, { topics: 4, iterations: 8, workers: 2 });
      for await (const row of infer(model, corpus)) if (row.id === "9") break;
      await train(corpus, { iterations: 1e8, signal: AbortSignal.timeout(200) }).catch(() => {});
      console.log(model.infer("tide").status);`,
  });
  const result = await run([
    Deno.execPath(),
    "run",
    "--quiet",
    folder.path("script.ts"),
  ]);
  assert.deepEqual(result, { code: 0, stdout: "ok\n", stderr: "" });
});
