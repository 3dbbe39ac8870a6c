// Chooses points that cover all others: those nearest the centres of k-means.

import { indexOfLargest } from "../training/consensus/document_clusters.ts";

const STEPS = 8;
/** More centres are found in separate parts of the points, so that time grows in proportion. */
const MAX_CENTRES = 100;

function squaredDistance(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] - b[index]) ** 2;
  return sum;
}

/** The indices of `count` different points, or of all if there are no more. */
export function spread(
  points: readonly Float64Array[],
  count: number,
  random: () => number,
): number[] {
  if (points.length <= count) return [...points.keys()];
  if (count <= MAX_CENTRES) return nearestToCentres(points, count, random);
  const leaders = points.map(indexOfLargest);
  const sorted = [...points.keys()].sort((a, b) => leaders[a] - leaders[b]);
  const half = count >> 1;
  const cut = Math.round(points.length * half / count);
  return [sorted.slice(0, cut), sorted.slice(cut)].flatMap((part, side) => {
    const chosen = spread(part.map((index) => points[index]), side ? count - half : half, random);
    return chosen.map((index) => part[index]);
  });
}

function nearestToCentres(
  points: readonly Float64Array[],
  count: number,
  random: () => number,
): number[] {
  const centres = seedCentres(points, count, random);
  for (let step = 0; step < STEPS; step++) {
    for (const [cluster, members] of Map.groupBy(points, (point) => nearest(centres, point))) {
      centres[cluster] = members[0].map((_, topic) =>
        members.reduce((sum, point) => sum + point[topic], 0) / members.length
      );
    }
  }
  const taken = new Set<number>();
  for (const centre of centres) taken.add(nearest(points, centre, taken));
  return [...taken];
}

/** k-means++: each next centre is a point, drawn by its squared distance from the earlier ones. */
function seedCentres(
  points: readonly Float64Array[],
  count: number,
  random: () => number,
): Float64Array[] {
  const distances = new Float64Array(points.length).fill(Number.MAX_SAFE_INTEGER);
  return Array.from({ length: count }, () => {
    let rest = random() * distances.reduce((sum, distance) => sum + distance);
    let drawn = 0;
    while (drawn < points.length - 1 && rest >= distances[drawn]) rest -= distances[drawn++];
    points.forEach((point, index) => {
      distances[index] = Math.min(distances[index], squaredDistance(point, points[drawn]));
    });
    return points[drawn];
  });
}

function nearest(
  points: readonly Float64Array[],
  target: Float64Array,
  taken?: Set<number>,
): number {
  let best = 0;
  let least = Infinity;
  for (let index = 0; index < points.length; index++) {
    const distance = squaredDistance(points[index], target);
    if (distance >= least || taken?.has(index)) continue;
    best = index;
    least = distance;
  }
  return best;
}
