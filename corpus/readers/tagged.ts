import { optionName, unreadable } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { checkDocumentLength } from "../limits.ts";
import { readObjects } from "./fields.ts";
import { parseLines, sampleOf } from "./file.ts";
import { type OpenFile, type Records, skip } from "./record.ts";
import { foldName, wantedColumns } from "./table.ts";

/**
 * Each style's first line of a record, the tag that starts a field, and the tags of its id, title
 * and abstract. Tags are spaced exactly as the first one is, since a wrapped line may start like
 * `DNA - based`.
 */
const STYLES = [
  {
    start: /^\ufeff?TY\s\s[-–]\s/,
    tag: /^([A-Z][A-Z\d])(?:\s\s[-–](?:\s|$)| ?-\s*$)/,
    main: "ID TI AB",
  },
  { start: /^\ufeff?TY - /, tag: /^([A-Z][A-Z\d]) {1,2}-(?: |$)/, main: "ID TI AB" },
  // PubMed, Web of Science, EndNote and RefWorks.
  { start: /^\ufeff?PMID- \d/, tag: /^(?=.{4}-)([A-Z][A-Z\d]{1,3}) *-(?: |$)/, main: "PMID TI AB" },
  { start: /^PT\s[A-Z]\s*$/, tag: /^([A-Z][A-Z\d])(?:\s|$)/, main: "UT TI AB" },
  { start: /^\ufeff?%0 \S/, tag: /^(%[^\s),.;]) /, main: "ID %T %X" },
  {
    start: /^\ufeff?RT [A-Z][a-z]+(\W+[A-Z][a-z]+){0,2}\s*$/,
    tag: /^([A-Z][A-Z\d])(?: |$)/,
    main: "ID T1 AB",
  },
];
/** Tags that some exports of RIS use in place of `TI` and `AB`. */
const SYNONYMS: Record<string, string> = { T1: "TI", N2: "AB" };
/** The lines with which Web of Science opens and closes a file. */
const FRAME = /^\ufeff?(FN\s|VR\s|EF\s*$)/;

/** Whether some first lines of a file start a bibliographic record. */
export function isTagged(lines: readonly string[]): boolean {
  return lines.slice(0, 9).some((line, index) =>
    STYLES.some(({ start, tag }) =>
      start.test(line) && tag.test(lines[index + 1] ?? "") && !lines[index + 1].startsWith("RT ")
    )
  );
}

/** Reads bibliographic records whose lines start with tags, such as `AB` for the abstract. */
export async function* readTagged(file: OpenFile): Records {
  const [style] = (await sampleOf(file)).split(/[\r\n]/)
    .flatMap((line) => STYLES.filter(({ start }) => start.test(line)));
  if (!style) {
    const names = "RIS, PubMed, Web of Science, EndNote or RefWorks";
    throw unreadable(file.source, `it has no record of ${names}: check ${optionName("format")}`);
  }
  const [id, ...text] = style.main.split(" ");
  const wanted = wantedColumns(file.options);
  yield* readObjects({ ...file, usual: { id, text } }, async function* (rowOf) {
    function finish(record: Record<string, string>): string[] {
      for (const [synonym, tag] of Object.entries(SYNONYMS)) {
        if (record[tag] || !record[synonym] || !text.includes(tag)) continue;
        record[tag] = record[synonym];
        if (!wanted.includes(foldName(synonym))) delete record[synonym];
      }
      return rowOf(record);
    }

    let record: Record<string, string> | undefined;
    let field = "";
    let outside = 0;
    yield* parseLines<string[]>(file, (line, group) => {
      if (line.trim() === "" || (!record && FRAME.test(line))) return;
      const isStart = style.start.test(line);
      const [prefix = "", tag] = style.tag.exec(isStart ? line.trimStart() : line) ?? [];
      if (isStart || tag === "ER") {
        if (record) group.push(finish(record));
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
    if (record) yield [finish(record)];
    skip(file, "linesOutsideRecords", outside, `${countOf(outside, "line")} outside the records`);
  });
}
