// Where a whole run's processor time goes, and what that predicts for 16 cores.

import { join } from "node:path";
import { printHeader, printRow, RUN, SCRATCH, timed } from "./harness.ts";
import type { PhaseTimes } from "./phase_clock.ts";

/** Each phase, with the function whose call begins it. One that plans a stage begins it by its `run`. */
const BEGINNINGS = [
  ["reading", "run/inputs.ts", "readTrainingCorpus"],
  ["vocabulary", "corpus/vocabulary/learn.ts", "learnCorpus"],
  ["set-up", "training/train.ts", "train"],
  ["short chains", "training/consensus/chains.ts", "shortChains", "stage"],
  ["pooling", "training/consensus/pool.ts", "pooling", "stage"],
  ["kept chain", "training/kept_chain.ts", "anchoredStart", "stage"],
  ["scores", "analysis/scores/run_record.ts", "recordRun"],
  ["documents", "run/training_documents.ts", "trainingDocuments"],
  ["report", "run/views.ts", "renderViews"],
];

const CLOCK = import.meta.resolve("./phase_clock.ts");

function write(name: string, text: string): string {
  Deno.writeTextFileSync(join(SCRATCH, name), text);
  return `./${name}`;
}

/** Puts a wrapper in the place of each phase's module, so that the product needs no clocks. */
const IMPORT_MAP = write(
  "imports.json",
  JSON.stringify({
    imports: Object.fromEntries(BEGINNINGS.map(([phase, file, name, isStage]) => {
      const url = import.meta.resolve(`../${file}`);
      const source = `
        import { enter } from "${CLOCK}";
        import { ${name} as real } from "${url}?real";
        export * from "${url}?real";
        const marked = (work) => (...values) => (enter("${phase}"), work(...values));
        const markedStage = (stage) => ({ ...stage, run: marked(stage.run) });
        export function ${name}(...values) {
          return ${isStage ? "markedStage(real(...values))" : "marked(real)(...values)"};
        }`;
      return [url, write(`${name}.js`, source)];
    })),
  }),
);
const MAIN = write("clocked.js", `import { runClocked } from "${CLOCK}"; runClocked();`);

/** By phase: the main thread's seconds, all threads', and the longest chain of work. */
async function measure(args: string[], workers: number): Promise<Map<string, number[]>> {
  const { stderr } = await timed([
    Deno.execPath(),
    ...["run", "-A", "--import-map", IMPORT_MAP, MAIN, "train", ...args],
    ...["--workers", `${workers}`, "--out", RUN, "--force", "--quiet"],
  ]);
  const phases: Record<string, PhaseTimes> = JSON.parse(stderr.trim().split("\n").at(-1)!);
  const rows = new Map<string, number[]>();
  const whole = [0, 0, 0];
  for (const [phase, { main, all, workers: each }] of Object.entries(phases)) {
    // The main thread and the busiest worker are taken never to overlap, and workers never to wait.
    const row = [main, all, main + Math.max(0, ...Object.values(each))];
    rows.set(phase, row);
    for (const column of row.keys()) whole[column] += row[column];
  }
  return rows.set("whole run", whole);
}

/** Trains with 1, 2 and 16 workers, as whole processes, and prints their phases. */
export async function printPhases(args: string[]): Promise<void> {
  // Deno compiles a module when it first loads it.
  await timed([Deno.execPath(), "cache", "--import-map", IMPORT_MAP, MAIN]);
  const one = await measure(args, 1);
  const two = await measure(args, 2);
  const many = await measure(args, 16);
  printHeader(
    "Phase, in seconds",
    "Main thread, 1 worker",
    "All threads, 1",
    "Main thread, 16",
    "All threads, 16",
    "Longest chain, 2",
    "Longest chain, 16",
  );
  for (const [phase, [main, all]] of one) {
    const [mainOfMany, allOfMany, chain] = many.get(phase)!;
    const cells = [main, all, mainOfMany, allOfMany, two.get(phase)![2], chain];
    printRow(phase, ...cells.map((seconds) => seconds.toFixed(2)));
  }
  const [[main, all], [, , chainOfTwo], [, allOfMany, chain]] = [one, two, many]
    .map((rows) => rows.get("whole run")!);
  console.log(`
The main thread's share with one worker: ${(100 * main / all).toFixed(1)}%
Processor time with 16 workers, over one worker's: ${(allOfMany / all).toFixed(2)}
Predicted speed of 16 workers over two, with a core each: ${(chainOfTwo / chain).toFixed(1)}\n`);
}
