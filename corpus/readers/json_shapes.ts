// Finds the records in a JSON value: an API's answer, or a table as pandas or R writes it.

import { quoteSome } from "../../internal/errors.ts";
import { isString } from "../../internal/options/rules.ts";
import { fieldsOf, isRecord, toCell } from "./fields.ts";
import type { JsonPart } from "./json_parts.ts";
import { notify, type Reading, skip } from "./record.ts";
import { foldName, namedText } from "./table.ts";
import { countWords, isTextName } from "./text_column.ts";

type Fields = Record<string, unknown>;

/** One record seldom has this many fields with several words. */
const MANY_TEXTS = 10;

/** The records in an object. */
export function recordsIn(value: Fields, part: JsonPart, reading: Reading): unknown[] {
  const { options } = reading;
  const isWhole = part.kind === "only";
  const table = isWhole && tableIn(value, part, reading);
  if (table) return table;
  // A Table Schema, as in pandas' `orient="table"`, describes the records beside it.
  const schema = value.schema as Fields | undefined;
  if (schema?.fields && value.data) {
    reading.indexColumn = String(schema.primaryKey);
    delete value.schema;
  }
  const fields = fieldsOf(value);
  const listsOf = (isItem: (item: unknown) => boolean) =>
    fields.filter((field): field is [string, unknown[]] =>
      Array.isArray(field[1]) && field[1].some(isItem)
    );
  const ofRecords = listsOf(isRecord);
  const lists = new Map(ofRecords.length > 0 ? ofRecords : listsOf(isString));
  // One record may have a list of its own, such as its authors.
  if (isWhole && 2 * JSON.stringify([...lists.values()]).length < JSON.stringify(value).length) {
    return [value];
  }
  if (lists.size > 0) notify(reading, `Taking the records from ${quoteSome([...lists.keys()], 5)}`);
  // Even an only list is named: a long one is passed on before we know whether another follows.
  const items = [...lists].flatMap(([name, list]) =>
    list.map((item) => {
      const record = isRecord(item) ? item : { text: item };
      const isNamed = reading.indexColumn !== undefined || "source_list" in record;
      return isNamed ? record : { ...record, source_list: name };
    })
  );

  const rest = fields.filter(([name]) => !lists.has(name));
  // A post has its text in the same field as the replies that it lists.
  const isPost = rest.some(([name, inner]) =>
    typeof inner === "string" && /\S\s+\S/.test(inner) && Object.hasOwn(items[0] ?? {}, name)
  );
  if (rest.length > 0 && (isPost || options.keepSkipped)) {
    return [Object.fromEntries(rest), ...items];
  }
  const beside = quoteSome(rest.map(([name]) => name), 3);
  skip(reading, "fieldsBesideRecords", rest.length, `what is beside the records: ${beside}`);
  return items;
}

/** A list of cells as a record. Columns without names are numbered. */
export function recordOf(cells: readonly unknown[], names?: readonly unknown[]): Fields {
  return Object.fromEntries(
    cells.map((cell, at) => [toCell(names?.[at]) || `column_${at + 1}`, cell]),
  );
}

/** Makes each row's label its id. Beside an `id` column, labels other than 0, 1, 2 are kept too. */
function labelled(labels: readonly unknown[], rowAt: (label: string, at: number) => object) {
  const isCount = labels.every((label, at) => toCell(label) === String(at));
  return labels.map((label, at) => {
    const row = rowAt(label as string, at);
    const hasId = Object.keys(row).some((name) => /^id$/i.test(name));
    return hasId && isCount ? row : { [hasId ? "index" : "id"]: label, ...row };
  });
}

/** The rows of a table that is split into names and cells, or kept by column or by row's label. */
function tableIn(value: Fields, { keys }: JsonPart, { options }: Reading): object[] | undefined {
  const { columns = [value.name ?? "text"], index, data } = value;
  if (
    Array.isArray(data) && Array.isArray(index ?? value.columns) && Array.isArray(columns) &&
    !data.some(isRecord)
  ) {
    const rows = data.map((cells) => recordOf(Array.isArray(cells) ? cells : [cells], columns));
    return Array.isArray(index) && index.length === rows.length
      ? labelled(index, (_, at) => rows[at])
      : rows;
  }
  const keysAt = (depth: number): string[] =>
    [...keys[depth] ?? []].map((key) => JSON.parse(`"${key}"`));
  const outer = keysAt(1);
  const values = outer.map((key) => value[key]) as Fields[];
  const wanted = namedText(options).map(foldName);
  const hasText = (names: string[]): boolean =>
    names.map(foldName).some((name) => isTextName(name) || wanted.includes(name));
  const areNumbers = (names: string[]): boolean => names.every((name) => /^\d+$/.test(name));

  if (values.every((inner) => inner === null || isString(inner))) {
    const areIds = outer.every((key) => /[\d/]|\.txt$/.test(key)) ||
      values.filter((text) => countWords(toCell(text)) > 2).length >= MANY_TEXTS;
    return areIds && !hasText(outer) ? labelled(outer, (id) => ({ text: value[id] })) : undefined;
  }
  const areLists = values.every(Array.isArray);
  if (!areLists && !values.every(isRecord)) return;
  const first = Object.keys(values[0]);
  if (first.length === 0) return;
  const isGrid = values.every((inner) => String(Object.keys(inner)) === String(first)) &&
    !values.every((inner) => Object.values(inner).every(isRecord));
  const isByColumn = isGrid && (
    areNumbers(first) !== areNumbers(outer)
      ? areNumbers(first)
      : hasText(outer) !== hasText(first)
      ? hasText(outer)
      : areColumns(values.map(Object.values))
  );
  const rowAt = (key: string): Fields => recordOf(values.map((cells) => cells[key]), outer);
  if (areLists) {
    return isGrid && !Object.values(values[0]).some(isRecord) ? first.map(rowAt) : undefined;
  }
  if (isByColumn) return labelled(keysAt(2), rowAt);
  const isAlike = (inner: object): boolean =>
    Object.keys(inner).some((key) => Object.hasOwn(values[0], key));
  if ((values.length > 1 || areNumbers(outer)) && values.every(isAlike)) {
    return labelled(outer, (_, at) => values[at]);
  }
}

/** Whether cells are more like their neighbours in the same list than those in the next list. */
function areColumns(lists: unknown[][]): boolean {
  const sizes = lists.map((cells) =>
    cells.map((cell) => typeof cell === "string" ? Math.log(cell.length + 2) : 0)
  );
  let along = 0;
  let across = 0;
  for (let list = 1; list < sizes.length; list++) {
    for (let at = 1; at < sizes[list].length; at++) {
      along += Math.abs(sizes[list][at] - sizes[list][at - 1]);
      across += Math.abs(sizes[list][at] - sizes[list - 1][at]);
    }
  }
  return along < across;
}
