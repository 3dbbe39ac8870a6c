// How often Polya's stars, intervals, verdicts and warnings are right, on real corpora.
//
//   deno task bench:calibration [CORPUS...] [--topics 10] [--studies 400] [--cluster COLUMN,...]
//                               [--parts effects,words,stability,noise,novelty] [--batches 10]
//
// The part `novelty` takes labelled corpora, as bench/categories.ts does, and runs only if asked for.

import { readCorpus } from "../mod.ts";
import { printEffects } from "./calibration/effects.ts";
import { calibrateNoise } from "./calibration/noise.ts";
import { printNovelty } from "./calibration/novelty.ts";
import { printStability } from "./calibration/stability.ts";
import { printWords } from "./calibration/words.ts";
import { numbers, printHeader, printRow, readArguments } from "./harness.ts";

const { paths, flags, reading } = readArguments({
  topics: "10",
  studies: "400",
  batches: "10",
  cluster: "author,country",
  parts: "effects,words,stability,noise",
});
const corpora = paths.length > 0 ? paths : [undefined];
const parts = flags.parts.split(",");

if (parts.includes("effects")) {
  await printEffects(corpora, reading, {
    topics: numbers(flags.topics),
    studies: Number(flags.studies),
    clusters: flags.cluster.split(","),
  });
}
if (parts.includes("words")) {
  await printWords(corpora, reading, {
    topics: numbers(flags.topics),
    studies: Math.ceil(Number(flags.studies) / 10),
    clusters: flags.cluster.split(","),
  });
}
if (parts.includes("stability")) await printStability(paths, reading, numbers(flags.topics));
if (parts.includes("noise")) {
  console.log("\nHow many samples are called noise:\n");
  printHeader("Corpus", "Documents", "Samples", "Real", "Shuffled", "Shuffled, with near-copies");
  for (const path of corpora) {
    for (const row of await calibrateNoise(await readCorpus(path, reading))) {
      printRow(path ?? "Brown", row.documents, row.samples, row.real, row.shuffled, row.nearCopies);
    }
  }
}
if (parts.includes("novelty")) await printNovelty(paths, reading, Number(flags.batches));
