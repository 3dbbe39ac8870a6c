import { optionName, unreadable } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { checkDocumentLength } from "../limits.ts";
import { readObjects } from "./fields.ts";
import { parseLines } from "./file.ts";
import { type OpenFile, type Records, skip } from "./record.ts";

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
  return lines.slice(0, 9).some((line, index) =>
    STYLES.some(({ start, tag }) => start.test(line) && tag.test(lines[index + 1] ?? ""))
  );
}

/** Reads bibliographic records whose lines start with tags, such as `AB` for the abstract. */
export function readTagged(file: OpenFile): Records {
  return readObjects(file, async function* (rowOf) {
    let style: typeof STYLES[number] | undefined;
    let record: Record<string, string> | undefined;
    let field = "";
    let outside = 0;
    yield* parseLines<string[]>(file, (line, group) => {
      style ??= STYLES.find(({ start }) => start.test(line));
      if (line.trim() === "" || (!record && FRAME.test(line))) return;
      const isStart = style?.start.test(line);
      const [prefix = "", tag] = style?.tag.exec(isStart ? line.trimStart() : line) ?? [];
      if (isStart || tag === "ER") {
        if (record) group.push(rowOf(record));
        record = undefined;
        if (!isStart) return;
      }
      if (!record && !tag && !file.options.keepSkipped) {
        outside++;
        return;
      }
      if (!record) field = "other_lines";
      record ??= {};
      // A tag may repeat, as for each author, and a line without one goes on with the last.
      const value = line.trimStart().slice(prefix.length).trim();
      field = tag ?? field;
      record[field] = record[field] ? record[field] + (tag ? "; " : "\n") + value : value;
      checkDocumentLength(record[field].length, file.source);
    });
    if (record) yield [rowOf(record)];
    const what = `${countOf(outside, "line")} outside the records`;
    if (style) return skip(file, "linesOutsideRecords", outside, what);
    const names = [...new Set(STYLES.map(({ name }) => name))].join(", ");
    throw unreadable(file.source, `it has no record of ${names}: check ${optionName("format")}`);
  });
}
