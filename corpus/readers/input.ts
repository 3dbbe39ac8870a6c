import { OptionError, optionName } from "../../internal/errors.ts";
import type { Format } from "../input_options.ts";
import { readLdac, readUci } from "./bags.ts";
import { readBrown } from "./brown.ts";
import { readChat } from "./chat.ts";
import { readCsv } from "./csv.ts";
import { detectFormat, detectTable } from "./detect.ts";
import { linesOf, openText, readLines, type TextFile, wholeText, withSample } from "./file.ts";
import { readJsonl } from "./jsonl.ts";
import { readMallet } from "./mallet.ts";
import { readLineDocuments, readParagraphs, readSubtitles } from "./plain.ts";
import { type InputFile, type InputFiles, TABLES } from "./plan.ts";
import { takeRange } from "./range.ts";
import type { Records, Schema } from "./record.ts";
import type { TableOptions } from "./table.ts";
import { readTagged } from "./tagged.ts";
import { readXlsx } from "./xlsx.ts";

/** When this many first files of several all hold tables, they are not taken as documents. */
const TELLING_FILES = 3;

const DOCUMENT_OF: Partial<Record<Format, string>> = {
  text: "the whole page",
  paragraphs: "each paragraph",
  chat: "each message",
  subtitles: "each subtitle",
};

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
  if (vocabulary !== undefined) schema.bagWords = await readLines(vocabulary, options);
  schema.count("files", leftOut);
  // A table may well have a "file" or "folder" column of its own.
  const hasTables = files.some(({ format }) => TABLES.includes(format));
  const place = (name: string): number => schema.place(hasTables ? `source_${name}` : name);
  const holdMany = files.length > 1 && files.some(({ format }) => format !== "text");
  const folderPlace = files.some(({ folder }) => folder !== undefined) ? place("folder") : -1;
  const filePlace = holdMany ? place("file") : -1;
  const checkNoTables = tableCheck(Math.min(files.length, TELLING_FILES));

  function readGuessed(file: InputFile): Records {
    return withSample(openText(file.path, options), async function* (sample, text) {
      if (file.format === "text") await checkNoTables(sample, text.source);
      else if (file.format === "csv") file.format = await detectTable(sample) ?? "csv";
      else if ((file.format = await detectFormat(sample, text.source)) !== "lines") {
        options.onNotice?.(
          `Taking ${DOCUMENT_OF[file.format] ?? "each record"} of ${text.source} as a document; ` +
            `${optionName("format", "lines")} takes each line`,
        );
      }
      file.isGuess = false;
      yield* readFile(file, text, schema, options);
    });
  }

  for (const [index, file] of files.entries()) {
    const needsSample = file.isGuess && (file.format !== "text" || index < TELLING_FILES);
    const all = needsSample
      ? readGuessed(file)
      : readFile(file, openText(file.path, options), schema, options);
    for await (const records of all) {
      yield folderPlace < 0 && filePlace < 0 ? records : records.map((record) => {
        const values = record.values ?? [];
        if (folderPlace >= 0) values[folderPlace] = file.folder ?? "";
        if (filePlace >= 0) values[filePlace] = file.name;
        return { ...record, values };
      });
    }
  }
}

/** Gives a check that throws once it has seen `count` samples of one table format. */
function tableCheck(count: number): (sample: string, source: string) => Promise<void> {
  const formats: (Format | undefined)[] = [];
  return async (sample, source) => {
    const format = await detectTable(sample);
    if (formats.push(format) < count || !format || formats.some((other) => other !== format)) {
      return;
    }
    throw new OptionError(
      `Cannot read ${source} as it holds records: pass ${optionName("format", format)} to take ` +
        `each as a document, or ${optionName("format", "text")} to take each file as one`,
    );
  };
}

async function* readFile(
  file: InputFile,
  text: TextFile,
  schema: Schema,
  options: TableOptions,
): Records {
  switch (file.format) {
    case "text": {
      const cues = /\.(srt|vtt)(\.gz)?$/i.test(file.path) &&
        await Array.fromAsync(readSubtitles(text, schema, options));
      const whole = cues ? cues.flat().map((cue) => cue.text).join("\n") : await wholeText(text);
      return yield [{ id: file.name, text: whole }];
    }
    case "lines":
      return yield* readLineDocuments(text);
    case "paragraphs":
      return yield* readParagraphs(text);
    case "subtitles":
      return yield* readSubtitles(text, schema, options, schema.place("start"));
    case "tokens":
      for await (const lines of linesOf(text)) yield lines.map((text) => ({ text }));
      return;
    case "csv":
      return yield* readCsv(text, schema, options);
    case "jsonl":
      return yield* readJsonl(text, schema, options);
    case "xlsx":
      return yield* readXlsx(file.path, schema, options);
    case "tagged":
      return yield* readTagged(text, schema, options);
    case "chat":
      return yield* readChat(text, schema, options);
    case "mallet":
      return yield* readMallet(text, schema, options);
    case "uci":
      return yield* readUci(text, schema.bagWords.length);
    case "ldac":
      return yield* readLdac(text, schema.bagWords.length);
  }
}
