import { checkPeriod } from "../analysis/groups/breakdowns.ts";
import { join } from "node:path";
import { checkExcerptCount } from "../analysis/excerpts/ranking.ts";
import { recordRun, type RunRecord } from "../analysis/scores/run_record.ts";
import { gatherData } from "../cluster/collectives.ts";
import { ALONE } from "../cluster/ranks.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { checksumOf } from "../internal/checksum.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { check, omit, type OptionTable, pick, settingsOf } from "../internal/options/option.ts";
import { TRAIN_RUN, VIEW } from "./option_table.ts";
import { TRAIN } from "../training/option_table.ts";
import { resolveSettings, type SeededTopic, type TrainOptions } from "../training/options.ts";
import { train, type TrainResult } from "../training/train.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import { outputColumns } from "./documents_csv.ts";
import { saveExcerpts } from "./excerpts.ts";
import { FILES, has, jsonFile } from "./files.ts";
import { RunFolder } from "./folder.ts";
import {
  checkDestination,
  describeInput,
  type Input,
  pathsIn,
  readTrainingCorpus,
} from "./inputs.ts";
import { readManifest } from "./manifest.ts";
import { lacksWords, type NamesFile, placeNames, readNamesFile, withNames } from "./names.ts";
import { corpusWithoutText, recordWithoutText } from "./no_text.ts";
import { folderOf, openModel, type Run } from "./open.ts";
import type { CorpusOptions, FolderOptions, NameOptions, View } from "./options.ts";
import { openDocuments } from "./saved_documents.ts";
import { readSeedWords } from "./seed_words_file.ts";
import { TextSpool } from "./text_spool.ts";
import { writeTrainingDocuments } from "./training_documents.ts";
import { breakdownFiles, breakdownsOf, hasBreakdowns, writeViews } from "./views.ts";

/** Options of {@linkcode trainRun}: the flags of `train` in camel case. */
export interface TrainRunOptions
  extends
    Omit<TrainOptions, "checkpoint" | "resume" | "seedWords" | "from">,
    CorpusOptions,
    FolderOptions,
    NameOptions,
    View {
  /** Topics to start from words, or a file with a line such as `sport: ball team` for each. */
  readonly seedWords?: string | readonly SeededTopic[];
  /** A run folder or model file to go on from. Its topics keep their numbers and names. */
  readonly from?: string;
}

/** A call of {@linkcode trainRun}, as unfinished-run.json keeps it. */
export interface SavedCall {
  readonly input: Input;
  readonly options: TrainRunOptions;
  /** The working folder, from which its paths start. */
  readonly cwd: string;
}

type Settings = RunRecord["settings"];

/** The files of a run that is yet to finish. */
const UNFINISHED_FILES = [FILES.call, FILES.checkpoint];

/** The files that a finished run may have, whatever its options. */
export const RUN_FILES = [
  FILES.model,
  FILES.record,
  FILES.documents,
  FILES.excerpts,
  FILES.topics,
  FILES.names,
  FILES.report,
];

/**
 * Reads documents, finds their topics, and writes a run folder with the model, the tables and the
 * report. If it is stopped, {@linkcode resumeRun} goes on from its last checkpoint.
 *
 * @param input Files, folders, or `"-"` for standard input.
 * @param options The flags of `train`. A run's `settings`, less their `input`, repeat it.
 * @returns The run. With `ranks`, all but rank 0 get undefined.
 *
 * @example Train into a folder
 * ```ts
 * import assert from "node:assert/strict";
 * import { trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * const run = await trainRun(`${folder}/in.txt`, { topics: 2, out: `${folder}/run` });
 *
 * assert.equal(run.record.documents, 2);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export function trainRun(input: Input, options?: Omit<TrainRunOptions, "ranks">): Promise<Run>;
/** Trains on several ranks. Rank 0 writes the folder, and alone gets the run. */
export function trainRun(input: Input, options: TrainRunOptions): Promise<Run | undefined>;
export async function trainRun(
  input: Input,
  options: TrainRunOptions = {},
): Promise<Run | undefined> {
  check(options, TRAIN_RUN, "train");
  checkPeriod(options.period, options.time);
  using folder = options.ranks?.rank ? undefined : await RunFolder.create(options);
  if (folder) {
    const read = [...describeInput(input).input, ...pathsIn(options, TRAIN_RUN)];
    await checkDestination(folder, [...RUN_FILES, ...UNFINISHED_FILES], read);
  }
  return await trainInto(folder, input, await withEarlierPrivacy(options), false);
}

/** A run that goes on from one without text keeps none either, unless `excerpts` is given. */
async function withEarlierPrivacy(options: TrainRunOptions): Promise<TrainRunOptions> {
  const earlier = options.excerpts === undefined && options.from && folderOf(options.from);
  if (!earlier || (await readManifest(earlier)).view?.excerpts !== false) return options;
  options.onNotice?.(
    `Keeping no text, as ${quote(earlier)} keeps none; ${optionName("excerpts", 5)} keeps it.`,
  );
  return { ...options, excerpts: false };
}

