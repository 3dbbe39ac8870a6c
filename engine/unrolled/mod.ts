// The innermost loops, written out at run time for one number of topics and one worker's addresses.
//
// Deno checks the bounds of every WebAssembly access whose address is not a constant, which is most
// of the instructions in a general loop. With rows unrolled at constant addresses, most checks go.

import { sampleSlots } from "./cgs.ts";
import { inferPair, updatePair } from "./cvb0.ts";
import { link } from "./module.ts";
import type { Site } from "./site.ts";

function unused(): never {
  throw new Error("Cannot run a loop that was not written for this job");
}

/** The functions that assembly/unrolled.ts declares. Only those of the job are written. */
export function unrolledLoops(
  site: Site,
  job: "cgs" | "cvb0" | "inference" | null,
  memory: WebAssembly.Memory,
): WebAssembly.ModuleImports {
  const loops = [
    ...[1, 2, 3, 4].map((slots) =>
      [`sample${slots}`, "cgs", () => sampleSlots(site, slots)] as const
    ),
    ["updatePair", "cvb0", () => updatePair(site)] as const,
    ["inferPair", "inference", () => inferPair(site)] as const,
  ];
  const written = loops.filter(([, user]) => user === job).map((
    [name, , write],
  ) => [name, write()]);
  return {
    ...Object.fromEntries(loops.map(([name]) => [name, unused])),
    ...link(Object.fromEntries(written), memory),
  };
}
