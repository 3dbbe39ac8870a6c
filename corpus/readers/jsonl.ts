import { isUtf8 } from "node:buffer";
import { quote, unreadable } from "../../internal/errors.ts";
import { isRecord, RAW_JSON, readObjects, toCell } from "./fields.ts";
import { parseLines, sampleOf } from "./file.ts";
import { judgeFirstRow } from "./header_rows.ts";
import { partsOf } from "./json_parts.ts";
import { recordOf, recordsIn } from "./json_shapes.ts";
import { notify, type OpenFile, type Records } from "./record.ts";

/** The start of an object, of an array of objects or strings, or of a file in an archive of X. */
export const JSON_START = /^\s*(\{\s*"[^"\n]*"\s*:|\[\s*(\{\s*"|"[^\n]*"\s*[,\]])|window\.YTD\.)/;
/** A line with a whole object or string, and then another line. */
const LINES_START = /^\s*("|\{[^\r\n]*\}[ \t]*[\r\n]\s*[^\s,\]}])/;
/** Finds each number that JavaScript would write in another way, such as `1.10` or a long id. */
const FRAGILE_NUMBER = /\d(?:\.\d*0\b|\.0{6}|[eE][-+]?\d|[\d.]{15})|-0\b/;
/** From this length, keeping every number's digits costs less than looking for a fragile one. */
const LONG_LINE = 2000;
/** A string, or a number that Python writes and JSON lacks. */
const STRING_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;
/** Facebook and Instagram escape each byte of UTF-8, where JSON asks for each character. */
const ESCAPED_BYTES = /(?:\\u00[89a-f][\da-f])+/g;
const GROUP_SIZE = 1000;

/** Reads an object from each line, or JSON values that hold the records. */
export function readJsonl(file: OpenFile): Records {
  return readObjects(file, async function* (rowOf) {
    /** `json` is the value's text, where there is one to show. */
    function toRow(value: unknown, place: string, json?: string): string[] {
      if (typeof value === "string") value = { text: value };
      if (isRecord(value)) return rowOf(value);
      throw unreadable(
        file.source,
        `${place}, ${quote(json ?? JSON.stringify(value), 40)}, is not ` +
          `${value === undefined ? "JSON" : "an object"}: put one JSON object on each line`,
      );
    }

    const sample = await sampleOf(file);
    const hasBytes = escapesBytes(sample);
    if (hasBytes) notify(file, "Reading JSON's escapes as bytes of UTF-8, as Facebook writes them");
    const mended = (json: string): string => hasBytes ? decodeBytes(json) : json;
    if (LINES_START.test(sample)) {
      return yield* parseLines<string[]>(file, (line, group, number) => {
        // Trimming also takes off the BOM of a file that was appended to another.
        const json = mended(line).trim();
        if (json) group.push(toRow(parse(json), `line ${number}`, json));
      });
    }
    let isCutObject = false;
    let names: string[] | undefined;
    let count = 0;
    // A first line may be longer than the sample. Its lists are then fields, and are not cut.
    const isByLine = /\.(jsonl|ndjson)(\.gz)?$/i.test(file.name) && sample[0] === "{";
    for await (const part of partsOf(file, isByLine ? Infinity : undefined)) {
      if (part.kind === "several" && isCutObject) {
        throw unreadable(file.source, "more follows its long first object: name the file .jsonl");
      }
      const json = mended(part.json).trim().replace(/^window\.YTD\.\S+ =/, "");
      const value = parse(json);
      if (value === undefined) toRow(value, `the text from item ${count + 1}`, json);
      // Of several lists, one that holds no records may be a row, or the words of one document.
      if (part.kind === "several" && ![value].flat().every(isRecord)) {
        toRow(value, `item ${count + 1}`);
      }
      const holdsRecords = isRecord(value) && part.kind !== "several";
      isCutObject ||= holdsRecords;
      const items = holdsRecords
        ? recordsIn(value as Record<string, unknown>, part, file)
        : [value].flat();
      // Rows that are lists of cells may start with the columns' names.
      if (count === 0 && items.length > 1 && items.every(Array.isArray)) {
        const [first, ...body] = items.slice(0, GROUP_SIZE).map((row) => row.map(toCell));
        if (judgeFirstRow(first, body) === "header") names = items.shift();
      }
      // All rows are made first, so that an option can name a field that only the last ones have.
      const rows = items.map((item) =>
        toRow(Array.isArray(item) ? recordOf(item, names) : item, `item ${++count}`)
      );
      for (let at = 0; at < rows.length; at += GROUP_SIZE) yield rows.slice(at, at + GROUP_SIZE);
    }
  });
}

/** Turns each run of escapes that is valid UTF-8 into its characters. */
function decodeBytes(json: string): string {
  return json.replace(ESCAPED_BYTES, (run) => {
    const bytes = Uint8Array.fromHex(run.replaceAll("\\u00", ""));
    return isUtf8(bytes) ? new TextDecoder().decode(bytes) : run;
  });
}

/** Whether all that is not ASCII is such runs. One true `é` or `«` shows that they are letters. */
function escapesBytes(sample: string): boolean {
  const whole = sample.slice(0, sample.lastIndexOf('"'));
  const decoded = decodeBytes(whole);
  return decoded !== whole && !/\P{ASCII}/u.test(whole) && !/\\u(?!00[0-7])/.test(decoded);
}

/** The value of a text, or nothing if it is not JSON. NaN is a missing value. */
function parse(json: string, isMended = false): unknown {
  const isFragile = json.length > LONG_LINE || FRAGILE_NUMBER.test(json);
  try {
    return JSON.parse(json, isFragile ? keepDigits : undefined);
  } catch {
    if (isMended || !/NaN|Infinity/.test(json)) return undefined;
    const mend = (token: string): string =>
      token[0] === '"' ? token : token === "NaN" ? "null" : `"${token}"`;
    return parse(json.replace(STRING_OR_NAN, mend), true);
  }
}

function keepDigits(_key: string, value: unknown, context?: { source: string }): unknown {
  return typeof value === "number" ? RAW_JSON.rawJSON(context!.source) : value;
}
