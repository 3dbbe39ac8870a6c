// The table of how often stars and intervals are right.

import { join } from "node:path";
import { openRun, type ReadOptions, trainRun } from "../../mod.ts";
import { printHeader, printRow, SCRATCH } from "../harness.ts";
import { type Design, measure, type Rates, type Unit } from "./designs.ts";
import { type LineDesign, measureLines } from "./lines.ts";

const OF_DOCUMENTS: Design[] = [
  { sizes: [3, 3] },
  { sizes: [10, 10] },
  { sizes: [40, 40] },
  { sizes: [500, 500] },
  { sizes: [500, 3] },
  { sizes: [300, 10] },
  { sizes: [300, 50] },
  { sizes: [200, 50, 20, 8, 4] },
  { sizes: [200, 10], isAdjusted: true },
  { sizes: [100, 5], planted: 0.4 },
  { sizes: [200, 10], planted: 0.4 },
  { sizes: [200, 40], planted: 0.4 },
];
const OF_CLUSTERS: Design[] = [
  { sizes: [3, 3] },
  { sizes: [6, 6] },
  { sizes: [30, 30] },
  { sizes: [60, 4] },
  { sizes: [60, 15], planted: 0.4 },
];
const LINES_OF_DOCUMENTS: LineDesign[] = [
  { form: "slope", sizes: [20] },
  { form: "slope", sizes: [300] },
  { form: "slope", sizes: [100], spread: "skewed" },
  { form: "slope", sizes: [100], isAdjusted: true },
  { form: "slope", sizes: [100], isReal: true },
  { form: "trends", sizes: [20, 20] },
  { form: "trends", sizes: [200, 15], spread: "skewed" },
  { form: "trends", sizes: [100, 100], isReal: true },
  { form: "outcome", sizes: [20] },
  { form: "outcome", sizes: [300] },
  { form: "outcome", sizes: [100], spread: "skewed" },
  { form: "outcome", sizes: [100], spread: "yes or no", isAdjusted: true },
  { form: "outcome", sizes: [100], isReal: true },
  { form: "outcome", sizes: [100], spread: "yes or no", isReal: true },
];
const LINES_OF_CLUSTERS: LineDesign[] = [
  { form: "slope", sizes: [10] },
  { form: "slope", sizes: [40] },
  { form: "slope", sizes: [40], isWithin: true },
  { form: "slope", sizes: [40], isReal: true },
  { form: "trends", sizes: [20, 20] },
  { form: "trends", sizes: [20, 20], isWithin: true },
  { form: "outcome", sizes: [10] },
  { form: "outcome", sizes: [40] },
  { form: "outcome", sizes: [40], isWithin: true },
  { form: "outcome", sizes: [40], isWithin: true, hasOwnBearings: true },
  { form: "outcome", sizes: [40], isWithin: true, isReal: true },
];

/** Trains on each corpus, and prints a row for each design with the mean and range over them. */
export async function printEffects(
  paths: readonly (string | undefined)[],
  { format, text, range }: ReadOptions,
  { topics, studies, clusters }: { topics: number[]; studies: number; clusters: string[] },
): Promise<void> {
  const ofDocuments: Unit[][] = [];
  const ofClusters: Unit[][] = [];
  for (const path of paths) {
    for (const count of topics) {
      const out = join(SCRATCH, `shares-${ofDocuments.length}`);
      await trainRun(path, { format, text, range, topics: count, out });
      const run = await openRun(out);
      const documents = (await Array.fromAsync(run.documents())).filter(({ shares }) => shares);
      ofDocuments.push(documents.map(({ shares }) => [shares!]));
      const column = run.columns.findIndex((name) => clusters.includes(name));
      if (column < 0) continue;
      const members = Map.groupBy(documents, ({ values }) => values[column]).values();
      ofClusters.push(Array.from(members, (some) => some.map(({ shares }) => shares!)));
    }
  }
  console.log("Percentages of studies with a star, and of intervals that hold the truth:\n");
  printHeader("Groups", "Difference", "A star", "Differences held", "Means held");
  await printRows(OF_DOCUMENTS, "documents", ofDocuments, studies);
  await printRows(OF_CLUSTERS, "clusters", ofClusters, studies);
  console.log();
  printHeader("Question", "Study", "Effect", "A star", "Intervals held");
  await printLines(LINES_OF_DOCUMENTS, "documents", ofDocuments, studies);
  await printLines(LINES_OF_CLUSTERS, "clusters", ofClusters, studies);
  console.log();
}

/** One rate's mean and range over the corpora, in percent. */
function cellOf<Name extends keyof Rates>(all: Pick<Rates, Name>[], name: Name): string {
  const rates = all.map((rates) => 100 * rates[name]);
  const mean = rates.reduce((sum, rate) => sum + rate) / rates.length;
  const [least, most] = [Math.min(...rates), Math.max(...rates)].map(Math.round);
  return `${mean.toFixed(1)} (${least}–${most})`;
}

async function printRows(
  designs: readonly Design[],
  unit: string,
  corpora: readonly Unit[][],
  studies: number,
): Promise<void> {
  for (const design of corpora.length > 0 ? designs : []) {
    const all: Rates[] = [];
    for (const units of corpora) all.push(await measure(units, design, studies));
    printRow(
      `${design.sizes.join(", ")} ${unit}${design.isAdjusted ? ", adjusted" : ""}`,
      design.planted ? "Real" : "None",
      cellOf(all, "stars"),
      cellOf(all, "effects"),
      cellOf(all, "means"),
    );
  }
}

async function printLines(
  designs: readonly LineDesign[],
  unit: string,
  corpora: readonly Unit[][],
  studies: number,
): Promise<void> {
  for (const design of corpora.length > 0 ? designs : []) {
    const all = [];
    for (const units of corpora) all.push(await measureLines(units, design, studies));
    const { form, sizes, spread, isWithin, hasOwnBearings, isAdjusted, isReal } = design;
    const traits = [
      spread,
      isWithin && "varying within",
      hasOwnBearings && "own bearings",
      isAdjusted && "adjusted",
    ].filter(Boolean);
    printRow(
      form,
      [`${sizes.join(", ")} ${unit}`, ...traits].join(", "),
      isReal ? "Real" : "None",
      cellOf(all, "stars"),
      cellOf(all, "effects"),
    );
  }
}
