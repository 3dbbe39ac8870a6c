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
