import type { ShareRow, ShareTable } from "../analysis/groups/table.ts";
import type { TopicModel } from "../model/topic_model.ts";
import { MILLION, millionthsOf, type RunDocument } from "./documents_csv.ts";

const SHARES_PER_BLOCK = 1 << 18;

/** Documents' shares and columns in memory, without their texts, to be gone through many times. */
export class MemoryTable implements ShareTable {
  readonly columns: readonly string[];
  readonly topicCount: number;
  readonly removed: readonly number[];
  /** Each row's values as JSON. As they were read, they would keep all the file's text in memory. */
  readonly #values: string[] = [];
  /** Rows of shares in millionths. An empty document's row starts with -1. */
  readonly #blocks: Int32Array[] = [];
  readonly #rowsPerBlock: number;

  constructor({ topicCount, removed }: TopicModel, columns: readonly string[]) {
    this.columns = columns;
    this.topicCount = topicCount;
    this.removed = removed;
    this.#rowsPerBlock = Math.ceil(SHARES_PER_BLOCK / topicCount);
  }

  add({ values, shares }: RunDocument): void {
    const row = this.#millionthsAt(this.#values.push(JSON.stringify(values)) - 1);
    if (shares === null) row[0] = -1;
    else for (let topic = 0; topic < row.length; topic++) row[topic] = millionthsOf(shares[topic]);
  }

  *rows(): Generator<ShareRow> {
    for (const [position, values] of this.#values.entries()) {
      const row = this.#millionthsAt(position);
      const shares = row[0] < 0 ? null : Array(row.length);
      for (let topic = 0; shares && topic < row.length; topic++) {
        shares[topic] = row[topic] / MILLION;
      }
      yield { values: JSON.parse(values), shares };
    }
  }

  /** A document's values, by column. */
  readonly columnsOf = (position: number): Record<string, string> => {
    const values: string[] = JSON.parse(this.#values[position] ?? "[]");
    return Object.fromEntries(values.map((value, place) => [this.columns[place], value]));
  };

  #millionthsAt(position: number): Int32Array {
    const rows = this.#rowsPerBlock;
    const start = position % rows * this.topicCount;
    const block = Math.floor(position / rows);
    this.#blocks[block] ??= new Int32Array(rows * this.topicCount);
    return this.#blocks[block].subarray(start, start + this.topicCount);
  }
}
