// The command line, with a last line on stderr that gives each phase's processor time, on Linux.
// phases.ts runs it under an import map, by which the functions that begin a phase call `enter`.

import { cpuUsage, pid } from "node:process";

/** A phase's seconds: the main thread's, all threads', and each worker's. */
export interface PhaseTimes {
  main: number;
  all: number;
  workers: Record<string, number>;
}

const phases: Record<string, PhaseTimes> = {};
const seen = new Map<string, number>();
let current = "start-up";

/** How much a clock has gained since it was last read. */
function gain(clock: string, seconds: number): number {
  const before = seen.get(clock) ?? 0;
  seen.set(clock, seconds);
  return seconds - before;
}

/** Books the time so far to the current phase, and begins another. */
export function enter(next: string): void {
  phases[current] ??= { main: 0, all: 0, workers: {} };
  const times = phases[current];
  for (const { name: id } of Deno.readDirSync("/proc/self/task")) {
    const read = (file: string): string => Deno.readTextFileSync(`/proc/self/task/${id}/${file}`);
    try {
      const seconds = gain(id, parseInt(read("schedstat")) / 1e9);
      if (Number(id) === pid) times.main += seconds;
      else if (read("comm").startsWith("worker")) {
        times.workers[id] = (times.workers[id] ?? 0) + seconds;
      }
    } catch (error) {
      // A thread may end while it is read.
      if (Number(id) === pid) throw error;
    }
  }
  const { user, system } = cpuUsage();
  times.all += gain("all", (user + system) / 1e6);
  current = next;
}

/** Runs the command line. */
export async function runClocked(): Promise<void> {
  // A worker's clock goes with it, so all are read before the first of a group ends.
  const { terminate } = Worker.prototype;
  let isRead = false;
  Worker.prototype.terminate = function (): void {
    if (!isRead) enter(current);
    isRead = true;
    queueMicrotask(() => {
      isRead = false;
    });
    terminate.call(this);
  };
  const { main } = await import("../cli/main.ts");
  const status = await main(Deno.args);
  enter(current);
  console.error(JSON.stringify(phases));
  Deno.exit(status);
}
