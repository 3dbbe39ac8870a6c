import { OptionError, optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { readBrown } from "./brown.ts";
import { detectFormat, detectTable } from "./detect.ts";
import { openFile, readLines, sampleOf } from "./file.ts";
import { FORMATS, TABLES } from "./formats.ts";
import type { InputFiles } from "./plan.ts";
import { takeRange } from "./range.ts";
import type { OpenFile, Records, Schema, TableOptions } from "./record.ts";

/** When this many first files of several all hold tables, they are not taken as documents. */
const TELLING_FILES = 3;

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
  const holdMany = files.length > 1 && files.some(({ format }) => format !== "text");
  const folderPlace = files.some(({ folder }) => folder !== undefined) ? place("folder") : -1;
  const filePlace = holdMany ? place("file") : -1;
  const tablesFound: (Format | undefined)[] = [];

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
    const table = await detectTable(sample);
    if (likely === "csv") return table ?? likely;
    const isLast = tablesFound.push(table) === Math.min(files.length, TELLING_FILES);
    if (!table || !isLast || tablesFound.some((other) => other !== table)) return likely;
    throw new OptionError(
      `Cannot read ${file.source} as it holds records: ` +
        `pass ${optionName("format", table)} to take each as a document, ` +
        `or ${optionName("format", "text")} to take each file as one`,
    );
  }

  for (const [index, planned] of files.entries()) {
    const { name, folder = "" } = planned;
    const file = { ...openFile(planned.path, fileOptions), name, schema, options };
    try {
      if (planned.isGuess && (planned.format !== "text" || index < TELLING_FILES)) {
        planned.format = await guess(planned.format, file);
        planned.isGuess = false;
      }
      for await (const records of FORMATS[planned.format].read(file)) {
        yield folderPlace < 0 && filePlace < 0 ? records : records.map((record) => {
          const values = record.values ?? [];
          if (folderPlace >= 0) values[folderPlace] = folder;
          if (filePlace >= 0) values[filePlace] = name;
          return { ...record, values };
        });
      }
    } finally {
      await file.bytes.return(undefined);
    }
  }
}
