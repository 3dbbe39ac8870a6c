import { choosePositions } from "../analysis/effects/chosen.ts";
import { hashText } from "../analysis/excerpts/hash.ts";
import type { DateOrder } from "../corpus/rows/dates.ts";
import { foldText } from "../corpus/sheets.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { countOf } from "../internal/format.ts";
import { check, withDefaults } from "../internal/options/option.ts";
import type { NoticeOptions } from "../internal/options/work.ts";
import { mix, randomStream, shuffle } from "../internal/random.ts";
import { findCodesColumn, splitCodes } from "../model/code_cells.ts";
import { csvFile } from "../report/csv.ts";
import {
  type Documents,
  eachDocument,
  mapDocuments,
  type RunDocument,
  visitDocuments,
} from "./documents_csv.ts";
import { finishedFolder, loadRun } from "./open.ts";
import { SAMPLE } from "./sample_options.ts";
import { spread } from "./spread.ts";

/** Rows are chosen among this many random ones, so that memory does not grow with the run. */
const POOL = 10_000;
/** Under a model with codes, each row that is given stands for up to this many of the least sure. */
const UNSURE_PER_ROW = 10;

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

/** The rows that are most worth coding next. */
export interface Sample {
  /** The column in which to type their codes. */
  readonly column: string;
  /** The rows, in a random order. */
  readonly documents: SampledRow[];
  /** The same as a sheet to fill in, which `train` reads beside the data. */
  readonly csv: string;
}

/**
 * Chooses the rows of a run that are most worth coding by hand: rows that cover its topics or,
 * under a model with codes, a spread of those where it is least sure. No row is coded or empty, or
 * has the text of a coded row or of another that is chosen.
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
  const random = randomStream(seed);
  const size = Math.max(POOL, UNSURE_PER_ROW * count);
  let pool = await drawUncoded(
    await chosenOf(documents, options),
    column,
    size,
    random() * 2 ** 32,
  );
  if (model.coding) {
    const unsure = Math.max(count, Math.min(UNSURE_PER_ROW * count, pool.length / 2));
    const margins = new Map(pool.map((row) => [row, marginOf(row)]));
    pool = pool.sort((a, b) => margins.get(a)! - margins.get(b)!).slice(0, unsure);
  }
  const sentence = documents.columns.indexOf("sentence");
  const hasSentences = sentence >= 0 && pool.every(({ values }) => /^\d+$/.test(values[sentence]));
  const rows = shuffle(spread(pool, count, random), seed).map((index): SampledRow => {
    const { id, values, text, topic, confidence } = pool[index];
    return {
      id,
      ...hasSentences && { sentence: values[sentence] },
      text: text!,
      ...model.coding && { guess: model.names[topic!] ?? "", confidence: confidence! },
    };
  });
  if (rows.length < count) {
    options.onNotice?.(
      `Found ${countOf(rows.length, "different text")} with no code in ${quote(column)}`,
    );
  }
  const header = ["id", ...hasSentences ? ["sentence"] : [], "text", column];
  if (model.coding) header.push("guess", "confidence");
  const cellsOf = (row: SampledRow): (string | number)[] =>
    header.map((name) => name === column ? "" : row[name as keyof SampledRow]!);
  const csv = csvFile([header, ...rows.map(cellsOf)]);
  return { column, documents: rows, csv };
}

/** The documents, of which only those that meet the `where` option keep their shares. */
async function chosenOf(documents: Documents, options: SampleOptions): Promise<Documents> {
  if ([options.where ?? []].flat().length === 0) return documents;
  const chosen = await choosePositions(documents.columns, eachDocument(documents), options);
  return mapDocuments(documents, (row, at) => chosen.has(at) ? row : { ...row, shares: null });
}

/** How far a row's largest share is ahead of the next. */
function marginOf({ shares }: RunDocument): number {
  const [first, second = 0] = shares!.toSorted((a, b) => b - a);
  return first - second;
}

/** Draws up to `size` rows with different texts that have no code: those with the least hashes. */
async function drawUncoded(
  documents: Documents,
  column: string,
  size: number,
  salt: number,
): Promise<RunDocument[]> {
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
  await visitDocuments(documents, (document) => {
    const text = foldText(document.text!);
    const hash = mix(hashText(text) ^ salt);
    if (document.confidence === 1 || splitCodes(document.values[place]).length > 0) {
      coded.add(hash);
      pool.delete(hash);
    } else if (hash < limit && text && document.shares && !pool.has(hash) && !coded.has(hash)) {
      // A string that was cut from a larger one keeps all of that in memory, and a clone does not.
      pool.set(hash, structuredClone(document));
      if (pool.size > 1.25 * size) trim();
    }
  });
  return trim().map((hash) => pool.get(hash)!);
}
