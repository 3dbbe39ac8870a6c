// Studies that are drawn from a corpus's real topic shares, so that the truth about them is known.

import { breakdowns, estimateEffects } from "../../mod.ts";
import { randomSource } from "../planted.ts";

/** The topic shares of some documents that belong together, or of one independent document. */
export type Unit = readonly ArrayLike<number>[];

/** How a study is drawn. */
export interface Design {
  /** Each group's number of units. The first group is the baseline. */
  readonly sizes: readonly number[];
  /**
   * The part of the second group's units that is drawn from the tenth with most of one topic, which
   * makes a real difference. By default none is, and the groups are a placebo.
   */
  readonly planted?: number;
  /** Whether a number that leans to the second group, and means nothing, is held equal. */
  readonly isAdjusted?: boolean;
  /** The `cluster` option. By default Polya has to find the clusters, which are numbered. */
  readonly cluster?: string;
}

/** How often things happened, from 0 to 1. */
export interface Rates {
  /** A study has any star or, with a planted difference, one on that topic. */
  readonly stars: number;
  /** The interval of a difference holds the truth. */
  readonly effects: number;
  /** The interval of the second group's mean holds the truth. A period's is made the same way. */
  readonly means: number;
}

/** Draws studies from some units, and counts how often Polya is right. */
export async function measure(
  units: readonly Unit[],
  { sizes, planted = 0, isAdjusted, cluster }: Design,
  studies: number,
): Promise<Rates> {
  const random = randomSource(sizes.reduce((seed, size) => 31 * seed + size, units.length));
  const topics = Array.from(units[0][0], (_, topic) => topic);
  const overall = sumsOf(units);
  const targets = (planted > 0 ? topics : [0]).map((topic) => {
    const rich = richest(units, topic);
    const sums = sumsOf(rich).map((sum, at) => planted * sum + (1 - planted) * overall[at]);
    return { topic, rich, truth: normalise(sums) };
  });
  const baseline = normalise(overall);

  const seen: Record<keyof Rates, boolean[]> = { stars: [], effects: [], means: [] };
  for (let study = 0; study < studies; study++) {
    const pick = picker(random);
    const { topic, rich, truth } = targets[study % targets.length];
    const rows = sizes.flatMap((size, group) => Array<number>(size).fill(group))
      .flatMap((group, author) =>
        pick(group === 1 && random() < planted ? rich : units).map((shares) => ({
          values: [`${group}`, `${author}`, (random() + (group === 1 ? 0.3 : 0)).toFixed(2)],
          shares,
        }))
      );
    const columns = ["group", "author", "number"];
    const table = { columns, topicCount: topics.length, rows: () => rows };
    const options = { by: "group", cluster };
    const adjust = isAdjusted ? "number" : undefined;
    const { effects } = await estimateEffects(table, { ...options, baseline: "0", adjust });
    const [{ groups: [, { low, high }] }] = await breakdowns(table, options);
    const counted = effects.filter((effect) =>
      planted === 0 || effect.group === "1" && effect.topic === topic
    );
    seen.stars.push(counted.some(({ adjustedP }) => adjustedP !== null && adjustedP < 0.05));
    for (const effect of counted) {
      const difference = truth[effect.topic] - baseline[effect.topic];
      if (effect.low === null) continue;
      seen.effects.push(effect.low <= difference + 1e-12 && difference - 1e-12 <= effect.high!);
    }
    for (const at of planted > 0 ? [topic] : topics) {
      if (low) seen.means.push(low[at] <= truth[at] && truth[at] <= high![at]);
    }
  }
  const rateOf = (all: boolean[]): number => all.filter(Boolean).length / all.length;
  return { stars: rateOf(seen.stars), effects: rateOf(seen.effects), means: rateOf(seen.means) };
}

function normalise(sums: readonly number[]): number[] {
  const total = sums.reduce((sum, value) => sum + value);
  return sums.map((sum) => sum / total);
}

/** Draws the units of one study. A cluster that came twice would agree with itself, as no two do. */
export function picker(random: () => number): (from: readonly Unit[]) => Unit {
  const drawn = new Set<Unit>();
  return (from) => {
    const draw = (): Unit => from[Math.floor(random() * from.length)];
    let unit = draw();
    for (let tries = 0; tries < 20 && unit.length > 1 && drawn.has(unit); tries++) unit = draw();
    drawn.add(unit);
    return unit;
  };
}

/** Each topic's sum of shares in the average unit. */
export function sumsOf(units: readonly Unit[]): number[] {
  const documents = units.flat();
  return Array.from(
    documents[0],
    (_, topic) => documents.reduce((sum, shares) => sum + shares[topic], 0) / units.length,
  );
}

/** The tenth of the units that has most of a topic. */
export function richest(units: readonly Unit[], topic: number): Unit[] {
  const meanOf = (unit: Unit): number =>
    unit.reduce((sum, shares) => sum + shares[topic], 0) / unit.length;
  return units.toSorted((a, b) => meanOf(b) - meanOf(a)).slice(0, Math.ceil(units.length / 10));
}
