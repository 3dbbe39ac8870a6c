import type { RunRecord } from "../analysis/scores/run_record.ts";
import { readCsvRows } from "../corpus/readers/csv_rows.ts";
import { countOf, formatCount } from "../internal/format.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { unguard } from "../report/csv.ts";
import {
  addToChecksum,
  type Documents,
  FIRST_COLUMNS,
  lastColumns,
  type RunDocument,
  shareColumns,
} from "./documents_csv.ts";
import { damaged, FILES, requireFile } from "./files.ts";
import { hasOnlyInputColumns } from "./older_releases.ts";

/**
 * Opens a run's documents.csv, and checks its header. Columns that were added at its end count as
 * the input's. After the last row, reading throws unless the rows are all that the run wrote.
 */
export async function openDocuments(
  folder: string,
  model: TopicModel,
  record: RunRecord,
  signal?: AbortSignal,
): Promise<Documents> {
  const path = requireFile(folder, FILES.documents);
  const { topics } = model;
  const changed = (): Error => damaged(path, "it is another run's, or was changed or sorted");
  let header: string[] = [];
  for await ([header] of readCsvRows(path)) break;
  const first = [...FIRST_COLUMNS, ...shareColumns(model)];
  if (first.some((name, place) => header[place] !== name)) throw changed();

  const placeOf = (name: string): number => hasOnlyInputColumns(record) ? -1 : header.indexOf(name);
  const last = lastColumns(!!model.coding).map(placeOf);
  const places = [...header.keys()].slice(first.length).filter((place) => !last.includes(place));
  const textPlace = placeOf("text");
  const confidencePlace = placeOf("confidence");
  if (model.coding && confidencePlace < 0) throw changed();
  const valuesIn = (cells: string[]): string[] =>
    places.map((place) => unguard(cells[place] ?? ""));

  function parse(cells: string[]): RunDocument {
    const shares = cells[1] === "empty" ? null : Array<number>(model.topicCount).fill(0);
    let sum = 0;
    for (let index = 0; shares !== null && index < topics.length; index++) {
      const share = Number(cells[FIRST_COLUMNS.length + index]);
      shares[topics[index]] = share;
      sum += share;
    }
    const topic = shares && Number(cells[3]);
    if (shares && !(Math.abs(sum - 1) < 0.01 && shares[topic!] > 0)) throw changed();
    return {
      id: unguard(cells[0]),
      tokens: Number(cells[2]),
      topic,
      shares,
      values: valuesIn(cells),
      text: textPlace < 0 ? undefined : unguard(cells[textPlace] ?? ""),
      ...model.coding && { confidence: shares && Number(cells[confidencePlace]) },
    };
  }

  return {
    columns: valuesIn(header),
    hasText: textPlace >= 0,
    async *read() {
      // The header is no document.
      let count = -1;
      let checksum = 0;
      for await (const rows of readCsvRows(path)) {
        signal?.throwIfAborted();
        const documents = rows.slice(count < 0 ? 1 : 0).map(parse);
        count += rows.length;
        checksum = documents.reduce(addToChecksum, checksum);
        yield documents;
      }
      if (count !== record.documents) {
        const rows = countOf(count, "row");
        throw damaged(path, `it has ${rows} and the run has ${formatCount(record.documents)}`);
      }
      if (record.checksums && record.checksums.documents !== checksum) throw changed();
    },
  };
}
