// How well `train --codes` codes rows from a few hand codes, beside the same classifier on TF-IDF
// alone. The coded rows are drawn from one half of the documents, and Cohen's kappa is measured on the
// other. "Estimate" is the run's own cross-validated kappa, and "Right at 0.8" the share that is right
// of the rows with a confidence from 0.7 to 0.9. "Time" is training's, over a run's without codes.
//
//   deno task bench:codes CORPUS… [--format F] [--coded N] [--draws 3] [--threads 2]
//
// Line N of NAME.labels has the codes of line N of NAME.txt, and both may be gzipped. By default 200
// rows are coded, or five for each code if that is more.

import { indexOfLargest } from "../internal/largest.ts";
import { basename } from "node:path";
import { readLines } from "../corpus/readers/file.ts";
import { mean } from "../internal/mean.ts";
import { shuffle } from "../internal/random.ts";
import { type Corpus, infer, readCorpus, train } from "../mod.ts";
import { fitClassifier, scoreDocument } from "../training/codes/classifier.ts";
import { INTERCEPT, joinParts, tfIdf } from "../training/codes/features.ts";
import { scoreTrials } from "../training/codes/scores.ts";
import { printHeader, printRow, readArguments } from "./harness.ts";

const { paths, flags, reading } = readArguments({ coded: "", draws: "3", threads: "2" });
const workers = Number(flags.threads);

/** A share of fewer rows than this is not shown. */
const LEAST_ROWS = 20;

/** The table's figures for one draw of coded rows. */
async function measure(
  corpus: Corpus,
  labels: string[],
  names: string[],
  count: number,
  seed: number,
): Promise<number[]> {
  const codesOf = (document: number): number[] =>
    labels[document].split("|").map((name) => names.indexOf(name));
  const documents = shuffle([...labels.keys()], seed + 1)
    .filter((document) => corpus.tokensOf(document).length > 0);
  const tested = documents.splice(documents.length / 2);
  const coded = new Set(documents.slice(0, count));

  const features = joinParts([tfIdf(corpus, 1), INTERCEPT], corpus.documentCount);
  const [once, thrice] = [count, 3 * count].map((count) => {
    const examples = documents.slice(0, count)
      .map((document) => ({ document, codes: codesOf(document) }));
    const weights = fitClassifier(features, examples, names.length, 1);
    const scores = new Float64Array(names.length);
    const trials = tested.map((document) => ({
      topic: indexOfLargest(scoreDocument(features, weights, document, scores)),
      codes: codesOf(document),
    }));
    return scoreTrials(trials, names.length).kappa;
  });

  const table = {
    ...corpus,
    columns: ["code"],
    rowOf: (row: number) => ({ id: `${row}`, values: [coded.has(row) ? labels[row] : ""] }),
  };
  const { model, codes, trainSeconds } = await train(table, { codes: "code", seed, workers });
  const rows = await Array.fromAsync(infer(model, corpus, { workers }));
  const trials = tested.map((document) => ({
    topic: names.indexOf(model.names[rows[document].topic!]!),
    codes: codesOf(document),
    confidence: rows[document].confidence!,
  }));
  const fairlySure = trials.filter(({ confidence }) => Math.abs(confidence - 0.8) <= 0.1);
  const plain = await train(corpus, { topics: model.topicCount, seed, workers });
  return [
    once,
    thrice,
    scoreTrials(trials, names.length).kappa,
    codes!.kappa,
    fairlySure.length < LEAST_ROWS
      ? NaN
      : mean(fairlySure.map(({ topic, codes }) => +codes.includes(topic))),
    trainSeconds / plain.trainSeconds,
  ];
}

/** Each column's mean, over the rows that have a figure in it. */
function meansOf(rows: number[][]): number[] {
  return rows[0].map((_, column) => mean(rows.map((row) => row[column]).filter(Number.isFinite)));
}

if (paths.length === 0) throw new Error("Cannot compare as no corpus is given: name a NAME.txt");
printHeader(
  "Corpus",
  "Coded rows",
  "TF-IDF",
  "With three times the rows",
  "Polya",
  "Estimate",
  "Right at 0.8",
  "Time",
);
const table: number[][] = [];
for (const path of paths) {
  const corpus = await readCorpus(path, reading);
  const labels = (await readLines(path.replace(/\.txt(?=(\.gz)?$)/, ".labels")))
    .slice(0, corpus.documentCount);
  const names = [...new Set(labels.flatMap((label) => label.split("|")))];
  const wanted = Number(flags.coded) || Math.max(200, 5 * names.length);
  const count = Math.min(wanted, Math.floor(labels.length / 2));
  const draws: number[][] = [];
  for (let seed = 0; seed < Number(flags.draws); seed++) {
    draws.push(await measure(corpus, labels, names, count, seed));
  }
  table.push(meansOf(draws));
  printRow(basename(path).split(".")[0], count, ...table.at(-1)!);
}
printRow("Mean", undefined, ...meansOf(table));
