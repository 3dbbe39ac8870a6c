// @ts-nocheck: tests go without type annotations
// Made-up speeches whose true topic shares are known, and how often the intervals hold them.
// Run this file to repeat the simulation in docs/effects.md.

import { randomSource, urn } from "../../bench/planted.ts";
import { breakdowns, estimateEffects } from "../../mod.ts";

export const TOPICS = 10;

/** A table over rows of `[values, shares]`. */
export function tableOf(columns, rows, more = {}) {
  const topicCount = rows.find(([, shares]) => shares)[1].length;
  return {
    columns,
    topicCount,
    rows: () => rows.map(([values, shares]) => ({ values: values.map(String), shares })),
    ...more,
  };
}

/**
 * Speeches by speakers who are dealt to two parties in turn, so that every topic's true share is a
 * tenth in each party and each year. A speech has a few topics. The lower `breadth` is, the more its
 * speaker keeps to favourites.
 */
export function speeches({ speakers, each, breadth = Infinity, isUneven = false, seed = 0 }) {
  const random = randomSource(seed), pick = (count) => Math.floor(random() * count);
  const rows = Array.from({ length: speakers }, (_, speaker) => {
    const anyTopic = () => pick(TOPICS);
    const favourite = breadth === Infinity ? anyTopic : urn(random, breadth, anyTopic);
    const length = isUneven ? Math.ceil(each * (random() + random()) ** 2) : each;
    return Array.from({ length }, () => {
      const shares = Array(TOPICS).fill(0.01), next = urn(random, 2, favourite);
      for (let token = 0; token < 30; token++) shares[next()] += 0.03;
      return [
        [["Left", "Right"][speaker % 2], `s${speaker}`, 2000 + pick(2), ["f", "m"][pick(2)]],
        shares,
      ];
    });
  });
  return rows.flat();
}

export const COLUMNS = ["party", "speaker", "year", "sex"];

/** The shares of intervals that hold the truth, and of topics whose parties' intervals lie apart. */
export async function simulate(design, repeats, options = {}) {
  const seen = { groups: [], periods: [], effects: [], apart: [], discoveries: [] };
  const holds = ({ low, high }) =>
    low.map((end, topic) => end <= 1 / TOPICS && 1 / TOPICS <= high[topic]);
  for (let seed = 0; seed < repeats; seed++) {
    const table = tableOf(COLUMNS, speeches({ ...design, seed }));
    const [parties, years] = await breakdowns(table, { by: "party", time: "year", ...options });
    const { effects } = await estimateEffects(table, { by: "party", ...options });
    const [left, right] = parties.groups;
    seen.groups.push(...parties.groups.flatMap(holds));
    seen.periods.push(...years.groups.flatMap(holds));
    seen.effects.push(...effects.map(({ low, high }) => low <= 0 && 0 <= high));
    seen.apart.push(
      ...left.low.map((low, topic) =>
        low > right.high[topic] || right.low[topic] > left.high[topic]
      ),
    );
    seen.discoveries.push(effects.some(({ adjustedP }) => adjustedP < 0.05));
  }
  return Object.fromEntries(
    Object.entries(seen).map(([name, all]) => [name, all.filter(Boolean).length / all.length]),
  );
}

if (import.meta.main) {
  const designs = [
    [{ speakers: 60, each: 1 }],
    [{ speakers: 400, each: 1 }],
    [{ speakers: 40, each: 10 }],
    [{ speakers: 6, each: 40, breadth: 30 }],
    [{ speakers: 12, each: 20, breadth: 30 }],
    [{ speakers: 40, each: 10, breadth: 10 }],
    [{ speakers: 40, each: 10, breadth: 10, isUneven: true }],
    [{ speakers: 40, each: 10, breadth: 10 }, { cluster: "none" }],
  ];
  for (const [design, options] of designs) {
    const rates = Object.entries(await simulate(design, 500, options));
    const shown = rates.map(([name, rate]) => `${name} ${(100 * rate).toFixed(1)}%`);
    console.log(JSON.stringify({ ...design, ...options }), shown.join(", "));
  }
}
