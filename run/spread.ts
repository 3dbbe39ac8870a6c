// Chooses rows that stand for all others: k-means groups them by the square roots of their shares,
// and each group gives the row whose words are nearest its centre. Words tell which row
// is typical better than a few shares do.

import { indexOfLargest } from "../internal/largest.ts";
import { sum } from "../internal/mean.ts";

const STEPS = 8;
/** More groups are found in separate parts of the rows, so that time grows in proportion. */
const MAX_CENTRES = 100;
/** The start of a text is enough to judge it. */
const MAX_LENGTH = 2000;
/** Two characters of a script without spaces count as a word. */
const WORD = /[\u0e00-\u0eff\u3040-\u9fff]{1,2}|\p{L}+/gu;

interface Point {
  readonly index: number;
  readonly roots: Float64Array;
  readonly words: readonly string[];
}

/** The indices of `count` different rows, or of all if there are no more. */
export function spread(
  rows: readonly { shares: readonly number[] | null; text?: string }[],
  count: number,
  random: () => number,
): number[] {
  if (rows.length <= count) return [...rows.keys()];
  const points = rows.map(({ shares, text }, index) => ({
    index,
    roots: Float64Array.from(shares!, Math.sqrt),
    words: [...new Set(text!.slice(0, MAX_LENGTH).toLowerCase().match(WORD))],
  }));
  const frequencies = sumByWord(points, () => 1);
  const idf = (word: string): number => Math.log(points.length / frequencies.get(word)!);
  const norms = points.map(({ words }) => Math.hypot(...words.map(idf)) || 1);
  const weight = (word: string, { index }: Point): number => idf(word) / norms[index];
  return groupsOf(points, count, random).map((group) => {
    const centre = sumByWord(group, weight);
    const likeness = group.map(
      (point) =>
        point.words.reduce((sum, word) => sum + centre.get(word)! * weight(word, point), 0),
    );
    return group[indexOfLargest(likeness)].index;
  });
}

function sumByWord(
  points: readonly Point[],
  valueOf: (word: string, point: Point) => number,
): Map<string, number> {
  const sums = new Map<string, number>();
  for (const point of points) {
    for (const word of point.words) sums.set(word, (sums.get(word) ?? 0) + valueOf(word, point));
  }
  return sums;
}

/** Exactly `count` groups, of which none is empty. */
function groupsOf(points: readonly Point[], count: number, random: () => number): Point[][] {
  if (count > MAX_CENTRES) {
    const sorted = points.toSorted((a, b) => indexOfLargest(a.roots) - indexOfLargest(b.roots));
    const half = count >> 1;
    const cut = Math.round(points.length * half / count);
    return [
      ...groupsOf(sorted.slice(0, cut), half, random),
      ...groupsOf(sorted.slice(cut), count - half, random),
    ];
  }
  let centres = seedCentres(points, count, random);
  let groups: Point[][] = [];
  for (let step = 0; step <= STEPS; step++) {
    groups = [...Map.groupBy(points, ({ roots }) => nearest(centres, roots)).values()];
    centres = groups.map((group) =>
      group[0].roots.map((_, topic) =>
        group.reduce((sum, { roots }) => sum + roots[topic], 0) / group.length
      )
    );
  }
  while (groups.length < count) {
    const [largest] = groups.sort((a, b) => b.length - a.length);
    groups.push(largest.splice(largest.length >> 1));
  }
  return groups;
}

/**
 * One centre for each topic is drawn by its squared distance from the earlier ones, as in k-means++,
 * so that small themes get a row. The rest are drawn evenly, so that large themes get more.
 */
function seedCentres(
  points: readonly Point[],
  count: number,
  random: () => number,
): Float64Array[] {
  const weights = new Float64Array(points.length).fill(Number.MAX_SAFE_INTEGER);
  return Array.from({ length: count }, (_, centre) => {
    if (centre >= points[0].roots.length) return points[Math.floor(random() * points.length)].roots;
    let rest = random() * sum(weights);
    let drawn = 0;
    while (drawn < points.length - 1 && rest >= weights[drawn]) rest -= weights[drawn++];
    points.forEach(({ roots }, index) => {
      weights[index] = Math.min(weights[index], squaredDistance(roots, points[drawn].roots));
    });
    return points[drawn].roots;
  });
}

function nearest(centres: readonly Float64Array[], roots: Float64Array): number {
  return indexOfLargest(centres.map((centre) => -squaredDistance(centre, roots)));
}

function squaredDistance(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] - b[index]) ** 2;
  return sum;
}
