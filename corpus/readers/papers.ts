// Reads PDF and Word files, which we call papers: each is one document, and workers find its text.

import { LimitError, quote, unreadable } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { moving } from "../../internal/worker.ts";
import { streamTasks } from "../../workers/tasks.ts";
import { MAX_WHOLE_FILE } from "../limits.ts";
import { type Bytes, nameOf, readBytes, wholeBytes } from "./file.ts";
import { withoutLetterheads } from "./letterheads.ts";
import { readPaper } from "./paper_task.ts";
import type { InputFile } from "./plan.ts";
import type { PaperText, Problem } from "./paper_text.ts";
import { type Records, type Schema, skip, type TableOptions } from "./record.ts";

/** Why a file gives no text, and what to do. */
const PROBLEMS: Record<Problem, string> = {
  empty: "it has no text: if it is a scan, run text recognition (OCR) on it",
  garbled: "its fonts do not say which letters they show: run text recognition (OCR) on it",
  locked: "it is locked: save a copy without a password",
  damaged: "it is damaged, or not what its name says: save it again as PDF or .docx",
  large: `it passes the limit of ${MAX_WHOLE_FILE / 1e6} MB, or unpacks to too much: split it`,
};

/**
 * A file may take this long, and twice that again for each megabyte, which takes a real one a second or
 * so. Time must not shape a result, so a slower file ends the run.
 */
const SECONDS = 15;

/** `deno pack` makes this name a `.js`, but would miss it among the arguments of a call. */
const READER_URL = import.meta.resolve("./paper_text.ts");

/** A file, with its bytes if it is open already. */
export type Paper = InputFile & { readonly bytes?: Bytes };

/** Gives the texts of files in order, and works a few files ahead. */
async function* textsOf(files: readonly Paper[], options: TableOptions): AsyncGenerator<PaperText> {
  const stopper = new AbortController();
  const sizes: number[] = [];
  const loading = new Int32Array(new SharedArrayBuffer(4));
  let seconds = 0;
  async function* inputs(): AsyncGenerator<Parameters<typeof readPaper>[0]> {
    for (const { path, format, bytes = readBytes(path, options) } of files) {
      // The wait for a slow pipe does not count.
      seconds = -Infinity;
      const data = await wholeBytes({ source: nameOf(path), bytes }).catch((error) => {
        // Damaged gzip data stand for a damaged file, and no data for one that is too large.
        if (error instanceof SyntaxError) return new Uint8Array();
        if (!(error instanceof LimitError)) throw error;
      });
      seconds = 0;
      sizes.push(data?.length ?? 0);
      yield data ? moving({ format, data }, data) : { format };
    }
  }
  const texts = streamTasks(readPaper, inputs(), {
    workers: options.workers,
    signal: AbortSignal.any([stopper.signal, options.signal ?? stopper.signal]),
    milliseconds: 40 * files.length,
    common: { url: READER_URL, keeps: options.keepSkipped, loading },
    // The reader of PDF changes its worker's globals.
    endsWorkers: true,
  });
  try {
    for (const [index, { path }] of files.entries()) {
      seconds = 0;
      const clock = setInterval(() => {
        if (Atomics.load(loading, 0) === 0) seconds++;
        if (seconds < SECONDS * (1 + 2 * sizes[index] / 1e6) || index >= sizes.length) return;
        const problem = "it takes far too long for its size: move it out of the input, print it " +
          "to a new PDF, or try again when the machine is less busy";
        stopper.abort(new LimitError(`Cannot read ${nameOf(path)} as ${problem}`));
      }, 1000);
      yield (await texts.next().finally(() => clearInterval(clock))).value;
    }
  } finally {
    await texts.return(undefined);
  }
}

/**
 * Gives a group of one record for each file. One that cannot be read is named, and keeps its row,
 * unless the files are the whole input and none has text.
 */
export async function* readPapers(
  files: readonly Paper[],
  isWholeInput: boolean,
  schema: Schema,
  options: TableOptions,
): Records {
  const { onNotice } = options;
  let unread = 0;
  let index = 0;
  const read = (): AsyncGenerator<PaperText> => withoutLetterheads(textsOf(files, options));
  // Where the input may be read again, the files are parsed once. No path has such a name.
  const name = files.map(({ path }) => `\0${path}`).join();
  for await (const paper of options.pipes?.records(read, name) ?? read()) {
    const file = files[index++];
    const source = nameOf(file.path);
    const { text = "", margins = [], hidden = 0, lostPages = 0, problem } = paper;
    if (problem || lostPages > 0) schema.unreadFiles.push(file.name);
    if (problem) {
      const isLast = ++unread === files.length && isWholeInput;
      if (isLast && unread === 1) throw unreadable(source, PROBLEMS[problem]);
      onNotice?.(`Keeping an empty row for ${source} as ${PROBLEMS[problem]}`);
      if (isLast) throw unreadable("the input", `none of its ${unread} files has readable text`);
      schema.count("unreadableFiles", 1);
    } else if (lostPages > 0) {
      const pages = `${countOf(lostPages, "page")} of ${source}`;
      onNotice?.(
        `Missing text on ${pages}, as it is scanned or garbled; text recognition may help`,
      );
      schema.count("unreadablePages", lostPages);
    }
    const example = margins.length > 0 ? `, such as ${quote(margins[0], 60)}` : "";
    const what = `marginal or hidden text${example} in ${source}`;
    skip({ source, schema, options }, "marginLines", margins.length + hidden, what);
    yield [{ id: file.name, text }];
  }
}
