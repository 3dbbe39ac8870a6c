import { optionName } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { checkDocumentLength } from "../limits.ts";
import { FieldTable } from "./fields.ts";
import { linesOf, type TextFile } from "./file.ts";
import type { Records, Schema } from "./record.ts";
import { readTable, type Rows, type TableOptions } from "./table.ts";

/**
 * Each style's first line of a record, and the tag that starts a field. Tags are spaced exactly as the
 * first one is, since a wrapped line may start like `DNA - based`.
 */
const STYLES = [
  { name: "RIS", start: /^\ufeff?TY {2}- /, tag: /^([A-Z][A-Z\d])(?: {2}-(?: |$)| ?-\s*$)/ },
  { name: "RIS", start: /^\ufeff?TY - /, tag: /^([A-Z][A-Z\d]) {1,2}-(?: |$)/ },
  { name: "PubMed", start: /^\ufeff?PMID- \d/, tag: /^(?=.{4}-)([A-Z][A-Z\d]{1,3}) *-(?: |$)/ },
  { name: "Web of Science", start: /^PT [A-Z]\s*$/, tag: /^([A-Z][A-Z\d])(?: |$)/ },
  { name: "EndNote", start: /^\ufeff?%0 \S/, tag: /^(%[^\s),.;]) / },
];
/** The lines with which Web of Science opens and closes a file. */
const FRAME = /^\ufeff?(FN |VR |EF\s*$)/;

/** Whether some first lines of a file start a bibliographic record. */
export function isTagged(lines: readonly string[]): boolean {
  return lines.some((line, index) =>
    STYLES.some(({ start, tag }) => start.test(line) && tag.test(lines[index + 1] ?? ""))
  );
}

/** Reads bibliographic records whose lines start with tags, such as `AB` for the abstract. */
export function readTagged(file: TextFile, schema: Schema, options: TableOptions): Records {
  const { source } = file;
  const table = new FieldTable(source, options);

  async function* rows(): Rows {
    let style: typeof STYLES[number] | undefined;
    let record: Record<string, string> | null = null;
    let field = "";
    let outside = 0;
    for await (const lines of linesOf(file)) {
      const group: string[][] = [];
      for (const line of lines) {
        style ??= STYLES.find(({ start }) => start.test(line));
        if (line.trim() === "" || (!record && FRAME.test(line))) continue;
        const isStart = style?.start.test(line);
        const [prefix = "", tag] = style?.tag.exec(isStart ? line.trimStart() : line) ?? [];
        if (isStart || tag === "ER") {
          if (record) group.push(table.rowOf(record));
          record = null;
          if (!isStart) continue;
        }
        if (!record && !tag && !options.keepSkipped) {
          outside++;
          continue;
        }
        if (!record) field = "other_lines";
        record ??= {};
        // A tag may repeat, as for each author, and a line without one goes on with the last.
        const value = line.trimStart().slice(prefix.length).trim();
        field = tag ?? field;
        record[field] = record[field] ? record[field] + (tag ? "; " : "\n") + value : value;
        checkDocumentLength(record[field].length, source);
      }
      yield group;
    }
    if (record) yield [table.rowOf(record)];
    const what = `${countOf(outside, "line")} outside the records`;
    if (style) return schema.skip("linesOutsideRecords", outside, what, options);
    const names = [...new Set(STYLES.map(({ name }) => name))].join(", ");
    throw new SyntaxError(
      `Cannot read ${source} as it has no record of ${names}: check ${optionName("format")}`,
    );
  }
  return readTable({ source, names: table.names, rows: rows() }, schema, options);
}
