// Hands each planned file to its format's reader.

import { readBrown } from "./brown.ts";
import { formatBy, formatGuesser, TELLING_FILES } from "./detect.ts";
import { type Bytes, openFile, readBytes, readLines, withSignature } from "./file.ts";
import { FORMATS, isPaper, TABLES } from "./formats.ts";
import type { Paper } from "./papers.ts";
import type { InputFile, InputFiles } from "./plan.ts";
import { takeRange } from "./range.ts";
import type { InputRecord, Records, Schema, TableOptions } from "./record.ts";

/** Streams the records of all files that lie within the range. */
export function readInput(input: InputFiles, schema: Schema, options: TableOptions): Records {
  const records = input.isBrown
    ? readBrown(schema, options)
    : readFiles(input, schema, { ...options, encoding: options.encoding ?? "utf-8" });
  return takeRange(records, options);
}

async function* readFiles(
  { files, vocabulary, leftOut }: InputFiles,
  schema: Schema,
  options: TableOptions,
): Records {
  if (vocabulary !== undefined) schema.bagWords = await readLines(vocabulary, options);
  schema.count("files", leftOut);
  const withSource = sourceColumns(files, schema);
  const guess = formatGuesser(files.length);

  async function* papersOf(some: readonly Paper[]): Records {
    const { readPapers } = await import("./papers.ts");
    yield* readPapers(some, some.length === files.length, schema, options);
  }

  /** With its first bytes as `signature`, the file's format is settled first. */
  async function* read(planned: InputFile, bytes: Bytes, signature?: string): Records {
    const file = { ...openFile(planned.path, options, bytes), name: planned.name, schema, options };
    if (signature !== undefined) {
      planned.format = formatBy("signature", signature) ?? await guess(planned.format, file);
      planned.isGuess = false;
    }
    try {
      yield* FORMATS[planned.format].read?.(file) ?? papersOf([{ ...planned, bytes }]);
    } finally {
      await bytes.return(undefined);
    }
  }

  // PDF and Word files are read ahead, as one stream that has a group for each.
  const papers = papersOf(files.filter(({ format }) => isPaper(format)));
  try {
    for (const [index, planned] of files.entries()) {
      const bytes = readBytes(planned.path, options);
      const groups = isPaper(planned.format)
        ? [(await papers.next()).value as InputRecord[]]
        : planned.isGuess && (planned.format !== "text" || index < TELLING_FILES)
        ? withSignature(bytes, (signature, all) => read(planned, all, signature))
        : read(planned, bytes);
      for await (const records of groups) yield withSource(records, planned);
    }
  } finally {
    await papers.return(undefined);
  }
}

/**
 * Adds the columns that say where a record is from, and gives the function that fills them. A file
 * that is one document needs no column for its name, which is its id.
 */
function sourceColumns(files: readonly InputFile[], schema: Schema) {
  // A table may well have a "file" or "folder" column of its own.
  const prefix = files.some(({ format }) => TABLES.includes(format)) ? "source_" : "";
  const holdMany = files.length > 1 &&
    files.some(({ format }) => format !== "text" && !isPaper(format));
  const folderPlace = files.some(({ folder }) => folder) ? schema.place(`${prefix}folder`) : -1;
  const filePlace = holdMany ? schema.place(`${prefix}file`) : -1;
  return (records: InputRecord[], { name, folder = "" }: InputFile): InputRecord[] =>
    folderPlace < 0 && filePlace < 0 ? records : records.map((record) => {
      const values = record.values ?? [];
      if (folderPlace >= 0) values[folderPlace] = folder;
      if (filePlace >= 0) values[filePlace] = name;
      return { ...record, values };
    });
}
