// The command line, with a last line on stderr that gives the process's peak memory.

import { main } from "../cli/main.ts";

const status = await main(Deno.args);
// On Linux, getrusage would also count the parent's memory at the time of the fork.
const [, kibibytes] = Deno.readTextFileSync("/proc/self/status").match(/VmHWM:\s*(\d+)/)!;
console.error(`Peak MiB: ${Number(kibibytes) / 1024}`);
Deno.exit(status);
