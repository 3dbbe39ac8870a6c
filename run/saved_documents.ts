import { keptTopics } from "../analysis/kept_topics.ts";
import type { RunRecord } from "../analysis/scores/run_record.ts";
import { countOf, formatCount } from "../internal/format.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { unguard } from "../report/csv.ts";
import { readRows } from "./csv_rows.ts";
import {
  FIRST_COLUMNS,
  NAME_COLUMN,
  type RunDocument,
  Tally,
  TEXT_COLUMN,
} from "./documents_csv.ts";
import { damaged, FILES, requireFile } from "./files.ts";

/** A run's documents.csv, to be read back. Columns that were added at its end count as the input's. */
export interface SavedDocuments {
  /** The input's other columns, as the file names them. */
  readonly columns: readonly string[];
  readonly hasText: boolean;
  /** Whether it has a column for the topics' names, which those of release 0.1.0 lack. */
  readonly hasNames: boolean;
  /** Whether a row has been read whose topic's name is not the model's. */
  readonly hasOldNames: boolean;
  /** Streams the rows. After the last, it throws unless they are all that the run wrote. */
  read(signal?: AbortSignal): AsyncGenerator<RunDocument>;
}

/** Opens a run's documents.csv, and checks its header. */
export async function openDocuments(
  folder: string,
  model: TopicModel,
  record: RunRecord,
): Promise<SavedDocuments> {
  const path = requireFile(folder, FILES.documents);
  const topics = keptTopics(model);
  const changed = (): Error => damaged(path, "it is another run's, or was changed or sorted");
  let header: string[] = [];
  for await ([header] of readRows(path)) break;
  const ours = [...FIRST_COLUMNS, ...topics.map((topic) => `topic_${topic}`)];
  if (ours.some((name, place) => header[place] !== name)) throw changed();

  // Release 0.1.0 wrote no checksums, and neither of these columns: one so named is the input's.
  const [namePlace, textPlace] = [NAME_COLUMN, TEXT_COLUMN]
    .map((name) => record.checksums ? header.indexOf(name) : -1);
  const places = [...header.keys()].slice(ours.length)
    .filter((place) => place !== namePlace && place !== textPlace);

  function parse(cells: string[]): RunDocument {
    const shares = cells[1] === "empty" ? null : Array<number>(model.topicCount).fill(0);
    let sum = 0;
    for (let index = 0; shares !== null && index < topics.length; index++) {
      sum += shares[topics[index]] = Number(cells[FIRST_COLUMNS.length + index]);
    }
    const topic = shares && Number(cells[3]);
    if (shares && !(Math.abs(sum - 1) < 0.01 && shares[topic!] > 0)) throw changed();
    const name = topic === null ? null : model.names[topic];
    saved.hasOldNames ||= namePlace >= 0 && unguard(cells[namePlace] ?? "") !== (name ?? "");
    return {
      id: unguard(cells[0]),
      tokens: Number(cells[2]),
      topic,
      shares,
      values: places.map((place) => unguard(cells[place] ?? "")),
      text: textPlace < 0 ? undefined : unguard(cells[textPlace] ?? ""),
    };
  }

  const saved = {
    columns: places.map((place) => unguard(header[place])),
    hasText: textPlace >= 0,
    hasNames: record.checksums !== undefined,
    hasOldNames: false,
    async *read(signal?: AbortSignal): AsyncGenerator<RunDocument> {
      const tally = new Tally(model.topicCount);
      let skipped = 1;
      for await (const rows of readRows(path)) {
        signal?.throwIfAborted();
        for (const cells of rows.slice(skipped)) {
          const document = parse(cells);
          tally.add(document);
          yield document;
        }
        skipped = 0;
      }
      if (tally.documents !== record.documents) {
        const rows = countOf(tally.documents, "row");
        throw damaged(path, `it has ${rows} and the run has ${formatCount(record.documents)}`);
      }
      if (record.checksums && record.checksums.documents !== tally.checksum) throw changed();
    },
  };
  return saved;
}
