// CGS beside MALLET and tomotopy: the same tokens, sweeps, priors and threads, taken in turn. Each
// tool's rate leaves out what it takes for no sweeps at all, and is the median of the repeats.
//
//   deno task bench:speed [CORPUS] [--format F] [--topics 20,100] [--sweeps 200] [--repeats 1]
//     [--peers mallet,tomotopy] [--beside CHECKOUT]
//
// --beside adds another checkout of Polya, such as the last release.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as polya from "../mod.ts";
import {
  announceCorpus,
  median,
  numbers,
  printHeader,
  printRow,
  readArguments,
  writeTokens,
} from "./harness.ts";
import { findPeers } from "./peers.ts";

const { paths, flags, reading } = readArguments({
  topics: "20,50,100,500,1000",
  sweeps: "200",
  repeats: "1",
  threads: "2",
  peers: "mallet,tomotopy",
  beside: "",
});
const corpus = await announceCorpus(paths[0], reading);
const tokens = writeTokens(corpus, "corpus.txt");
const sweeps = Number(flags.sweeps);
const threads = Number(flags.threads);

/** Gives the seconds of the sweeps alone. */
type Tool = (topics: number) => Promise<number>;

function toolOf({ train }: typeof polya): Tool {
  return async (topics) => {
    const options = {
      algorithm: "cgs",
      priors: "fixed",
      topics,
      workers: threads,
      evaluateEvery: 0,
    } as const;
    const setUp = await train(corpus, { ...options, iterations: 0 });
    return (await train(corpus, { ...options, iterations: sweeps })).trainSeconds -
      setUp.trainSeconds;
  };
}

const peers = await findPeers(flags.peers);
const tools = new Map([["Polya", toolOf(polya)]]);
for (const peer of peers) {
  tools.set(
    peer.name,
    async (topics) => (await peer.run({ tokens, topics, sweeps, threads })).sweepSeconds,
  );
}
if (flags.beside) {
  tools.set("Beside", toolOf(await import(pathToFileURL(join(flags.beside, "mod.ts")).href)));
}

console.log(`${sweeps} sweeps on ${threads} threads, in millions of tokens a second\n`);
printHeader("Topics", ...tools.keys(), ...peers.length > 0 ? ["× the fastest peer"] : []);
for (const topics of numbers(flags.topics)) {
  const seconds = [...tools].map((): number[] => []);
  for (let repeat = 0; repeat < Number(flags.repeats); repeat++) {
    for (const [index, time] of [...tools.values()].entries()) {
      seconds[index].push(await time(topics));
    }
  }
  const speeds = seconds.map((times) => corpus.tokenCount * sweeps / median(times) / 1e6);
  printRow(
    topics,
    ...speeds,
    ...peers.length > 0 ? [speeds[0] / Math.max(...speeds.slice(1, 1 + peers.length))] : [],
  );
}
