/**
 * Fills in Benjamini and Hochberg's p-values, which bound the share of false discoveries.
 *
 * @param tests The tests. One with no p-value does not count.
 * @param count The number that were made, if only those with small p-values are given.
 */
export function adjustPValues(
  tests: readonly { p: number | null; adjustedP: number | null }[],
  count?: number,
): void {
  const made = tests.filter(({ p }) => p !== null).sort((a, b) => b.p! - a.p!);
  let least = 1;
  made.forEach((test, larger) => {
    least = Math.min(least, test.p! * (count ?? made.length) / (made.length - larger));
    test.adjustedP = least;
  });
}
