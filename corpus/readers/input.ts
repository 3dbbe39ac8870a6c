import { optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { readBrown } from "./brown.ts";
import { detectFormat, formatOf, problemOf, refusal } from "./detect.ts";
import { type Bytes, openFile, readBytes, readLines, sampleOf, withSignature } from "./file.ts";
import { formatBySignature, FORMATS, isPaper, TABLES } from "./formats.ts";
import type { Paper } from "./papers.ts";
import type { InputFile, InputFiles } from "./plan.ts";
import { takeRange } from "./range.ts";
import type { InputRecord, OpenFile, Records, Schema, TableOptions } from "./record.ts";

/** Files are not documents if over two thirds of this many first ones hold records or code. */
const TELLING_FILES = 9;

/** Streams the records of all files that lie within the range. */
export function readInput(input: InputFiles, schema: Schema, options: TableOptions): Records {
  const records = input.isBrown ? readBrown(schema, options) : readFiles(input, schema, options);
  return takeRange(records, options);
}

async function* readFiles(
  { files, vocabulary, leftOut }: InputFiles,
  schema: Schema,
  options: TableOptions,
): Records {
  const fileOptions = { ...options, encoding: options.encoding ?? "utf-8" };
  if (vocabulary !== undefined) schema.bagWords = await readLines(vocabulary, fileOptions);
  schema.count("files", leftOut);
  // A table may well have a "file" or "folder" column of its own.
  const hasTables = files.some(({ format }) => TABLES.includes(format));
  const place = (name: string): number => schema.place(hasTables ? `source_${name}` : name);
  const holdMany = files.length > 1 &&
    files.some(({ format }) => format !== "text" && !isPaper(format));
  const folderPlace = files.some(({ folder }) => folder !== undefined) ? place("folder") : -1;
  const filePlace = holdMany ? place("file") : -1;
  const refusals: Error[] = [];
  let sampled = 0;

  /** The format of a file whose name says nothing, by its start. */
  async function guess(likely: Format, file: OpenFile): Promise<Format> {
    const sample = await sampleOf(file);
    if (likely === "lines") {
      const format = await detectFormat(sample, file.source);
      if (format === likely) return format;
      options.onNotice?.(
        `Taking ${FORMATS[format].document ?? "each record"} of ${file.source} as a document; ` +
          `${optionName("format", "lines")} takes each line`,
      );
      return format;
    }
    const format = await formatOf(sample);
    const isTable = TABLES.includes(format) && !FORMATS[format].isWeakMatch;
    if (likely === "csv") return isTable ? format : likely;
    const asTable = `it holds records: pass ${optionName("format", format)} to read each`;
    const problem = problemOf(sample, format) ?? (isTable ? asTable : undefined);
    if (problem) refusals.push(refusal(file.source, problem, "text"));
    const isLast = ++sampled === Math.min(files.length, TELLING_FILES);
    if (isLast && 3 * refusals.length > 2 * sampled) throw refusals[0];
    return likely;
  }

  async function* papersOf(some: readonly Paper[]): Records {
    const { readPapers } = await import("./papers.ts");
    yield* readPapers(some, some.length === files.length, schema, options);
  }

  async function* read(planned: InputFile, bytes: Bytes, signature?: string): Records {
    const { path, name } = planned;
    const file = { ...openFile(path, fileOptions, bytes), name, schema, options };
    if (signature !== undefined) {
      planned.format = formatBySignature(signature) ?? await guess(planned.format, file);
      planned.isGuess = false;
    }
    try {
      yield* FORMATS[planned.format].read?.(file) ?? papersOf([{ ...planned, bytes }]);
    } finally {
      await bytes.return(undefined);
    }
  }

  const papers = papersOf(files.filter(({ format }) => isPaper(format)));
  try {
    for (const [index, planned] of files.entries()) {
      const { name, folder = "", format } = planned;
      const bytes = readBytes(planned.path, fileOptions);
      const groups = isPaper(format)
        ? [(await papers.next()).value as InputRecord[]]
        : planned.isGuess && (format !== "text" || index < TELLING_FILES)
        ? withSignature(bytes, (signature, all) => read(planned, all, signature))
        : read(planned, bytes);
      for await (const records of groups) {
        yield folderPlace < 0 && filePlace < 0 ? records : records.map((record) => {
          const values = record.values ?? [];
          if (folderPlace >= 0) values[folderPlace] = folder;
          if (filePlace >= 0) values[filePlace] = name;
          return { ...record, values };
        });
      }
    }
  } finally {
    await papers.return(undefined);
  }
}
