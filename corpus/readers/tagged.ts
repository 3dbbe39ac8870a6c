import { optionName } from "../../internal/errors.ts";
import { checkDocumentLength } from "../limits.ts";
import { FieldTable } from "./fields.ts";
import { linesOf, type TextFile } from "./file.ts";
import type { Records, Schema } from "./record.ts";
import { readTable, type Rows, type TableOptions } from "./table.ts";

const DASHED = /^([A-Z][A-Z\d]{1,3}) {0,2}-(?: |$)/;

/** Each style's first line of a record, and the tag that starts a field. */
const STYLES = [
  { name: "RIS", start: /^\ufeff?TY {1,2}- /, tag: DASHED },
  { name: "PubMed", start: /^\ufeff?PMID- \d/, tag: DASHED },
  { name: "Web of Science", start: /^PT [A-Z]\s*$/, tag: /^([A-Z][A-Z\d])(?: |$)/ },
  { name: "EndNote", start: /^\ufeff?%0 \S/, tag: /^(%\S) / },
];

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
    let record: Record<string, string> | null = null, field = "";
    for await (const lines of linesOf(file)) {
      const group: string[][] = [];
      for (const line of lines) {
        style ??= STYLES.find(({ start }) => start.test(line));
        if (!style || line.trim() === "") continue;
        const isStart = style.start.test(line);
        const [prefix = "", tag] = style.tag.exec(isStart ? line.trimStart() : line) ?? [];
        if (isStart || tag === "ER") {
          if (record) group.push(table.rowOf(record));
          record = isStart ? {} : null;
        }
        if (!record) continue;
        // A tag may repeat, as for each author, and a line without one goes on with the last.
        const value = line.trimStart().slice(prefix.length).trim();
        field = tag ?? field;
        record[field] = record[field] ? record[field] + (tag ? "; " : "\n") + value : value;
        checkDocumentLength(record[field].length, source);
      }
      yield group;
    }
    if (record) yield [table.rowOf(record)];
    if (style) return;
    const names = STYLES.map(({ name }) => name).join(", ");
    throw new SyntaxError(
      `Cannot read ${source} as it has no record of ${names}: check ${optionName("format")}`,
    );
  }
  return readTable({ source, names: table.names, rows: rows() }, schema, options);
}
