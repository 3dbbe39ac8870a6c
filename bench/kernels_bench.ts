// `deno bench`: one iteration is a sweep over a million tokens, so "iter/s" is millions of tokens a
// second. The corpus is generated, as reading one needs permission, or comes from
// `deno bench -A -- CORPUS [--format F] [--pos LIST] [--topics LIST]`.

import { parseArgs } from "node:util";
import { ALONE } from "../cluster/ranks.ts";
import { activeTopicFactorFor } from "../engine/active_topics.ts";
import type { Algorithm } from "../engine/algorithms.ts";
import { randomStream } from "../internal/random.ts";
import { buildCorpus, type Corpus, type Format, readCorpus } from "../mod.ts";
import { listPassages } from "../training/passages.ts";
import { Session } from "../training/session.ts";
import { isSparseQuicker } from "../training/tuning.ts";
import { addTokens, drawWith, plainCgs, type PlainCounts, plainCvb0 } from "./plain.ts";
import { plantedLines } from "./planted.ts";

const TOKENS = 1_000_000;
const ALPHA = 0.1;
const BETA = 0.01;

/** A case times these sweeps of a run, from its random start on. Plain TypeScript's are all alike. */
const SWEEPS = { simd: 100, plain: 2 };

/** Runs one algorithm, a sweep at a time. */
interface Sweeper {
  sweep(): unknown;
  close(): void;
}

/** A corpus's documents, repeated or cut to exactly a million tokens. */
function millionOf(source: Corpus): Corpus {
  const documents: string[][] = [];
  for (let left = TOKENS; left > 0; left -= documents.at(-1)!.length) {
    const tokens = source.tokensOf(documents.length % source.documentCount).subarray(0, left);
    documents.push(Array.from(tokens, (word) => source.vocabulary[word]));
  }
  return buildCorpus(documents);
}

const planting = { documents: 5000, length: 200, topics: 50, words: 10_000 };
const options = {
  format: { type: "string" },
  pos: { type: "string" },
  topics: { type: "string" },
} as const;
const { values, positionals } = parseArgs({ args: Deno.args, options, allowPositionals: true });
const corpus = positionals.length > 0
  ? millionOf(
    await readCorpus(positionals, { format: values.format as Format, pos: values.pos?.split(",") }),
  )
  : buildCorpus(plantedLines(planting).map((line) => line.split(" ")));
const passages = await listPassages(corpus, { heldOut: 0, seed: 0 });

async function simdSweeper(
  algorithm: Algorithm,
  topicCount: number,
  workerCount: number,
): Promise<Sweeper> {
  const session = await Session.open(passages, {
    topicCount,
    workerCount,
    rounds: 16,
    algorithms: [algorithm],
    ranks: ALONE,
    isSmart: false,
    isSparse: algorithm === "cgs" && isSparseQuicker(topicCount, passages),
    activeTopicFactor: activeTopicFactorFor(ALPHA * topicCount),
    capacities: passages.frequencies,
  });
  session.priors = { alpha: Array(topicCount).fill(ALPHA), beta: BETA };
  await session.start(algorithm, { kind: "random", topicCount }, 0);
  let age = 0;
  return {
    sweep: () => session.pass([{ step: { kind: "sweep", age }, key: ++age }]),
    close: () => session[Symbol.dispose](),
  };
}

function plainSweeper(algorithm: Algorithm, topics: number): Sweeper {
  const random = randomStream(0);
  const draw = drawWith(random);
  const shared = {
    alpha: Array(topics).fill(ALPHA),
    beta: BETA,
    wordTopic: new Float64Array(topics * corpus.vocabulary.length),
    topicTotals: new Float64Array(topics),
  };
  const updates = Array.from({ length: corpus.documentCount }, (_, document) => {
    const counts: PlainCounts = { ...shared, documentTopic: new Float64Array(topics) };
    const words = corpus.tokensOf(document);
    const assignments = new Uint16Array(words.length).map(() => random() * topics);
    words.forEach((word, token) => addTokens(counts, word, assignments[token], 1));
    if (algorithm === "cgs") return () => plainCgs(counts, words, assignments, draw);
    const pairs = [...Map.groupBy(words.keys(), (token) => words[token])].map(([word, tokens]) => {
      const responsibility = new Float64Array(topics);
      for (const token of tokens) responsibility[assignments[token]] += 1 / tokens.length;
      return { word, count: tokens.length, responsibility };
    });
    return () => plainCvb0(counts, pairs);
  });
  return { sweep: () => updates.forEach((update) => update()), close: () => {} };
}

// Only one case is held in memory at a time.
let current: Sweeper & { name: string } | undefined;
for (const topics of (values.topics ?? "20,50,100,500").split(",").map(Number)) {
  for (const workers of new Set([navigator.hardwareConcurrency, 1, ...topics <= 20 ? [0] : []])) {
    for (const algorithm of ["cgs", "cvb0"] as const) {
      const way = workers === 0
        ? "plain TypeScript"
        : `SIMD, ${workers} worker${workers > 1 ? "s" : ""}`;
      const name = `${algorithm.toUpperCase()}, ${topics} topics, ${way}`;
      const n = workers === 0 ? SWEEPS.plain : SWEEPS.simd;
      Deno.bench(name, {
        group: `${topics} topics: iter/s is millions of tokens a second`,
        n,
        warmup: 1,
      }, async (timer) => {
        if (current?.name !== name) {
          current?.close();
          current = {
            name,
            ...workers === 0
              ? plainSweeper(algorithm, topics)
              : await simdSweeper(algorithm, topics, workers),
          };
        }
        timer.start();
        await current.sweep();
        timer.end();
      });
    }
  }
}
