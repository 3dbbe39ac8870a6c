import { join, resolve } from "node:path";
import { checkExcerptCount } from "../analysis/excerpts/ranking.ts";
import { checkPeriod } from "../analysis/groups/breakdowns.ts";
import { recordRun } from "../analysis/scores/run_record.ts";
import { gatherData } from "../cluster/collectives.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { check, pick, settingsOf } from "../internal/options/option.ts";
import { TRAIN } from "../training/option_table.ts";
import { resolveSettings, type SeededTopic, type TrainOptions } from "../training/options.ts";
import { train, type TrainResult } from "../training/train.ts";
import { keepWorkers } from "../workers/spare_workers.ts";
import { outputColumns, visitDocuments } from "./documents_csv.ts";
import { FILES, has, jsonFile, RUN_FILES, stat, UNFINISHED_FILES } from "./files.ts";
import { readManifest, RunFolder } from "./folder.ts";
import {
  checkDestination,
  describeInput,
  type Input,
  pathsIn,
  readTrainingCorpus,
} from "./inputs.ts";
import { placeNames, readNamesFile, withNames } from "./names.ts";
import { corpusWithoutText, recordWithoutText } from "./no_text.ts";
import { folderOf, openModel, type Run } from "./open.ts";
import { TRAIN_RUN, VIEW } from "./option_table.ts";
import type { CorpusOptions, FolderOptions, NameOptions, View } from "./options.ts";
import { saveRun } from "./save.ts";
import { readSeedWords } from "./seed_words_file.ts";
import { TextSpool } from "./text_spool.ts";
import { packTokens } from "./tokens_file.ts";
import { trainingDocuments } from "./training_documents.ts";
import { breakdownsOf, columnTables } from "./views.ts";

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
  /** The working folder, from which its paths start. A call that is not yet saved has none. */
  readonly cwd?: string;
}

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
  // Only rank 0, or a process that works alone, has a folder.
  using folder = options.ranks?.rank ? undefined : await RunFolder.create(options);
  if (folder) await checkDestination(folder, RUN_FILES, input, options);
  return await trainInto(folder, { input, options: await withEarlierPrivacy(options) });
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
  { input, options: given, cwd }: SavedCall,
): Promise<Run | undefined> {
  const isResumed = cwd !== undefined;
  const paths = pathsIn(given);
  const options = { ...given };
  for (const [name, path] of Object.entries(isResumed ? paths : {})) {
    const whole = resolve(cwd!, path);
    // The stop words can also be a word, such as "none", in place of a file.
    if (name !== "stopwords" || stat(whole)?.isFile) Object.assign(options, { [name]: whole });
  }
  const { ranks, workers, signal, onNotice, seedWords, from } = options;

  // The files that options name are read, and the options checked, before the long work.
  const training = {
    ...pick(options, TRAIN),
    seedWords: typeof seedWords === "string" ? await readSeedWords(seedWords) : seedWords,
    from: from === undefined ? undefined : await openModel(from, { onNotice }),
  };
  resolveSettings(training);
  const names = options.names === undefined ? undefined : await readNamesFile(options.names);
  if (names?.lacksWords && from === undefined) {
    throw new OptionError(
      `Cannot name new topics from ${names.source} as it has no "words" column to know them ` +
        "by: use a file that a report downloaded, or name the topics after training",
    );
  }
  const view: View = settingsOf(options, VIEW);
  const keepsText = view.excerpts !== false;

  using _ = keepWorkers();
  using texts = new TextSpool(folder?.path);
  const read = await readTrainingCorpus(input, options, {
    ranks,
    cwd,
    from: training.from,
    codes: options.codes,
    onText: keepsText ? texts.add : undefined,
  });
  const { corpus, leftOut } = keepsText
    ? { corpus: read, leftOut: [] }
    : corpusWithoutText(read, options);
  await checkView(folder, view, corpus, options.codes !== undefined);
  const settings = settingsOf(given, TRAIN_RUN);
  if (folder && !isResumed) {
    const saved = { ...settings, checkpointEvery: given.checkpointEvery };
    await folder.remove(UNFINISHED_FILES);
    await folder.claim(UNFINISHED_FILES);
    await folder.write(FILES.unfinished, jsonFile({ input, options: saved, cwd: Deno.cwd() }));
  }
  const result = await trainResumably(folder, corpus, training, isResumed);

  // The model is saved first, so that nothing later can lose it.
  const modelFile = folder && result.model.toBytes();
  await folder?.write(FILES.model, modelFile!);
  await folder?.keepOnly([FILES.model, ...UNFINISHED_FILES]);
  const placed = names ? placeNames(names, result.model, options) : [];
  // A blank in another run's file does not take a name from new seed words.
  const model = withNames(
    result.model,
    seedWords ? placed.map((name) => name ?? undefined) : placed,
  );
  const scored = await recordRun(corpus, result, { workers, signal });
  const { source, ...inputs } = describeInput(input);
  const record = {
    ...keepsText ? scored : recordWithoutText(scored, leftOut),
    ...source && { source },
    // The given options go under those that were resolved, but a file is recorded by its path.
    settings: { ...inputs, ...settings as typeof scored.settings, ...scored.settings, ...paths },
  };
  const tokens = keepsText || view.by || view.time ? () => packTokens(corpus) : undefined;
  const run = { model, record, view, tokens, effects: [] };
  const found = trainingDocuments(run, corpus, texts, options);
  if (!folder) {
    // The other ranks write nothing, but must still send their part to rank 0.
    await visitDocuments(found.documents);
    for (const _ of tokens?.() ?? []);
    return void await found.excerpts();
  }
  const saving = { ...options, isNew: true, changed: [FILES.record, FILES.excerpts] };
  return await saveRun(folder, { ...run, ...found, modelFile: modelFile! }, saving);
}

/** Finds a wrong column, an ambiguous date or a file in the way before training, not after. */
async function checkView(
  folder: RunFolder | undefined,
  view: View,
  corpus: Corpus,
  hasCodes: boolean,
): Promise<void> {
  if (view.excerpts) checkExcerptCount(view.excerpts, corpus.summary.documents);
  // One rank's share of the dates can be ambiguous where the whole is not.
  const checked = corpus.ranks.size === 1 && (view.by || view.time) ? corpus.documentCount : 0;
  const found = await breakdownsOf({
    columns: outputColumns(corpus.columns, hasCodes),
    topicCount: 0,
    *rows() {
      for (let document = 0; document < checked; document++) {
        const shares = corpus.tokensOf(document).length > 0 ? [] : null;
        yield { values: corpus.rowOf(document).values, shares };
      }
    },
  }, view);
  const wording = found.map((each) => ({ ...each, differences: [] }));
  folder?.checkFree(columnTables(folder, found, [], [], wording).map(([file]) => file));
}

async function trainResumably(
  folder: RunFolder | undefined,
  corpus: Corpus,
  options: TrainOptions,
  isResumed: boolean,
): Promise<TrainResult> {
  const hasCheckpoint = (): boolean => folder !== undefined && has(folder.path, FILES.checkpoint);
  const [resume] = gatherData(corpus.ranks, hasCheckpoint());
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
