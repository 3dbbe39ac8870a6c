import { join } from "node:path";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { readDocument } from "../corpus/readers/file.ts";
import { parseSmallTable } from "../corpus/readers/small_table.ts";
import { quote } from "../internal/errors.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { csvFile, unguard } from "../report/csv.ts";
import { FILES, has } from "./files.ts";

const COLUMNS = [
  "topic",
  "name",
  "status",
  "share",
  "tokens",
  "alpha",
  "npmi",
  "umass",
  "words",
  "documents",
  "stability",
  "verdict",
];

/** The cells of the columns that a user has added, such as notes: the header's, and each topic's. */
async function addedCells(folder: string): Promise<Map<string, string[]>> {
  if (!has(folder, FILES.topics)) return new Map();
  const path = join(folder, FILES.topics);
  const rows = parseSmallTable(await readDocument(path, {}), quote(path));
  const [header = []] = rows;
  const added = [...header.keys()].filter((place) => !COLUMNS.includes(header[place]));
  const key = header.indexOf("topic");
  return new Map(rows.map((row) => [row[key], added.map((place) => unguard(row[place] ?? ""))]));
}

function round(value?: number | null): number | string {
  return Number.isFinite(value) ? Number(value!.toFixed(6)) : "";
}

/** The text of topics.csv, with any columns that were added to the one in a folder. */
export async function topicsCsv(
  folder: string,
  model: TopicModel,
  record: RunRecord,
): Promise<string> {
  const added = await addedCells(folder);
  const rows = record.topicSummaries.map((summary) => {
    const { topic, dead, share, tokens, npmi, umass, words, stability } = summary;
    return [
      topic,
      model.names[topic] ?? "",
      dead ? "dead" : "ok",
      round(share),
      tokens,
      ...[record.alpha[topic], dead ? null : npmi, dead ? null : umass].map(round),
      words.join(" "),
      record.documentsLed?.[topic] ?? "",
      round(stability),
      summary.verdict ?? "",
      ...added.get(`${topic}`) ?? [],
    ];
  });
  return csvFile([[...COLUMNS, ...added.get("topic") ?? []], ...rows]);
}
