// The table of how often stars and intervals are right.

import { join } from "node:path";
import { openRun, type ReadOptions, trainRun } from "../../mod.ts";
import { printHeader, printRow, SCRATCH } from "../harness.ts";
import { type Design, measure, type Rates, type Unit } from "./designs.ts";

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
    const cellOf = (name: keyof Rates): string => {
      const rates = all.map((rates) => 100 * rates[name]);
      const mean = rates.reduce((sum, rate) => sum + rate) / rates.length;
      const [least, most] = [Math.min(...rates), Math.max(...rates)].map(Math.round);
      return `${mean.toFixed(1)} (${least}–${most})`;
    };
    printRow(
      `${design.sizes.join(", ")} ${unit}${design.isAdjusted ? ", adjusted" : ""}`,
      design.planted ? "Real" : "None",
      cellOf("stars"),
      cellOf("effects"),
      cellOf("means"),
    );
  }
}
