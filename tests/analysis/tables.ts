// @ts-nocheck: tests go without type annotations
// Made-up tables of topic shares.

import assert from "node:assert/strict";
import { OptionError } from "../../internal/errors.ts";
import { randomSource, urn } from "../../bench/planted.ts";

const TOPICS = 10;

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
  const random = randomSource(seed);
  const pick = (count) => Math.floor(random() * count);
  const rows = Array.from({ length: speakers }, (_, speaker) => {
    const anyTopic = () => pick(TOPICS);
    const favourite = breadth === Infinity ? anyTopic : urn(random, breadth, anyTopic);
    const length = isUneven ? Math.ceil(each * (random() + random()) ** 2) : each;
    return Array.from({ length }, () => {
      const shares = Array(TOPICS).fill(0.01);
      const next = urn(random, 2, favourite);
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

/** Checks that a job fails with an OptionError that names something. */
export function refuses(job, named) {
  return assert.rejects(
    job,
    (error) => error instanceof OptionError && error.message.includes(named),
  );
}

/** Reviews of shops of uneven sizes, each in one of three chains, with three topics. */
export function reviews() {
  const random = randomSource(24);
  const rows = Array.from({ length: 300 }, () => {
    const shop = Math.floor(14 * random() ** 1.5);
    const year = 2000 + Math.floor(14 * random() ** 2 + shop / 2);
    const age = Math.round(20 + 40 * random() + shop);
    const region = Math.floor(3 * random());
    const first = 0.004 * (1 + shop % 3) * (year - 2000) + 0.03 * (shop % 4) + 0.001 * age +
      0.4 * random() ** 3;
    const second = (1 - first) * random() ** 2;
    const stars = Math.round(3.4 - 3 * first + second + 0.2 * (shop % 2) + 2 * (random() - 0.6));
    return [
      ["abc"[shop % 3], `shop ${shop}`, year, age, "NSW"[region], stars],
      [first, second, 1 - first - second],
    ];
  });
  return { columns: ["chain", "shop", "year", "age", "region", "stars"], rows };
}
