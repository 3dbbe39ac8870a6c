// The innermost loops, written out at run time for one number of topics and one worker's addresses.
//
// Deno checks the bounds of every WebAssembly access whose address is not a constant, which is most
// of the instructions in a general loop. With rows unrolled at constant addresses, most checks go.

import { DENSE_SLOTS } from "../slots.ts";
import { sampleSlots } from "./cgs.ts";
import { inferPair, updatePair } from "./cvb0.ts";
import { type Func, link } from "./module.ts";
import type { Site } from "./site.ts";

type Job = "cgs" | "cvb0" | "inference";

function unused(): never {
  throw new Error("Cannot run a loop that was not written for this job");
}

/** The functions that assembly/unrolled.ts declares, none of them written. */
export const NO_LOOPS: WebAssembly.ModuleImports = Object.fromEntries(
  ["sample1", "sample2", "sample3", "sample4", "updatePair", "inferPair"]
    .map((name) => [name, unused]),
);

function write(site: Site, job: Job): Record<string, Func> {
  if (job === "cvb0") return { updatePair: updatePair(site) };
  if (job === "inference") return { inferPair: inferPair(site) };
  return Object.fromEntries(
    Array.from(
      { length: site.isSparse ? 1 : DENSE_SLOTS },
      (_, n) => [`sample${n + 1}`, sampleSlots(site, n + 1)],
    ),
  );
}

/** The same functions with those of one job written, given the kernels that they call. */
export function unrolledLoops(
  site: Site,
  job: Job,
  memory: WebAssembly.Memory,
  kernels: WebAssembly.Exports,
): WebAssembly.ModuleImports {
  return { ...NO_LOOPS, ...link(write(site, job), memory, job === "inference", kernels) };
}
