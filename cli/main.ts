import { nameFlagsInMessages, OptionError, quote } from "../internal/errors.ts";
import { VERSION } from "../internal/version.ts";
import { joinMpi, type MpiRanks } from "../mod.ts";
import { COMMANDS } from "./commands.ts";
import { flagsOf } from "./flags.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { parse } from "./parse.ts";
import { print, printableLines, tell } from "./terminal.ts";

const INTERRUPTED = 130;

/** Runs the command line, and returns its exit status. */
export async function main(args: string[]): Promise<number> {
  nameFlagsInMessages();
  const interruption = new AbortController();
  const { signal } = interruption;
  let ranks: MpiRanks | undefined;

  async function dispatch([name, ...rest]: string[]): Promise<void> {
    if (name === "help" && rest[0]) return await dispatch([rest[0], "--help"]);
    if (name === "--version" || name === "-V") return print(VERSION);
    if (name === "--help" || name === "-h" || name === "help") return print(...generalHelp());
    if (!Object.hasOwn(COMMANDS, name)) {
      const problem = name ? `the unknown command ${quote(name)}` : "without a command";
      throw new OptionError(
        `Cannot run ${problem}: use one of ${Object.keys(COMMANDS).join(", ")}, or --help`,
      );
    }
    const command = (await COMMANDS[name].load()).default;
    const { values, positionals } = parse(name, rest, flagsOf(command.options));
    const { help, json, quiet, mpi, ...options } = values;
    if (help) return print(...commandHelp(name, command));
    const { usage } = command;
    const extra = positionals.length - usage.split(" ").filter((word) => word[0] !== "[").length;
    if (extra < 0 || (extra > 0 && !usage.includes("…"))) {
      throw new OptionError(
        `Cannot run ${name} with too ${
          extra < 0 ? "few" : "many"
        } arguments: write ${name} ${usage}`,
      );
    }

    if (command.joinsMpi && mpi !== false) ranks = joinMpi();
    // A rank that waits in MPI could not answer a signal, so there Ctrl-C keeps its usual effect.
    if (!ranks) {
      Deno.addSignalListener("SIGINT", () => {
        interruption.abort();
        setTimeout(() => Deno.exit(INTERRUPTED), 500);
      });
    }
    const isQuiet = Boolean(quiet || ranks?.rank);
    const onNotice = isQuiet ? () => {} : tell;
    const output = await command.run(positionals, { ...options, signal, onNotice } as never, {
      ranks,
      isQuiet,
      isJson: Boolean(json),
    });
    if (!output) return;
    // The escapes that `printable` writes are JSON's own.
    if (json) print(printableLines(JSON.stringify(output.json, null, 2)));
    else print(...output.lines);
    if (output.path) {
      onNotice(`Saved in ${quote(output.path)}: open report.html there to explore the topics.`);
    }
  }

  try {
    await dispatch(args);
    ranks?.finish();
    return 0;
  } catch (error) {
    if (signal.aborted) return INTERRUPTED;
    const message = error instanceof Error ? error.message : String(error);
    const status = error instanceof OptionError ? 2 : 1;
    // Most failures strike every rank. Rank 0 gets a moment to be the one that says so.
    if (ranks?.rank) await new Promise((resolve) => setTimeout(resolve, 800));
    tell(`error: ${ranks?.rank ? `On rank ${ranks.rank}: ` : ""}${message}`);
    ranks?.abort(status);
    return status;
  }
}
