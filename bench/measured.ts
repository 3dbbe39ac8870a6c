// The command line, with a last line on stderr that gives the process's peak memory.

import process from "node:process";
import { main } from "../cli/main.ts";

const status = await main(Deno.args);
console.error(`Peak MiB: ${process.resourceUsage().maxRSS / 1024}`);
Deno.exit(status);
