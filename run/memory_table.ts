import type { ShareRow, ShareTable } from "../analysis/groups/table.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { MILLION, millionthsOf, type RunDocument } from "./documents_csv.ts";

/** Some documents of a {@linkcode MemoryTable}. */
export interface TablePart {
  /** Each row's values as JSON. As they were read, they would keep all the file's text in memory. */
  readonly values: readonly string[];
  /** Their ids, as one JSON array. */
  readonly ids: string;
  /** Rows of shares in millionths. An empty document's row starts with -1. */
  readonly millionths: Int32Array;
}

export function tablePartOf(documents: readonly RunDocument[], topicCount: number): TablePart {
  const millionths = new Int32Array(documents.length * topicCount);
  documents.forEach(({ shares }, index) => {
    const row = index * topicCount;
    if (shares === null) millionths[row] = -1;
    for (let topic = 0; shares && topic < topicCount; topic++) {
      millionths[row + topic] = millionthsOf(shares[topic]);
    }
  });
  const ids = JSON.stringify(documents.map(({ id }) => id));
  return { values: documents.map(({ values }) => JSON.stringify(values)), ids, millionths };
}

type Parsed = { ids: string[]; values: string[][] };

/** Most readings of a table want only its shares, so the rest is parsed when it is asked for. */
class Row implements ShareRow {
  constructor(
    readonly shares: number[] | null,
    readonly parse: () => Parsed,
    readonly index: number,
  ) {}

  get id(): string {
    return this.parse().ids[this.index];
  }

  get values(): string[] {
    return this.parse().values[this.index];
  }
}

/** Documents' shares and columns in memory, without their texts, to be gone through many times. */
export class MemoryTable implements ShareTable {
  readonly columns: readonly string[];
  readonly topicCount: number;
  readonly removed: readonly number[];
  readonly sentences?: boolean;
  readonly #parts: TablePart[] = [];
  readonly #values: string[] = [];

  constructor({ topicCount, removed, preprocessing }: TopicModel, columns: readonly string[]) {
    this.columns = columns;
    this.topicCount = topicCount;
    this.removed = removed;
    this.sentences = preprocessing.sentences;
  }

  add(part: TablePart): void {
    this.#parts.push(part);
    for (const values of part.values) this.#values.push(values);
  }

  *rows(): Generator<ShareRow> {
    const { topicCount } = this;
    for (const part of this.#parts) {
      let parsed: Parsed | undefined;
      // One parse for a part is far quicker than one for each row.
      const parse = (): Parsed => {
        parsed ??= JSON.parse(`{"ids":${part.ids},"values":[${part.values}]}`);
        return parsed!;
      };
      for (let index = 0; index < part.values.length; index++) {
        const row = index * topicCount;
        const shares = part.millionths[row] < 0 ? null : Array(topicCount);
        for (let topic = 0; shares && topic < topicCount; topic++) {
          shares[topic] = part.millionths[row + topic] / MILLION;
        }
        yield new Row(shares, parse, index);
      }
    }
  }

  /** A document's values, by column. */
  readonly columnsOf = (position: number): Record<string, string> => {
    const values: string[] = JSON.parse(this.#values[position] ?? "[]");
    return Object.fromEntries(values.map((value, place) => [this.columns[place], value]));
  };
}
