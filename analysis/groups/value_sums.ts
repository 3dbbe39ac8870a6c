import type { Breakdown, Grouping } from "./breakdown.ts";
import { GroupMeans } from "./means.ts";
import type { PartSums, ValueCounts } from "./table.ts";

/** Running sums of independent documents' topic shares, for each value of a column. */
export class ValueSums {
  readonly name: string;
  readonly #topicCount: number;
  readonly #entries = new Map<string, PartSums & { readonly value: string; documents: number }>();

  constructor(name: string, topicCount: number) {
    this.name = name;
    this.#topicCount = topicCount;
  }

  /** The number of different keys. */
  get size(): number {
    return this.#entries.size;
  }

  /** Adds a document. The first value with a key stands for all that have it. */
  add(value: string, shares: ArrayLike<number>, key: string): void {
    let entry = this.#entries.get(key);
    if (entry === undefined) {
      const zeros = (): Float64Array => new Float64Array(this.#topicCount);
      entry = { value, documents: 0, sums: zeros(), squares: zeros(), cubes: zeros() };
      this.#entries.set(key, entry);
    }
    entry.documents++;
    for (let topic = 0; topic < this.#topicCount; topic++) {
      entry.sums[topic] += shares[topic];
      entry.squares[topic] += shares[topic] * shares[topic];
      entry.cubes[topic] += shares[topic] * shares[topic] * shares[topic];
    }
  }

  finish(group: (column: ValueCounts) => Grouping): Breakdown {
    const entries = [...this.#entries.values()];
    const values = entries.map(({ value }) => value);
    const counts = entries.map(({ documents }) => documents);
    const { groups, groupOf, ...grouping } = group({ name: this.name, values, counts });
    const members = Map.groupBy(groupOf.keys(), (index) => groupOf[index]);
    const topics = [...Array(this.#topicCount).keys()];
    const joined = (name: keyof PartSums): Float64Array => {
      const table = new Float64Array(entries.length * topics.length);
      entries.forEach((entry, row) => table.set(entry[name], row * topics.length));
      return table;
    };
    const parts = groups.map((_, index) => members.get(index)!);
    const cubes = new Float64Array(topics.length);
    for (const part of parts.flat()) entries[part].cubes.forEach((sum, at) => cubes[at] += sum);
    const means = new GroupMeans(parts, counts, topics.length, false);
    means.estimate(topics, { sums: joined("sums"), squares: joined("squares"), cubes });
    return {
      ...grouping,
      groups: groups.map((group, index) => ({ ...group, ...means.results[index] })),
    };
  }
}