/** Trains, in a new folder or in that of a stopped run, and writes the results. */
export async function trainInto(
  folder: RunFolder | undefined,
  input: Input,
  options: TrainRunOptions,
  isResumed: boolean,
): Promise<Run | undefined> {
  const { ranks = ALONE, workers, signal } = options;
  const training = await trainOptionsOf(options);
  const names = await readNewNames(options);
  const view: View = omit(settingsOf(options, VIEW), "names");

  using _ = keepWorkers();
  using texts = new TextSpool(folder?.path);
  const read = await readTrainingCorpus(input, options, {
    exchange: ranks,
    onText: view.excerpts === false ? undefined : texts.add,
    ...training.from && { from: training.from },
  });
  const withoutText = view.excerpts === false && corpusWithoutText(read, options, ranks);
  const corpus = withoutText ? withoutText.corpus : read;
  await checkView(folder, view, corpus, ranks.size);
  if (folder && !isResumed) await saveCall(folder, input, options);
  const result = await trainResumably(folder, corpus, training, isResumed);

  // The model is saved first, so that nothing later can lose it.
  const bytes = folder && result.model.toBytes();
  await folder?.write(FILES.model, bytes!);
  await folder?.keepOnly([FILES.model, ...UNFINISHED_FILES]);
  const model = withNames(result.model, names ? placeNames(names, result.model, options) : []);
  const scored = await recordRun(corpus, result, { workers, signal, ranks });
  const { tally, table, excerpts } = await writeTrainingDocuments(folder, {
    model,
    corpus,
    texts,
    view,
    ranks,
    workers,
    signal,
    deadTopics: scored.deadTopics,
  });
  if (!folder || !tally) return undefined;

  const { source, ...paths } = describeInput(input);
  const record: RunRecord = {
    ...withoutText ? recordWithoutText(scored, withoutText.leftOut) : scored,
    ...source && { source },
    documentsLed: tally.led,
    checksums: { model: await checksumOf(bytes!), documents: tally.checksum },
    settings: { ...paths, ...settingsFor(options, scored.settings) },
  };
  if (excerpts) await saveExcerpts(folder, excerpts);
  await folder.write(FILES.record, jsonFile(record));
  await writeViews(folder, { model, record, view, table, excerpts }, options);
  await folder.remove(UNFINISHED_FILES);
  const saved = await openDocuments(folder.path, model, record);
  return { path: folder.name, model, record, columns: saved.columns, documents: saved.read };
}

/** The given options under those that were resolved. A file is recorded by its path. */
function settingsFor(options: TrainRunOptions, resolved: Settings): Settings {
  const given = settingsOf(options, TRAIN_RUN) as Settings;
  const paths = Object.entries(given).filter(([name]) => (TRAIN_RUN as OptionTable)[name].isPath);
  return { ...given, ...resolved, ...Object.fromEntries(paths) };
}

/** Reads the files that training's options name, and checks those options before the long work. */
async function trainOptionsOf(options: TrainRunOptions): Promise<TrainOptions> {
  const { seedWords, from, onNotice } = options;
  const training = {
    ...pick(options, TRAIN),
    seedWords: typeof seedWords === "string" ? await readSeedWords(seedWords) : seedWords,
    from: from === undefined ? undefined : await openModel(from, { onNotice }),
  };
  resolveSettings(training);
  return training;
}

async function readNewNames({ names, from }: TrainRunOptions): Promise<NamesFile | undefined> {
  const file = names === undefined ? undefined : await readNamesFile(names);
  if (!file || !lacksWords(file) || from !== undefined) return file;
  throw new OptionError(
    `Cannot name new topics from ${quote(file.path)} as it has no "words" column to know them ` +
      "by: use a file that a report downloaded, or name the topics after training",
  );
}

/** Finds a wrong column, an ambiguous date or a file in the way before training, not after. */
async function checkView(
  folder: RunFolder | undefined,
  view: View,
  corpus: Corpus,
  rankCount: number,
): Promise<void> {
  if (view.excerpts) checkExcerptCount(view.excerpts, corpus.summary.documents);
  // One rank's share of the dates can be ambiguous where the whole is not.
  const checked = rankCount === 1 && hasBreakdowns(view) ? corpus.documentCount : 0;
  const found = await breakdownsOf({
    columns: outputColumns(corpus.columns),
    topicCount: 0,
    *rows() {
      for (let document = 0; document < checked; document++) {
        const shares = corpus.tokensOf(document).length > 0 ? [] : null;
        yield { values: corpus.rowOf(document).values, shares };
      }
    },
  }, view);
  folder?.checkFree(breakdownFiles(found));
}

async function saveCall(folder: RunFolder, input: Input, given: TrainRunOptions): Promise<void> {
  const options = { ...settingsOf(given, TRAIN_RUN), checkpointEvery: given.checkpointEvery };
  await folder.remove(UNFINISHED_FILES);
  await folder.claim(UNFINISHED_FILES);
  await folder.write(FILES.call, jsonFile({ input, options, cwd: Deno.cwd() } satisfies SavedCall));
}

async function trainResumably(
  folder: RunFolder | undefined,
  corpus: Corpus,
  options: TrainOptions,
  isResumed: boolean,
): Promise<TrainResult> {
  const hasCheckpoint = (): boolean => folder !== undefined && has(folder.path, FILES.checkpoint);
  const [resume] = gatherData(options.ranks ?? ALONE, hasCheckpoint());
  try {
    const checkpoint = folder ? join(folder.path, FILES.checkpoint) : "";
    return await train(corpus, { ...options, resume, checkpoint });
  } catch (error) {
    if (!isResumed && !hasCheckpoint()) await folder?.remove(UNFINISHED_FILES);
    else if (folder && options.signal?.aborted) {
      options.onNotice?.(`Stopped. To go on, run train --resume ${quote(folder.name)}`);
    }
    throw error;
  }
}
