// The default recipe beside the peers' 1,000 sweeps with learned priors. One scorer judges every
// tool from its topic-word counts alone, with alpha = 0.1. Figures are means over the seeds. A peer
// runs on one thread where that is quicker.
//
//   deno task bench:quality [CORPUS] [--format F] [--held-out FILE] [--topics 50] [--seeds 3]
//     [--peers mallet,tomotopy,warplda] [--also 60,80] [--beside CHECKOUT]
//
// Without --held-out a tenth of the corpus is held out. --also adds runs of Polya with those -i, and
// --beside adds another checkout's default run.

import { join } from "node:path";
import { scoreTopics } from "../analysis/scores/evaluate.ts";
import { lazy } from "../engine/context.ts";
import { mean } from "../internal/mean.ts";
import { readCorpus, readCorpusFor, splitCorpus, TopicModel } from "../mod.ts";
import { completeDocuments } from "../model/held_out.ts";
import {
  announceCorpus,
  numbers,
  printHeader,
  printRow,
  readArguments,
  RUN,
  runPolya,
  writeTokens,
} from "./harness.ts";
import { findPeers, type Peer, quickerThreads } from "./peers.ts";

const { paths: [path], flags, reading } = readArguments({
  "held-out": "",
  topics: "50",
  seeds: "3",
  threads: "2",
  sweeps: "1000",
  peers: "mallet",
  also: "",
  beside: "",
});
const whole = await announceCorpus(path, reading);
const split = flags["held-out"] ? undefined : splitCorpus(whole, { heldOut: 0.1 });
const tokens = writeTokens(split?.training ?? whole, "training.txt");
const training = await readCorpus(tokens, { format: "tokens" });
const heldOutPath = split ? writeTokens(split.heldOut, "held-out.txt") : flags["held-out"];
const heldOut = await readCorpusFor(heldOutPath, training, { format: "tokens" });
/** Coherence is measured on both parts. */
const everything = {
  ...training,
  documentCount: training.documentCount + heldOut.documentCount,
  tokensOf: (document: number) =>
    document < training.documentCount
      ? training.tokensOf(document)
      : heldOut.tokensOf(document - training.documentCount),
};
const threads = Number(flags.threads);

interface Trained {
  readonly seconds: number;
  readonly sweeps: number;
  readonly beta: number;
  readonly wordTopic: Float32Array;
}

async function trainPolya(
  topics: number,
  seed: number,
  more: (string | number)[] = [],
  checkout?: string,
): Promise<Trained> {
  const options = ["-k", topics, "--seed", seed, "--workers", threads, ...more];
  const { seconds, iterations } = await runPolya(tokens, options, checkout);
  const { beta, wordTopic } = TopicModel.fromBytes(Deno.readFileSync(join(RUN, "model.lda")));
  return { seconds, sweeps: iterations, beta, wordTopic };
}

async function trainPeer(
  peer: Peer,
  topics: number,
  seed: number,
  threads: number,
): Promise<Trained> {
  const sweeps = Number(flags.sweeps);
  const { seconds, beta, counts } = await peer.run({
    tokens,
    topics,
    sweeps,
    threads,
    seed,
    isScored: true,
  });
  const wordTopic = new Float32Array(topics * training.vocabulary.length);
  training.vocabulary.forEach((word, index) => {
    for (const [topic, count] of counts!.get(word) ?? []) wordTopic[index * topics + topic] = count;
  });
  return { seconds, sweeps, beta: beta!, wordTopic };
}

async function score(
  { seconds, sweeps, beta, wordTopic }: Trained,
  topics: number,
): Promise<number[]> {
  const model = new TopicModel({ ...training, alpha: Array(topics).fill(0.1), beta, wordTopic });
  const { heldOutPerplexity } = await completeDocuments(model, heldOut);
  const { npmi, diversity, deadTopics } = await scoreTopics(model, everything);
  return [sweeps, seconds, heldOutPerplexity!, npmi, diversity, deadTopics.length];
}

const tools = new Map<string, (topics: number, seed: number) => Promise<Trained>>([[
  "Polya",
  trainPolya,
]]);
for (const sweeps of flags.also ? numbers(flags.also) : []) {
  tools.set(`Polya -i ${sweeps}`, (topics, seed) => trainPolya(topics, seed, ["-i", sweeps]));
}
if (flags.beside) tools.set("Beside", (topics, seed) => trainPolya(topics, seed, [], flags.beside));
for (const peer of await findPeers(flags.peers)) {
  const quicker = lazy((topics: number) => quickerThreads(peer, { tokens, topics, threads }));
  tools.set(
    peer.name,
    async (topics, seed) => trainPeer(peer, topics, seed, await quicker(topics)),
  );
}

printHeader(
  "Topics",
  "Tool",
  "Sweeps",
  "Seconds",
  "Held-out perplexity (lower is better)",
  "NPMI",
  "Diversity",
  "Dead",
);
for (const topics of numbers(flags.topics)) {
  const scores = new Map([...tools.keys()].map((name) => [name, [] as number[][]]));
  for (let seed = 0; seed < Number(flags.seeds); seed++) {
    for (const [name, train] of tools) {
      scores.get(name)!.push(await score(await train(topics, seed), topics));
    }
  }
  for (const [name, rows] of scores) {
    const means = rows[0].map((_, column) => mean(rows.map((row) => row[column])));
    printRow(topics, name, ...means);
  }
}
