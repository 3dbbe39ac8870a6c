// How speed follows the algorithm, the workers and the number of topics; the serial share of a
// sweep; inference; and the start on ten documents.
//
//   deno task bench:scaling [CORPUS] [--format F] [--topics 20,100] [--sweeps 200] [--repeats 1]

import { join } from "node:path";
import { buildCorpus, type Corpus, train, type TrainOptions } from "../mod.ts";
import type { Job } from "../workers/jobs.ts";
import { Pool } from "../workers/pool.ts";
import {
  announceCorpus,
  median,
  numbers,
  POLYA,
  printHeader,
  printRow,
  readArguments,
  RUN,
  runPolya,
  SCRATCH,
  timed,
  writeTokens,
} from "./harness.ts";

const { paths: [path], flags, reading } = readArguments({
  topics: "20,50,100",
  sweeps: "200",
  repeats: "1",
});
const corpus = await announceCorpus(path, reading);
const iterations = Number(flags.sweeps);

// The time within the workers' jobs, so that the rest is the main thread's.
let working = 0;
const runJob = Pool.prototype.run;
Pool.prototype.run = async function <Result>(this: Pool, job: Job) {
  const start = performance.now();
  const result = await runJob.call(this, job);
  working += performance.now() - start;
  return result as Result[];
};

/** The milliseconds of a sweep, with priors and perplexity: in all, and on the main thread alone. */
async function timeSweeps(
  of: Corpus,
  options: TrainOptions,
): Promise<{ all: number; main: number }> {
  const marks: number[][] = [];
  const onProgress = ({ iteration }: { iteration: number }) =>
    marks.push([iteration, performance.now(), working]);
  await train(of, { algorithm: "cgs", iterations, ...options, onProgress });
  const [sweeps, all, inJobs] = marks.at(-1)!.map((value, index) => value - marks[0][index]);
  return { all: all / sweeps, main: (all - inJobs) / sweeps };
}

// With next to no tokens, only the fixed costs are left: messages, barriers and each round's totals.
const nothing = buildCorpus(Array(32).fill(["word"]));

console.log(`${iterations} sweeps with learned priors, in millions of tokens a second\n`);
printHeader(
  "Topics",
  "CGS, 1 worker",
  "CGS, 2 workers",
  "Ratio",
  "CVB0, 2 workers",
  "Serial share, %",
);
for (const topics of numbers(flags.topics)) {
  const rows: number[][] = [];
  for (let repeat = 0; repeat < Number(flags.repeats); repeat++) {
    const one = await timeSweeps(corpus, { topics, workers: 1 });
    const two = await timeSweeps(corpus, { topics, workers: 2 });
    const cvb0 = await timeSweeps(corpus, { topics, workers: 2, algorithm: "cvb0" });
    const fixed = await timeSweeps(nothing, { topics, workers: 2 });
    const speed = ({ all }: { all: number }): number => corpus.tokenCount / all / 1000;
    const serial = 100 * (two.main + fixed.all - fixed.main) / one.all;
    rows.push([speed(one), speed(two), one.all / two.all, speed(cvb0), serial]);
  }
  printRow(topics, ...rows[0].map((_, column) => median(rows.map((row) => row[column]))));
}

async function medianSeconds(args: string[]): Promise<number> {
  const times: number[] = [];
  for (let repeat = 0; repeat < 5; repeat++) times.push((await timed([...POLYA, ...args])).seconds);
  return median(times);
}

const tokens = writeTokens(corpus, "corpus.txt");
await runPolya(tokens, ["-k", 50, "-i", 60]);
const inferring = await medianSeconds(["infer", RUN, tokens, "--workers", "2"]);
const rate = Math.round(corpus.documentCount / inferring);
console.log(`\ninfer at 50 topics, whole process: ${rate} documents a second`);

const ten = join(SCRATCH, "ten.txt");
Deno.writeTextFileSync(
  ten,
  Deno.readTextFileSync(tokens).split("\n", 10).map((line) => line.slice(0, 500)).join("\n"),
);
const starting = await medianSeconds(["train", ten, "--out", RUN, "--force"]);
console.log(`train on ten documents of raw text, whole process: ${starting.toFixed(2)} s`);
