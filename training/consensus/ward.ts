// Ward's hierarchical clustering, by the nearest-neighbour chain, in time and memory that are quadratic.

/**
 * Joins points into groups, always the two whose union adds least to the squared distances
 * from the groups' centres.
 *
 * @param costs The square table of the points' squared distances, which is used up.
 * @param weights How much each point counts, which is used up too.
 * @returns Each point's group, from 0.
 */
export function wardGroups(
  costs: Float32Array,
  weights: Float64Array,
  groupCount: number,
): Int32Array {
  const size = weights.length;
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < size; b++) {
      costs[a * size + b] *= weights[a] * weights[b] / (weights[a] + weights[b]);
    }
    costs[a * size + a] = Infinity;
  }
  const open = [...weights.keys()];
  const chain: number[] = [];
  const joins: { cost: number; a: number; b: number }[] = [];
  while (open.length > 1) {
    if (chain.length === 0) chain.push(open[0]);
    const a = chain.at(-1)!;
    const row = a * size;
    const previous = chain.at(-2);
    let b = previous ?? open[Number(open[0] === a)];
    let cost = costs[row + b];
    for (const other of open) {
      if (costs[row + other] < cost) {
        b = other;
        cost = costs[row + b];
      }
    }
    if (b !== previous) {
      chain.push(b);
      continue;
    }
    chain.length -= 2;
    joins.push({ cost, a, b });
    open.splice(open.indexOf(b), 1);
    // Lance and Williams's update gives the costs of joining the union, which takes the place of `a`.
    for (const other of open) {
      if (other === a) continue;
      const weight = weights[other];
      costs[row + other] = ((weights[a] + weight) * costs[row + other] +
        (weights[b] + weight) * costs[b * size + other] - weight * cost) /
        (weights[a] + weights[b] + weight);
      costs[other * size + a] = costs[row + other];
    }
    weights[a] += weights[b];
  }

  const roots = Int32Array.from(weights.keys());
  for (const { a, b } of joins.sort((x, y) => x.cost - y.cost).slice(0, size - groupCount)) {
    const kept = roots[a];
    const joined = roots[b];
    for (let point = 0; point < size; point++) if (roots[point] === joined) roots[point] = kept;
  }
  const numbers = [...new Set(roots)];
  return roots.map((root) => numbers.indexOf(root));
}
