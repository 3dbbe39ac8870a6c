// Measures of how far two labellings of the same documents agree.

type Labels = readonly (string | number)[];

/** The sizes of the groups that some labellings make together. */
function groupSizes(...labellings: Labels[]): number[] {
  const groups = Map.groupBy(
    labellings[0].keys(),
    (index) => JSON.stringify(labellings.map((labels) => labels[index])),
  );
  return [...groups.values()].map(({ length }) => length);
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function entropy(...labellings: Labels[]): number {
  const { length } = labellings[0];
  return -sum(groupSizes(...labellings).map((size) => size / length * Math.log(size / length)));
}

/** Mutual information over the mean of the two entropies, from 0 to 1. */
export function nmi(first: Labels, second: Labels): number {
  return 2 - 2 * entropy(first, second) / (entropy(first) + entropy(second));
}

/** The share of documents that are in their topic's commonest category. */
export function purity(topics: Labels, categories: Labels): number {
  const byTopic = [...Map.groupBy(categories, (_, index) => topics[index]).values()];
  return sum(byTopic.map((members) => Math.max(...groupSizes(members)))) / topics.length;
}

/** The adjusted Rand index: 1 for the same groups, and about 0 for chance. */
export function adjustedRand(first: Labels, second: Labels): number {
  const pairsIn = (...labellings: Labels[]): number =>
    sum(groupSizes(...labellings).map((size) => size * (size - 1) / 2));
  const inFirst = pairsIn(first);
  const inSecond = pairsIn(second);
  const byChance = inFirst * inSecond / (first.length * (first.length - 1) / 2);
  return (pairsIn(first, second) - byChance) / ((inFirst + inSecond) / 2 - byChance);
}
