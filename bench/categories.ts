// How far the default recipe's topics agree with people's categories, and with each other under other
// seeds, beside the peers' 1,000 sweeps. There are as many topics as categories, and a document's topic
// is its largest. Figures are means over the seeds. A peer runs on one thread where that is quicker.
//
//   deno task bench:categories [CORPUS…] [--format F] [--seeds 3] [--peers mallet]
//
// Line N of NAME.labels is the category of line N of NAME.txt, and both may be gzipped. Brown's
// categories are its genres.

import { basename, join } from "node:path";
import { readLines } from "../corpus/readers/file.ts";
import { mean } from "../internal/mean.ts";
import { type Corpus, infer, openModel, readCorpus } from "../mod.ts";
import { adjustedRand, nmi, purity } from "./agreement.ts";
import { printHeader, printRow, readArguments, RUN, runPolya, writeTokens } from "./harness.ts";
import { findPeers, quickerThreads } from "./peers.ts";

const { paths, flags, reading } = readArguments({
  seeds: "3",
  threads: "2",
  sweeps: "1000",
  peers: "mallet",
});
const threads = Number(flags.threads);
const sweeps = Number(flags.sweeps);

type Tool = (
  tokens: string,
  topics: number,
  seed: number,
) => Promise<{ seconds: number; leading?: number[] }>;

const tools = new Map<string, Tool>([["Polya", async (tokens, topics, seed) => {
  const { seconds } = await runPolya(tokens, ["-k", topics, "--seed", seed, "--workers", threads]);
  const rows = await Array.fromAsync(
    infer(await openModel(join(RUN, "model.lda")), tokens, { format: "tokens" }),
  );
  return { seconds, leading: rows.map(({ topic }) => topic!) };
}]]);
for (const peer of await findPeers(flags.peers)) {
  const threadsFor = new Map<string, number>();
  tools.set(peer.name, async (tokens, topics, seed) => {
    const quicker = threadsFor.get(tokens) ??
      await quickerThreads(peer, { tokens, topics, threads });
    threadsFor.set(tokens, quicker);
    return peer.run({ tokens, topics, sweeps, threads: quicker, seed, isScored: true });
  });
}

async function categoriesOf(corpus: Corpus, path?: string): Promise<string[]> {
  const documents = [...Array(corpus.documentCount).keys()];
  const all = path === undefined
    ? documents.map((document) => corpus.rowOf(document).values[0])
    : await readLines(path.replace(/\.txt(?=(\.gz)?$)/, ".labels"));
  return documents.filter((document) => corpus.tokensOf(document).length > 0).map((document) =>
    all[document]
  );
}

printHeader("Corpus", "Tool", "NMI", "Purity", "Between seeds", "Seconds");
const allScores = new Map([...tools.keys()].map((name) => [name, [] as number[][]]));
for (const path of paths.length > 0 ? paths : [undefined]) {
  const corpus = await readCorpus(path, path === undefined ? { chunk: 0 } : reading);
  const tokens = writeTokens(corpus, `${basename(path ?? "brown")}.txt`);
  const categories = await categoriesOf(corpus, path);
  for (const [name, train] of tools) {
    const runs = [];
    for (let seed = 0; seed < Number(flags.seeds); seed++) {
      runs.push(await train(tokens, new Set(categories).size, seed));
    }
    const found = runs.map(({ leading }) => leading!);
    const scores = [
      found.map((topics) => nmi(topics, categories)),
      found.map((topics) => purity(topics, categories)),
      found.flatMap((topics, seed) =>
        found.slice(0, seed).map((other) => adjustedRand(topics, other))
      ),
      runs.map(({ seconds }) => seconds),
    ].map(mean);
    allScores.get(name)!.push(scores);
    printRow(basename(path ?? "Brown").split(".")[0], name, ...scores);
  }
}
for (const [name, rows] of allScores) {
  printRow(
    "Mean",
    name,
    ...rows[0].map((_, column) => mean(rows.map((row) => row[column]))),
  );
}
