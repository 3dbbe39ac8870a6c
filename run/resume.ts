import { join, resolve } from "node:path";
import { gatherData } from "../cluster/collectives.ts";
import { ALONE } from "../cluster/ranks.ts";
import { OptionError, quote } from "../internal/errors.ts";
import { check, omit, pick } from "../internal/options/option.ts";
import { RESUME } from "./option_table.ts";
import { damaged, FILES, has, readJson, requireFile, stat } from "./files.ts";
import { RunFolder } from "./folder.ts";
import { openRun, type Run } from "./open.ts";
import { type SavedCall, trainInto, type TrainRunOptions } from "./train.ts";

/** Options of {@linkcode resumeRun}. The run keeps all that shape its result. */
export interface ResumeOptions extends
  Pick<
    TrainRunOptions,
    | "workers"
    | "checkpointEvery"
    | "memoryLimit"
    | "ranks"
    | "signal"
    | "onNotice"
    | "onRead"
    | "onProgress"
  > {
  /** Where the input now is, if it has moved. */
  readonly input?: readonly string[];
}

async function readCall(folder: string): Promise<SavedCall> {
  const path = join(folder, FILES.unfinished);
  const call = await readJson<SavedCall>(path);
  // Where the first working folder is gone, paths start from this one.
  if (call.options && call.cwd) return stat(call.cwd) ? call : { ...call, cwd: Deno.cwd() };
  throw damaged(path, "this release of Polya did not write it");
}

/**
 * Goes on with a run that was stopped, and ends with the files that an unbroken run gives. It reads
 * the input again, and refuses one that has changed.
 *
 * @param path The run folder.
 * @param options The workers, and anything else that changes no result.
 * @returns The run. With `ranks`, all but rank 0 get undefined.
 *
 * @example Stop a run, and finish it
 * ```ts
 * import assert from "node:assert/strict";
 * import { resumeRun, trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir(), out = `${folder}/run`, stop = new AbortController();
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * const stopping = { signal: stop.signal, onProgress: () => stop.abort() };
 * await assert.rejects(trainRun(`${folder}/in.txt`, { topics: 2, out, ...stopping }));
 *
 * assert.equal((await resumeRun(out))?.model.topicCount, 2);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function resumeRun(
  path: string,
  options: ResumeOptions = {},
): Promise<Run | undefined> {
  check(options, RESUME, "resume");
  const { ranks = ALONE, onNotice } = options;
  const isFirst = ranks.rank === 0;
  if (isFirst && !has(path, FILES.record) && !has(path, FILES.lock)) {
    requireFile(path, FILES.unfinished);
  }
  using folder = isFirst ? await RunFolder.open(path) : undefined;
  const [call] = gatherData(
    ranks,
    folder && has(path, FILES.unfinished) ? await readCall(path) : null,
  );
  if (call === null) {
    const run = folder && await openRun(path);
    onNotice?.(`The run in ${quote(path)} is already finished.`);
    return run;
  }

  const input = options.input?.map((path) => path === "-" ? path : resolve(path)) ?? call.input;
  if ([input].flat().includes("-")) {
    const advice = "read standard input: pipe the same input to it again";
    if (Deno.stdin.isTerminal()) throw new OptionError(`Cannot resume as the run ${advice}`);
    onNotice?.(`The run in ${quote(path)} ${advice}.`);
  }
  const changes = pick(omit(options, "input"), RESUME);
  return await trainInto(folder, { ...call, input, options: { ...call.options, ...changes } });
}
