// topics.csv, and the columns that a user adds to it.

import { join } from "node:path";
import type { RunRecord, TopicSummary } from "../analysis/mod.ts";
import { readDocument } from "../corpus/readers/file.ts";
import { parseSmallTable } from "../corpus/readers/small_table.ts";
import { quote } from "../internal/errors.ts";
import { unguard } from "../report/csv.ts";
import { FILES, has } from "./files.ts";

/** A column that the user has added, such as notes. */
export interface AddedColumn {
  readonly header: string;
  /** Its cells, by topic. */
  readonly cells: readonly string[];
}

type Cell = string | number | null | undefined;

/** Each column, with its value for a topic. Numbers are rounded to six decimals. */
const COLUMNS: Record<
  string,
  (summary: TopicSummary & { readonly name: Cell }, record: RunRecord) => Cell
> = {
  topic: ({ topic }) => topic,
  name: ({ name }) => name,
  status: ({ dead }) => dead ? "dead" : "ok",
  share: ({ share }) => share,
  tokens: ({ tokens }) => tokens,
  alpha: ({ topic }, { alpha }) => alpha[topic],
  npmi: ({ dead, npmi }) => dead ? "" : npmi,
  umass: ({ dead, umass }) => dead ? "" : umass,
  words: ({ words }) => words.join(" "),
  documents: ({ topic }, { documentsLed }) => documentsLed?.[topic],
  stability: ({ stability }) => stability,
  verdict: ({ verdict }) => verdict,
};

/** The further columns of a run that went on from a model. */
const CHANGE_COLUMNS: typeof COLUMNS = {
  change: ({ change }) => change,
  earlier_share: ({ earlierShare }) => earlierShare,
  measured_on: () => "new documents",
};

/** A header as we write it, however it was typed again. */
function plain(header: string): string {
  return header.trim().toLowerCase();
}

/** Reads one of a run's small tables from its header on, perhaps as a spreadsheet has saved it. */
export async function readTable(folder: string, file: string): Promise<string[][]> {
  if (!has(folder, file)) return [];
  const path = join(folder, file);
  const rows = parseSmallTable(await readDocument(path), quote(path)).map((row) =>
    row.map(unguard)
  );
  return rows.slice(Math.max(0, rows.findIndex((row) => row.map(plain).includes("topic"))));
}

export async function readAddedColumns(folder: string, record: RunRecord): Promise<AddedColumn[]> {
  const [headers = [], ...rows] = await readTable(folder, FILES.topics);
  const key = headers.map(plain).indexOf("topic");
  const verdicts: Cell[] = record.topicSummaries.map(({ verdict }) => verdict);
  return headers.flatMap((header, place) => {
    const cells: string[] = [];
    for (const row of rows) cells[Number(row[key])] = row[place];
    // A verdict that the run did not give is the user's.
    if (plain(header) === "verdict" && cells.some((cell) => cell && !verdicts.includes(cell))) {
      return { header: header === "verdict" ? "your_verdict" : header, cells };
    }
    // A user's own "Status" can stand beside our "status".
    const isOwn = Object.hasOwn(COLUMNS, header) ||
      headers.includes("measured_on") && Object.hasOwn(CHANGE_COLUMNS, header) ||
      Object.hasOwn(COLUMNS, plain(header)) && !headers.includes(plain(header));
    return isOwn ? [] : { header, cells };
  });
}

function rounded(cell: Cell): string | number {
  if (typeof cell === "string") return cell;
  return Number.isFinite(cell) ? Number(cell!.toFixed(6)) : "";
}

export function topicRows(
  record: RunRecord,
  names: readonly (string | null)[],
  added: readonly AddedColumn[],
): (string | number)[][] {
  const columns: typeof COLUMNS = { ...COLUMNS, ...record.changes && CHANGE_COLUMNS };
  return [
    [...Object.keys(columns), ...added.map(({ header }) => header)],
    ...record.topicSummaries.map((summary) =>
      [
        ...Object.values(columns).map((cell) =>
          cell({ ...summary, name: names[summary.topic] }, record)
        ),
        ...added.map(({ cells }) => cells[summary.topic]),
      ].map(rounded)
    ),
  ];
}
