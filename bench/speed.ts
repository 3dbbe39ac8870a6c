// CGS beside MALLET and tomotopy: the same tokens, sweeps, priors and threads, taken in turn.
// Each tool's rate leaves out what it takes for no sweeps at all.
//
//   deno task bench:speed [CORPUS] [--format F] [--topics 20,100] [--sweeps 200] [--peers mallet]

import {
  announceCorpus,
  numbers,
  printHeader,
  printRow,
  readArguments,
  runPolya,
  writeTokens,
} from "./harness.ts";
import { findPeers } from "./peers.ts";

const { path, flags, reading } = readArguments({
  topics: "20,50,100,500,1000",
  sweeps: "200",
  threads: "2",
  peers: "mallet,tomotopy",
});
const corpus = await announceCorpus(path, reading);
const tokens = writeTokens(corpus, "corpus.txt");
const peers = await findPeers(flags.peers);
const [sweeps, threads] = [Number(flags.sweeps), Number(flags.threads)];
const names = ["Polya", ...peers.map(({ name }) => name)];

console.log(
  `${sweeps} sweeps on ${threads} threads: millions of tokens a second, and whole-process seconds\n`,
);
printHeader("Topics", ...names, "× the faster", ...names.map((name) => `${name}, s`));
for (const topics of numbers(flags.topics)) {
  const train = (iterations: number) =>
    runPolya(
      tokens,
      ...`--algorithm cgs -k ${topics} -i ${iterations} --priors fixed --workers ${threads}`.split(
        " ",
      ),
    );
  const [setUp, ours] = [await train(0), await train(sweeps)];
  const results = [{ seconds: ours.seconds, sweepSeconds: ours.trainSeconds - setUp.trainSeconds }];
  for (const peer of peers) results.push(await peer.run({ tokens, topics, sweeps, threads }));
  const speeds = results.map(({ sweepSeconds }) => corpus.tokenCount * sweeps / sweepSeconds / 1e6);
  const ratio = peers.length > 0 ? speeds[0] / Math.max(...speeds.slice(1)) : undefined;
  printRow(topics, ...speeds, ratio, ...results.map(({ seconds }) => seconds));
}
