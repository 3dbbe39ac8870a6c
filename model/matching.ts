import { munkres } from "npm:munkres@2.0.4";

/** The Hungarian method's time grows with the cube of the pairs, so it is given no more than this. */
const MAX_EXACT_PAIRS = 1000;

/**
 * Pairs a table's rows with its columns one to one, for the largest sum. The longer side has some
 * left over. Beyond 1,000 pairs, the rows with the largest entries first take their best columns.
 *
 * @returns The pairs, in the order of the rows.
 */
export function matchRows(table: readonly ArrayLike<number>[]): [row: number, column: number][] {
  const columns = [...Array(table[0]?.length ?? 0).keys()];
  const bestOf = (row: number): number =>
    columns.reduce(
      (best, column) => table[row][column] > table[row][best] ? column : best,
      columns[0],
    );
  const peaks = table.map((entries, row) => entries[bestOf(row)]);
  const rows = [...table.keys()].sort((a, b) => peaks[b] - peaks[a]);
  const pairs: [number, number][] = [];
  while (Math.min(rows.length, columns.length) > MAX_EXACT_PAIRS) {
    const row = rows.shift()!;
    pairs.push([row, columns.splice(columns.indexOf(bestOf(row)), 1)[0]]);
  }
  const costs = rows.map((row) => columns.map((column) => -table[row][column]));
  for (const [row, column] of munkres(costs)) pairs.push([rows[row], columns[column]]);
  return pairs.sort(([first], [second]) => first - second);
}
