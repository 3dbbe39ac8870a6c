import { quote, quoteSome, unreadable } from "../../internal/errors.ts";
import { isString } from "../../internal/options/rules.ts";
import { checkDocumentLength } from "../limits.ts";
import { fieldsOf, isRecord, RAW_JSON, readObjects } from "./fields.ts";
import { parseLines } from "./file.ts";
import { type OpenFile, type Reading, type Records, skip } from "./record.ts";

/** The start of an object, or of an array of objects or strings. */
export const JSON_START = /^\s*(\{\s*"[^"\n]*"\s*:|\[\s*(\{\s*"|"[^\n]*"\s*[,\]]))/;
/** Finds each number that JavaScript would write in another way, such as `1.10` or a long id. */
const FRAGILE_NUMBER = /\d(?:\.\d*0\b|\.0{6}|[eE][-+]?\d|[\d.]{15})|-0\b/;
/** From this length, keeping every number's digits costs less than looking for a fragile one. */
const LONG_LINE = 2000;

/** Reads an object from each line, or one JSON value that holds all the records. */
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

    // The text so far, for as long as it may all be one value.
    let whole = "";
    let firstLine = 0;
    let isOpen = false;
    yield* parseLines<string[]>(file, (line, group, number) => {
      // Trimming also takes off the BOM of a file that was appended to another.
      const json = line.trim();
      if (json === "") return;
      if (firstLine === 0) {
        firstLine = number;
        isOpen = json[0] === "[" || (json[0] === "{" && !json.endsWith("}"));
        whole = json;
      } else if (isOpen) {
        whole += `\n${json}`;
        checkDocumentLength(whole.length, file.source);
      } else {
        if (whole) group.push(toRow(parse(whole), `line ${firstLine}`, whole));
        whole = "";
        group.push(toRow(parse(json), `line ${number}`, json));
      }
    });
    if (!whole) return;
    const value = parse(whole);
    if (value === undefined) toRow(value, `the text from line ${firstLine}`, whole);
    // All rows are made first, so that an option can name a field that only the last ones have.
    const all = itemsOf(value, file).map((item, index) => toRow(item, `item ${index + 1}`));
    for (let start = 0; start < all.length; start += 1000) yield all.slice(start, start + 1000);
  });
}

/** The records in a file's only value. An API's answer wraps them, as in `{"data": [...]}`. */
function itemsOf(value: unknown, reading: Reading): readonly unknown[] {
  const { options } = reading;
  if (Array.isArray(value)) return value;
  if (!isRecord(value)) return [value];
  const keyed = keyedItems(value);
  if (keyed) return keyed;
  const fields = fieldsOf(value);
  const listsOf = (isItem: (item: unknown) => boolean) =>
    fields.filter((field): field is [string, unknown[]] =>
      Array.isArray(field[1]) && field[1].some(isItem)
    );
  const ofRecords = listsOf(isRecord);
  const lists = new Map(ofRecords.length > 0 ? ofRecords : listsOf(isString));
  // One record may have a list of its own, such as its authors.
  if (2 * JSON.stringify([...lists.values()]).length < JSON.stringify(value).length) return [value];
  const names = quoteSome([...lists.keys()], 5);
  options.onNotice?.(`Taking the records from ${names}`);
  const items = [...lists].flatMap(([name, list]) =>
    list.map((item) => ({
      ...lists.size > 1 && { source_list: name },
      ...isRecord(item) ? item : { text: item },
    }))
  );

  const rest = fields.filter(([name]) => !lists.has(name));
  // A post has its text in the same field as the replies that it lists.
  const isPost = rest.some(([name, inner]) =>
    typeof inner === "string" && /\S\s+\S/.test(inner) && Object.hasOwn(items[0], name)
  );
  if (rest.length > 0 && (isPost || options.keepSkipped)) {
    return [Object.fromEntries(rest), ...items];
  }
  const beside = quoteSome(rest.map(([name]) => name), 3);
  skip(reading, "fieldsBesideRecords", rest.length, `what is beside the records: ${beside}`);
  return items;
}

/** The records of `{"text": [...], "year": [...]}`, or of `{"a17": {...}, "a18": {...}}`. */
function keyedItems(value: object): object[] | undefined {
  const entries = Object.entries(value);
  if (!entries[0] || !entries.every(([, inner]) => Array.isArray(inner) || isRecord(inner))) return;
  const keys = Object.keys(entries[0][1]);
  if (keys.length === 0) return;
  // pandas writes each column as an object whose keys are the rows' numbers.
  if (keys.every((key) => /^\d+$/.test(key))) {
    const isColumn = (cells: object): boolean =>
      Object.keys(cells).join() === keys.join() && !Object.values(cells).every(isRecord);
    if (!entries.every(([, cells]) => isColumn(cells))) return;
    return keys.map((key) =>
      Object.fromEntries(entries.map(([name, cells]) => [name, cells[key]]))
    );
  }
  const isAlike = (inner: object): boolean =>
    Object.keys(inner).some((key) => Object.hasOwn(entries[0][1], key));
  if (entries.length === 1 || !entries.every(([, inner]) => isAlike(inner))) return;
  return entries.map(([id, inner]) => ({ id, ...inner }));
}

function parse(json: string): unknown {
  const isFragile = json.length > LONG_LINE || FRAGILE_NUMBER.test(json);
  try {
    return JSON.parse(json, isFragile ? keepDigits : undefined);
  } catch {
    return undefined;
  }
}

function keepDigits(_key: string, value: unknown, context?: { source: string }): unknown {
  return typeof value === "number" ? RAW_JSON.rawJSON(context!.source) : value;
}
