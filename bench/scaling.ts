// Where a default run's processor time goes; how speed follows the algorithm, the workers and the
// number of topics; inference; and the start on ten documents.
//
//   deno task bench:scaling [CORPUS] [--format F] [--topics 20,100] [--sweeps 200] [--repeats 1]
//
// With --sweeps 0 it stops after the default runs.

import { join, resolve } from "node:path";
import { train, type TrainOptions } from "../mod.ts";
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
import { printPhases } from "./phases.ts";

const { paths: [path], flags, reading } = readArguments({
  topics: "20,50,100",
  sweeps: "200",
  repeats: "1",
});
const corpus = await announceCorpus(path, reading);
const iterations = Number(flags.sweeps);

const input = [
  ...path ? [resolve(path)] : [],
  ...Object.entries(reading).flatMap(([name, value]) => value ? [`--${name}`, value] : []),
];
for (const topics of numbers(flags.topics)) {
  console.log(`\nThe default run at ${topics} topics\n`);
  await printPhases([...input, "-k", `${topics}`]);
}
if (iterations === 0) Deno.exit();

/** Millions of tokens a second, with priors and perplexity. */
async function speedOf(options: TrainOptions): Promise<number> {
  const marks: number[][] = [];
  const onProgress = ({ iteration }: { iteration: number }) =>
    marks.push([iteration, performance.now()]);
  await train(corpus, { algorithm: "cgs", iterations, ...options, onProgress });
  const [sweeps, milliseconds] = marks.at(-1)!.map((value, index) => value - marks[0][index]);
  return corpus.tokenCount * sweeps / milliseconds / 1000;
}

console.log(`${iterations} sweeps with learned priors, in millions of tokens a second\n`);
printHeader(
  "Topics",
  "CGS, 1 worker",
  "CGS, 2 workers",
  "Ratio",
  "CVB0, 2 workers",
);
for (const topics of numbers(flags.topics)) {
  const rows: number[][] = [];
  for (let repeat = 0; repeat < Number(flags.repeats); repeat++) {
    const one = await speedOf({ topics, workers: 1 });
    const two = await speedOf({ topics, workers: 2 });
    rows.push([one, two, two / one, await speedOf({ topics, workers: 2, algorithm: "cvb0" })]);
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
