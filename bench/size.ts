// Time and memory from a file to a run folder, on generated corpora that are large or uneven.
//
//   deno task bench:size [--cases uneven,large] [--scale 1]
//
// --scale multiplies the numbers of documents.

import { join } from "node:path";
import type { RunRecord } from "../mod.ts";
import {
  printHeader,
  printRow,
  readArguments,
  runMeasured,
  SCRATCH,
  trainArguments,
} from "./harness.ts";
import { plantedLines, writeLines } from "./planted.ts";

const { flags } = readArguments({ cases: "uneven,large", scale: "1" });
const planted = (documents: number, length: number, words = 20_000) =>
  plantedLines({
    documents: Math.ceil(documents * Number(flags.scale)),
    length,
    topics: 100,
    words,
  });

async function measure(
  name: string,
  lines: Iterable<string>,
  workerCounts: number[],
  ...more: (string | number)[]
): Promise<void> {
  const path = writeLines(join(SCRATCH, "corpus.txt"), lines);
  for (const workers of workerCounts) {
    const { seconds, peak, stdout } = await runMeasured(
      trainArguments(path, "--workers", workers, ...more),
    );
    const { tokens, iterations, tokensPerSecond }: RunRecord = JSON.parse(stdout);
    printRow(
      name,
      tokens / 1e6,
      workers,
      iterations,
      seconds,
      tokensPerSecond / 1e6,
      Math.round(peak),
    );
  }
}

printHeader(
  "Corpus",
  "Million tokens",
  "Workers",
  "Sweeps",
  "Seconds",
  "Million tokens a second",
  "Peak MiB",
);
if (flags.cases.includes("uneven")) {
  const options = ["-k", 20, "-i", 40];
  await measure("30,000 documents of 100 tokens", planted(30_000, 100), [1, 2], ...options);
  await measure(
    "One document with half of all tokens",
    [...planted(15_000, 100), [...planted(15_000, 100)].join(" ")],
    [1, 2],
    ...options,
  );
  await measure("A million documents of 3 tokens", planted(1_000_000, 3), [1, 2], ...options);
}
if (flags.cases.includes("large")) {
  await measure("100,000 documents, 100,000 words", planted(100_000, 100, 100_000), [2], "-k", 100);
  await measure(
    "A million documents, 100,000 words",
    planted(1_000_000, 100, 100_000),
    [2],
    "-k",
    100,
  );
}
