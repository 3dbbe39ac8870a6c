import { formatNumber } from "../internal/format.ts";
import type { Corpus, Progress } from "../mod.ts";
import type { Context } from "./command.ts";
import { describeCorpus } from "./input.ts";
import { memoryLimit } from "./memory_limit.ts";
import { writeToStderr } from "./terminal.ts";

const BAR_WIDTH = 12;
const CLEAR_LINE = "\r\x1b[K";

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** The options by which a job that trains tells the user how it goes, and heeds this machine. */
interface Monitoring {
  readonly memoryLimit: number;
  onNotice(message: string): void;
  onRead(corpus: Corpus): void;
  onProgress(progress: Progress, run?: string): void;
}

/** Runs a job that reads a corpus and trains, with its notices and progress on stderr. */
export async function withProgress<T>(
  { isQuiet, onNotice }: Context,
  job: (options: Monitoring) => Promise<T>,
): Promise<T> {
  using display = new ProgressDisplay(isQuiet);
  return await job({
    memoryLimit: memoryLimit(),
    onProgress: display.show,
    onNotice(message) {
      display.clear();
      onNotice(message);
    },
    onRead(corpus) {
      display.tokens = corpus.summary.tokens;
      for (const line of describeCorpus(corpus)) onNotice(line);
    },
  });
}

/** Shows training's progress on stderr: a bar on a terminal, and a line now and then elsewhere. */
class ProgressDisplay implements Disposable {
  /** The number of tokens in a sweep. */
  tokens = 0;
  readonly #isBar = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";
  readonly #isQuiet: boolean;
  #shownAt = -Infinity;

  constructor(isQuiet: boolean) {
    this.#isQuiet = isQuiet;
  }

  readonly show = (progress: Progress, run?: string): void => {
    const { iteration, iterations, trainingPerplexity, tokensPerSecond } = progress;
    const isDue = performance.now() - this.#shownAt >= (this.#isBar ? 100 : 2000);
    if (this.#isQuiet || !(isDue || iteration === iterations)) return;
    this.#shownAt = performance.now();
    // The first second's sweeps run while the code warms up, and say little of the rest.
    const secondsOf = (sweeps: number): number => sweeps * this.tokens / tokensPerSecond;
    const line = [
      `${run ? `${run}: sweep` : "Sweep"} ${iteration}/${iterations}`,
      ...secondsOf(iteration) < 1 ? [] : [`${duration(secondsOf(iterations - iteration))} left`],
      `${(tokensPerSecond / 1e6).toFixed(1)}M tokens/s`,
      ...trainingPerplexity === null
        ? []
        : [`training perplexity ${formatNumber(trainingPerplexity, 1)} (lower is better)`],
    ].join(", ");
    if (!this.#isBar) return writeToStderr(`${line}\n`);
    const bar = "█".repeat(Math.round(BAR_WIDTH * iteration / iterations)).padEnd(BAR_WIDTH, "░");
    const width = (Deno.consoleSize().columns || 80) - 1;
    // Where the line is too long, the hint goes first; the summary repeats it.
    const full = `${bar} ${line}`;
    const fitted = full.length > width ? full.replace(" (lower is better)", "") : full;
    writeToStderr(CLEAR_LINE + fitted.slice(0, width));
  };

  clear(): void {
    if (this.#isBar && this.#shownAt > 0) writeToStderr(CLEAR_LINE);
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
