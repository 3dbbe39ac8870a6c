// One rank of cluster.ts: trains on a `tokens` file, and reports what the exchange cost.

import { joinMpi, type Ranks, readCorpus, train } from "../mod.ts";

const [path, topics, iterations, workers] = Deno.args;
const mpi = joinMpi();
const corpus = await readCorpus(path, { format: "tokens", ranks: mpi });

let bytes = 0;
let milliseconds = 0;
function counted<View extends ArrayBufferView, Result>(
  call: (view: View) => Result,
): (view: View) => Result {
  return (view) => {
    const start = performance.now();
    const result = call(view);
    bytes += view.byteLength;
    milliseconds += performance.now() - start;
    return result;
  };
}
const ranks: Ranks | undefined = mpi &&
  { ...mpi, allGather: counted(mpi.allGather), sum: counted(mpi.sum) };

const result = await train(corpus, {
  topics: Number(topics),
  iterations: Number(iterations),
  workers: Number(workers),
  ranks,
});
const rounds = result.settings.rounds * result.iterations;
if (!mpi?.rank) {
  const { tokensPerSecond, trainSeconds } = result;
  console.log(
    JSON.stringify([
      tokensPerSecond / 1e6,
      1000 * trainSeconds / rounds,
      bytes / rounds / 1e6,
      milliseconds / rounds,
    ]),
  );
}
mpi?.finish();
