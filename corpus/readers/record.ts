import { optionName } from "../../internal/errors.ts";
import type { InputOptions } from "../input_options.ts";
import type { FileOptions, openFile } from "./file.ts";

/** One document as a reader gives it. */
export interface InputRecord {
  /** The document's text, or nothing for a bag of words. */
  readonly text: string;
  /** Its id, if the input gives one. */
  readonly id?: string;
  /** Its other cells, placed as in {@linkcode Schema.columns}. Missing ones are blank. */
  values?: string[];
  /** A bag of words: pairs of an index into {@linkcode Schema.bagWords} and a count. */
  readonly bag?: Uint32Array;
}

/** Records in the groups that they were read in. The groups' sizes must not affect any result. */
export type Records = AsyncGenerator<InputRecord[]>;

/** A table's rows in groups. */
export type Rows = AsyncGenerator<string[][]>;

/** Options for a table, with the columns that a model was trained on. */
export interface TableOptions extends InputOptions, FileOptions {
  readonly trainedText?: readonly string[];
  readonly trainedId?: string | null;
  /** The column of hand codes. */
  readonly codes?: string;
}

/** The reading of one file, or of texts in memory. */
export interface Reading {
  /** Its name in messages. */
  readonly source: string;
  readonly schema: Schema;
  readonly options: TableOptions;
  /** The columns that hold the text and the id in its format, unless the caller or a model says. */
  readonly usual?: { readonly text: readonly string[]; readonly id?: string };
  /** The column that the file marks as its rows' labels. A reader sets it before its first rows. */
  indexColumn?: string;
}

/** What a format's reader takes. `name` is the file's path within its folder, or as it was given. */
export type OpenFile = Reading & ReturnType<typeof openFile> & { readonly name: string };

/** What the readers learn about the input as they go. */
export class Schema {
  /** The names of the columns other than text and id, over all files so far. */
  readonly columns: string[] = [];
  /** The text columns of the first table. */
  textColumns: readonly string[] = [];
  /** The id column of the first table. */
  idColumn: string | null = null;
  /** The words that bags refer to. */
  bagWords: readonly string[] = [];
  /** How much was left out, by cause. */
  readonly skipped: Record<string, number> = {};
  /** The PDF and Word files whose text, or part of it, could not be read. */
  readonly unreadFiles: string[] = [];
  /** How often each kind of notice has come up. */
  readonly noticeCounts = new Map<string, number>();
  /** Whether the records are sentences, with their numbers in the column `sentence`. */
  hasSentences = false;
  readonly #indices = new Map<string, number>();

  /** A column's place in every record's values. A new name adds a column. */
  place(name: string): number {
    if (!this.#indices.has(name)) this.#indices.set(name, this.columns.push(this.#shown(name)) - 1);
    return this.#indices.get(name)!;
  }

  /** Adds the column of sentences' numbers. One of the input's with that name gets `input_`. */
  placeSentences(): number {
    this.hasSentences = true;
    for (const [name, place] of this.#indices) this.columns[place] = this.#shown(name);
    return this.columns.push("sentence") - 1;
  }

  #shown(name: string): string {
    return this.hasSentences && /^sentence$/i.test(name) ? `input_${name}` : name;
  }

  /** Counts what a reader leaves out. */
  count(cause: string, count: number): void {
    if (count > 0) this.skipped[cause] = (this.skipped[cause] ?? 0) + count;
  }
}

/**
 * Gives a notice once, as a folder may hold hundreds of files alike. Notices that differ only in
 * their details share a `kind`, and `again` stands for all but the first of them.
 */
export function notify(
  { schema, options }: Reading,
  notice: string,
  kind = notice,
  again?: string,
): void {
  const count = schema.noticeCounts.get(kind) ?? 0;
  schema.noticeCounts.set(kind, count + 1);
  const shown = [notice, again][count];
  if (shown) options.onNotice?.(shown);
}

/** Counts what `keepSkipped` would keep, and says so. `what` names it in the notice. */
export function skip(reading: Reading, cause: string, count: number, what: string): void {
  if (count <= 0 || reading.options.keepSkipped) return;
  reading.schema.count(cause, count);
  const remedy = `${optionName("keepSkipped")} reads that too`;
  notify(reading, `Skipping ${what}; ${remedy}`, cause, `Skipping more of that kind; ${remedy}`);
}
