// Studies of slopes, trends and outcomes that are drawn from a corpus's real topic shares.

import { isSignificant } from "../../internal/differences.ts";
import { estimateEffects } from "../../mod.ts";
import { randomSource } from "../planted.ts";
import { picker, type Rates, richest, sumsOf, type Unit } from "./designs.ts";

/** How a study is drawn. */
export interface LineDesign {
  readonly form: "slope" | "trends" | "outcome";
  /** The number of units: for trends, in each group. The first group is the baseline. */
  readonly sizes: readonly number[];
  /** Whether one topic really rises (for trends, in the second group), or bears on the outcome. */
  readonly isReal?: boolean;
  /** How the years or the outcome are spread. By default evenly. Only an outcome is yes or no. */
  readonly spread?: "skewed" | "yes or no";
  /** Whether the year or the outcome varies within a cluster, about the cluster's own level. */
  readonly isWithin?: boolean;
  /** Whether the first topic bears on the outcome in each cluster, as often up as down. */
  readonly hasOwnBearings?: boolean;
  /** Whether a number that goes with the year, or with the first topic, is held equal. */
  readonly isAdjusted?: boolean;
  /** The `cluster` option. By default Polya has to find the clusters, which are numbered. */
  readonly cluster?: string;
}

/** The years run from 2000 to so many later. */
const YEARS = 20;
/** The part of the last year's units that a real slope draws from the tenth with most of a topic. */
const PLANTED = 0.6;
/** How much of an outcome's range, or of its chance of yes, a real topic's whole share is worth. */
const BEARING = 0.8;

/** Draws studies from some units, and counts how often Polya is right. */
export async function measureLines(
  units: readonly Unit[],
  design: LineDesign,
  studies: number,
): Promise<Omit<Rates, "means">> {
  const { form, sizes, isReal, spread, isWithin, hasOwnBearings, isAdjusted, cluster } = design;
  const random = randomSource(sizes.reduce((seed, size) => 31 * seed + size, units.length));
  const topicCount = units[0][0].length;
  const overall = sumsOf(units);
  const targets = Array.from({ length: isReal ? topicCount : 1 }, (_, topic) => {
    const rich = richest(units, topic);
    const [richShare, share] = [sumsOf(rich), overall].map((sums) =>
      sums[topic] / sums.reduce((total, sum) => total + sum)
    );
    return { topic, rich, rise: PLANTED * (richShare - share) / YEARS };
  });
  const sizeOf = (some: readonly Unit[]): number => some.flat().length / some.length;
  const usualSize = sizeOf(units);
  const skew = (level: number): number => spread === "skewed" ? level ** 5 : level;

  let stars = 0;
  const held: boolean[] = [];
  for (let study = 0; study < studies; study++) {
    const pick = picker(random);
    const { topic, rich, rise } = targets[study % targets.length];
    const richSize = sizeOf(rich);
    const groups = sizes.flatMap((size, group) => Array<number>(size).fill(group));
    const rows = groups.flatMap((group, author) => {
      const own = random();
      const isRising = isReal && form !== "outcome" && group === sizes.length - 1;
      const wanted = isRising ? PLANTED * Math.round(YEARS * skew(own)) / YEARS : 0;
      // Rich clusters differ in size, and it is their part of the documents that must be linear.
      const chance = wanted / richSize / (wanted / richSize + (1 - wanted) / usualSize);
      const ownBearing = hasOwnBearings ? 4 * BEARING * (2 * random() - 1) : 0;
      return pick(random() < chance ? rich : units).map((shares) => {
        const level = isWithin && random() < 0.5 ? random() : own;
        const other = random() + (form === "outcome" ? shares[0] : level);
        let value = 2000 + Math.round(YEARS * skew(level));
        if (form === "outcome") {
          const bearing = (isReal ? BEARING : ownBearing) * shares[topic];
          value = spread === "yes or no" ? Number(level < 0.2 + bearing) : skew(level) + bearing;
        }
        return { values: [`${group}`, `${author}`, `${value}`, other.toFixed(2)], shares };
      });
    });
    // A small study may draw nothing but "no", which is refused.
    if (rows.every(({ values }) => values[2] === rows[0].values[2])) continue;
    const column = form === "outcome" ? "score" : "year";
    const columns = ["group", "author", column, "number"];
    const question = {
      slope: { time: column },
      trends: { by: "group", time: column, baseline: "0" },
      outcome: { outcome: column },
    }[form];
    const { effects } = await estimateEffects({ columns, topicCount, rows: () => rows }, {
      ...question,
      adjust: isAdjusted ? "number" : undefined,
      cluster,
    });
    const counted = effects.filter((effect) => !isReal || effect.topic === topic);
    const truth = !isReal ? 0 : form === "outcome" ? BEARING / 10 : rise;
    stars += Number(counted.some(isSignificant));
    for (const { low, high } of counted) {
      if (low !== null) held.push(low <= truth && truth <= high!);
    }
  }
  return { stars: stars / studies, effects: held.filter(Boolean).length / held.length };
}
