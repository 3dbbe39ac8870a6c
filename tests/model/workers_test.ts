// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import {
  buildCorpus,
  corpusFromTexts,
  evaluate,
  infer,
  readCorpusFor,
  TopicModel,
  train,
} from "../../mod.ts";

const model = TopicModel.fromBytes(
  Deno.readFileSync(new URL("../fixtures/model-format-1.lda", import.meta.url)),
);

Deno.test("No input is an error, and an empty list gives no rows", async () => {
  await assert.rejects(Array.fromAsync(infer(model, undefined)), TypeError);
  await assert.rejects(evaluate(model, undefined), TypeError);
  await assert.rejects(readCorpusFor(undefined, model), TypeError);
  assert.deepEqual(await Array.fromAsync(infer(model, [])), []);
});

Deno.test("A paused iterator goes on, and an abandoned one lets the process end", async () => {
  const script = `
    import { buildCorpus, infer, TopicModel } from "${import.meta.resolve("../../mod.ts")}";
    let started = 0, onEnd;
    globalThis.Worker = class extends Worker {
      constructor(...given) { super(...given); started++; }
      terminate() { super.terminate(); onEnd?.(); }
    };
    const corpus = buildCorpus(Array(40).fill(Array(20000).fill("tide")));
    const wordTopic = new Float32Array(8).fill(1), alpha = Array(8).fill(1);
    const { vocabulary, preprocessing } = corpus;
    const model = new TopicModel({ vocabulary, preprocessing, alpha, beta: 1, wordTopic });
    const rows = infer(model, corpus, { workers: 1 })[Symbol.asyncIterator]();
    const first = await rows.next();
    await new Promise((resolve) => onEnd = resolve);
    let later;
    for (let row = 0; row < 20; row++) later = await rows.next();
    console.log(started, String(later.value.shares) === String(first.value.shares));`;
  const { stdout, success } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", script],
    env: { NO_COLOR: "1" },
    stderr: "inherit",
    signal: AbortSignal.timeout(60_000),
  }).output();
  assert.deepEqual([new TextDecoder().decode(stdout), success], ["2 true\n", true]);
});

Deno.test("A run's pools share their workers, and none is left at its end", async () => {
  const RealWorker = Worker;
  const counts = { started: 0, ended: 0 };
  globalThis.Worker = class extends RealWorker {
    constructor(...given) {
      super(...given);
      counts.started++;
    }
    terminate() {
      super.terminate();
      counts.ended++;
    }
  };
  try {
    const corpus = buildCorpus(Array(50).fill([["tide", "sail"], ["oven", "flour"]]).flat());
    await train(corpus, { topics: 2, workers: 2 });
    assert.deepEqual(counts, { started: 2, ended: 2 });
  } finally {
    globalThis.Worker = RealWorker;
  }
});

const DEATHS = {
  "throws": "self.onmessage = () => { throw new Error('broken'); };",
  "closes itself": "self.onmessage = () => self.close();",
  "cannot allocate": "self.onmessage = () => new ArrayBuffer(2 ** 52);",
  "cannot start": "syntax error",
};

for (const [death, code] of Object.entries(DEATHS)) {
  Deno.test(`A worker that ${death} gives an error`, async () => {
    const RealWorker = Worker;
    globalThis.Worker = class extends RealWorker {
      constructor(url, options) {
        super(`data:text/javascript,${encodeURIComponent(`import "${url}"; ${code}`)}`, options);
      }
    };
    try {
      const corpus = buildCorpus([["tide", "sail"], ["oven", "flour"]]);
      await assert.rejects(train(corpus, { topics: 2, workers: 2 }), /a worker failed/);
      const reading = corpusFromTexts(["a ".repeat(2 ** 21)], { language: "en" });
      await assert.rejects(reading, /a worker failed/);
    } finally {
      globalThis.Worker = RealWorker;
    }
  });
}
