import { unlessAborted, Yielder } from "../../internal/event_loop.ts";
import { describe } from "../../internal/options/rules.ts";
import { checkDocumentLength } from "../limits.ts";
import { isRecord, readObjects } from "./fields.ts";
import { takeRange } from "./range.ts";
import { documentsOf } from "../rows/documents.ts";
import type { Records, Rows, Schema, TableOptions } from "./record.ts";
import { namedText } from "./table.ts";

/** Documents in memory: strings, or records that have the text in a field. */
export type Texts = Iterable<string | object> | AsyncIterable<string | object>;

const GROUP_SIZE = 64;

/** Streams the strings or records that lie within the range. It needs no permission. */
export function readTexts(texts: Texts, schema: Schema, options: TableOptions): Records {
  const source = "the texts";
  const refuse = (subject: string, value: unknown): TypeError =>
    new TypeError(
      `Cannot read ${source} as ${subject} ${describe(value)}: ` +
        "pass an array or another iterable of strings or records",
    );
  const isIterable = typeof texts === "object" && texts &&
    (Symbol.iterator in texts || Symbol.asyncIterator in texts);
  if (!isIterable) throw refuse("they are", texts);
  const [textField = "text"] = namedText(options);

  async function* rows(rowOf: (object: object) => string[]): Rows {
    const yielder = new Yielder(options.signal);
    const group: string[][] = [];
    let index = 0;
    for await (const item of texts) {
      const record = typeof item === "string" ? { [textField]: item } : item;
      if (!isRecord(record)) throw refuse(`item ${index} is`, item);
      const row = rowOf(record);
      row.forEach((cell) => checkDocumentLength(cell.length, source));
      group.push(row);
      if (++index % GROUP_SIZE > 0) continue;
      yield group.splice(0);
      if (yielder.isDue()) await yielder.yieldToEventLoop();
    }
    yield group;
  }
  const records = takeRange(
    readObjects({ source, schema, options }, (rowOf) => abortable(rows(rowOf), options.signal)),
    options,
  );
  return documentsOf(records, schema, options);
}

/** Ends with the signal's reason even while the caller's iterable is waiting for its next item. */
async function* abortable(rows: Rows, signal?: AbortSignal): Rows {
  try {
    for (;;) {
      const { done, value } = await unlessAborted(rows.next(), signal);
      if (done) return;
      yield value;
    }
  } finally {
    await unlessAborted(rows.return(undefined), signal);
  }
}
