import { choosePositions } from "../analysis/effects/chosen.ts";
import { hashText } from "../analysis/excerpts/hash.ts";
import type { DateOrder } from "../corpus/rows/dates.ts";
import { foldText } from "../corpus/sheets.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { countOf } from "../internal/format.ts";
import { check, withDefaults } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { mix, randomStream } from "../internal/random.ts";
import { findCodesColumn, splitCodes } from "../model/code_cells.ts";
import { csvFile } from "../report/csv.ts";
import { type Documents, type RunDocument, visitDocuments } from "./documents_csv.ts";
import { finishedFolder, loadRun } from "./open.ts";
import { SAMPLE } from "./sample_options.ts";

/** So many more rows are drawn than are wanted, as a later row may show that a text is coded. */
const SPARE_ROWS = 5000;

/** Options of {@linkcode sampleRun}. */
export interface SampleOptions extends NoticeOptions {
  /** The number of rows. The default is 100. */
  readonly count?: number;
  /** The column of the hand codes. The default is the run's, or else `code`. */
  readonly codes?: string;
  /** Conditions that the rows must all meet, such as `"stars<=2"`. */
  readonly where?: string | readonly string[];
  /** The order in dates such as 03/04/2024. By default, the one that the other dates prove. */
  readonly dateOrder?: DateOrder;
  /** The same seed gives the same rows. The default is 0. */
  readonly seed?: number;
  /** Ends the work, with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** A row to code by hand. */
export interface SampledRow {
  /** Its id. */
  readonly id: string;
  /** Its number within its row of the input, in a run of sentences. */
  readonly sentence?: string;
  /** Its text. */
  readonly text: string;
  /** The code that a model with codes gives it. */
  readonly guess?: string;
  /** The chance that this code is right. */
  readonly confidence?: number;
}

/** Rows to code next. */
export interface Sample {
  /** The column in which to type their codes. */
  readonly column: string;
  /** The rows, in a random order. */
  readonly documents: SampledRow[];
  /** The same as a sheet to fill in, which `train` reads beside the data. */
  readonly csv: string;
}

/**
 * Draws rows of a run at random, to be coded by hand. Random rows stand for the rest, which a model's
 * kappa and confidence rely on. No row is coded or empty, or has the text of a coded row or of
 * another that is drawn.
 *
 * @param path The run folder.
 * @param options The number of rows, and the seed.
 *
 * @example Make a sheet to code
 * ```ts
 * import assert from "node:assert/strict";
 * import { sampleRun, trainRun } from "@polya/lda";
 *
 * const folder = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${folder}/in.txt`, "tide sail\noven flour\n");
 * await trainRun(`${folder}/in.txt`, { topics: 2, out: `${folder}/run` });
 * const { csv } = await sampleRun(`${folder}/run`, { count: 2 });
 *
 * assert.match(csv, /2,oven flour,/);
 * await Deno.remove(folder, { recursive: true });
 * ```
 */
export async function sampleRun(path: string, options: SampleOptions = {}): Promise<Sample> {
  check(options, SAMPLE, "sample");
  const { count, seed } = withDefaults(options, SAMPLE) as Required<SampleOptions>;
  const { model, documents } = await loadRun(finishedFolder(path), options);
  if (!documents.hasText) {
    throw new OptionError(
      `Cannot sample ${quote(path)} as it keeps no text to code: ` +
        `train on text, without ${optionName("excerpts", false)}`,
    );
  }
  const column = options.codes ?? model.coding?.column ?? "code";
  if (["id", "sentence", "text", "guess", "confidence"].includes(column.toLowerCase())) {
    throw new OptionError(
      `Cannot put the codes in ${quote(column)}, which is a sheet's own column: ` +
        `give ${optionName("codes")} another name`,
    );
  }
  const chosen = [options.where ?? []].flat().length > 0
    ? await choosePositions(documents.columns, rowsOf(documents), options)
    : undefined;
  const drawn = await drawUncoded(documents, { column, count, seed, chosen });
  const sentence = documents.columns.indexOf("sentence");
  const hasSentences = sentence >= 0 && drawn.every(({ values }) => /^\d+$/.test(values[sentence]));
  const rows = drawn.slice(0, count).map(({ id, values, text, topic, confidence }): SampledRow => ({
    id,
    ...hasSentences && { sentence: values[sentence] },
    text: text!,
    ...model.coding && { guess: model.names[topic!] ?? "", confidence: confidence! },
  }));
  if (rows.length < count) {
    options.onNotice?.(
      `Found ${countOf(rows.length, "different text")} with no code in ${quote(column)}`,
    );
  }
  const header = ["id", "text", column];
  if (hasSentences) header.splice(1, 0, "sentence");
  if (model.coding) header.push("guess", "confidence");
  const csv = csvFile([
    header,
    ...rows.map((row) =>
      header.map((name) => name === column ? "" : row[name as keyof SampledRow]!)
    ),
  ]);
  return { column, documents: rows, csv };
}

async function* rowsOf(documents: Documents): AsyncGenerator<RunDocument> {
  for await (const group of documents.read()) yield* group;
}

/** Draws different texts that have no code, from any `chosen` positions: those with the least hashes. */
async function drawUncoded(
  documents: Documents,
  { column, count, seed, chosen }: {
    column: string;
    count: number;
    seed: number;
    chosen?: Set<number>;
  },
): Promise<RunDocument[]> {
  const size = count + SPARE_ROWS;
  const salt = randomStream(seed)() * 2 ** 32;
  const place = findCodesColumn(documents.columns, column);
  const coded = new Set<number>();
  const pool = new Map<number, RunDocument>();
  let limit = Infinity;
  const trim = (): number[] => {
    const hashes = [...pool.keys()].sort((a, b) => a - b);
    limit = hashes[size] ?? limit;
    for (const hash of hashes.splice(size)) pool.delete(hash);
    return hashes;
  };
  await visitDocuments(documents, (document, position) => {
    const text = foldText(document.text!);
    const hash = mix(hashText(text) ^ salt);
    const isWanted = text && document.shares && (chosen?.has(position) ?? true);
    if (document.confidence === 1 || splitCodes(document.values[place]).length > 0) {
      coded.add(hash);
      pool.delete(hash);
    } else if (isWanted && hash < limit && !pool.has(hash) && !coded.has(hash)) {
      // A string that was cut from a larger one keeps all of that in memory, and a clone does not.
      pool.set(hash, structuredClone(document));
      if (pool.size > 1.25 * size) trim();
    }
  });
  return trim().map((hash) => pool.get(hash)!);
}
