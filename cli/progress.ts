import { formatNumber } from "../internal/format.ts";
import type { Corpus, Progress } from "../mod.ts";
import type { Common, Context } from "./command.ts";
import { describeCorpus, inputOf } from "./input.ts";
import { cgroupLimit } from "./memory_limit.ts";
import { writeToStderr } from "./terminal.ts";

const BAR_WIDTH = 12;
const HINT = " (lower is better)";
const CLEAR_LINE = "\r\x1b[K";

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** The options by which a job that trains tells the user how it goes, and heeds this machine. */
interface Monitoring extends Common {
  readonly memoryLimit: number;
  onRead(corpus: Corpus): void;
  onProgress(progress: Progress, run?: string): void;
}

/**
 * Runs a job on a command's input, with its progress on stderr: a bar on a terminal, and a line now
 * and then elsewhere. Without `paths`, the job finds its own input.
 */
export async function withProgress<Options extends Common, Result>(
  paths: string[] | undefined,
  options: Options,
  context: Context,
  job: (input: string[] | undefined, options: Options & Monitoring) => Promise<Result>,
): Promise<Result> {
  const { onNotice } = options;
  const { input, signal } = await inputOf(paths, options.signal, context);
  const isBar = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  let tokensPerSweep = 0;
  let shownAt = -Infinity;

  function onProgress(progress: Progress, run?: string): void {
    const { iteration, iterations, trainingPerplexity, tokensPerSecond } = progress;
    const isDue = performance.now() - shownAt >= (isBar ? 100 : 2000);
    if (context.isQuiet || !(isDue || iteration === iterations)) return;
    shownAt = performance.now();
    const seconds = tokensPerSweep / tokensPerSecond;
    const line = [
      `${run ? `${run}: sweep` : "Sweep"} ${iteration}/${iterations}`,
      // The first second's sweeps run while the code warms up, and say little of the rest.
      iteration * seconds >= 1 && `${duration((iterations - iteration) * seconds)} left`,
      `${(tokensPerSecond / 1e6).toFixed(1)}M tokens/s`,
      trainingPerplexity && `training perplexity ${formatNumber(trainingPerplexity, 1)}${HINT}`,
    ].filter(Boolean).join(", ");
    if (!isBar) return writeToStderr(`${line}\n`);
    const bar = "█".repeat(Math.round(BAR_WIDTH * iteration / iterations)).padEnd(BAR_WIDTH, "░");
    const width = (Deno.consoleSize().columns || 80) - 1;
    // Where the line is too long, the hint goes first; the summary repeats it.
    const full = `${bar} ${line}`;
    const fitted = full.length > width ? full.replace(HINT, "") : full;
    writeToStderr(CLEAR_LINE + fitted.slice(0, width));
  }

  function clear(): void {
    if (isBar && shownAt > 0) writeToStderr(CLEAR_LINE);
  }

  return await job(input, {
    ...options,
    signal,
    memoryLimit: Math.min(Deno.systemMemoryInfo().total, cgroupLimit()),
    onProgress,
    onNotice(message) {
      clear();
      onNotice(message);
    },
    onRead(corpus) {
      tokensPerSweep = corpus.summary.tokens;
      for (const line of describeCorpus(corpus)) onNotice(line);
    },
  }).finally(clear);
}
