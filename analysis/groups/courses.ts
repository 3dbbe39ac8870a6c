// A group's course is its shares in each period. Its documents in one period are a cell.

import { quote } from "../../internal/errors.ts";
import { formatCount } from "../../internal/format.ts";
import type { Grouping } from "./breakdown.ts";
import { countParts, cross, partitionBy } from "./partition.ts";

/** The most rows in a table of courses, which is then about 100 MB. */
const MAX_ROWS = 2_000_000;
/** So many groups are kept whatever their courses' length, as there must be some to compare. */
const MIN_COURSES = 4;

/** Gathers documents into cells, by group and then by period. */
export function groupCourses(by: Grouping, time: Grouping, topicCount: number): Grouping {
  const crossed = cross(by.parts, time.parts);
  const { counts, members } = countParts(crossed);
  const cells = Array.from(members, (document, cell) => ({
    group: by.groups[by.parts.codes[document]].label,
    period: time.groups[time.parts.codes[document]],
    documents: counts[cell],
    rank: by.parts.codes[document] * time.parts.size + time.parts.codes[document],
  }));
  const courses = largestCourses(cells, MAX_ROWS / topicCount);
  const kept = new Set(courses.flat());
  const { levels, ...parts } = partitionBy(
    crossed.codes,
    cells.map((cell) => kept.has(cell) ? cell : null),
    (a, b) => a.rank - b.rank,
  );
  const note = `The courses over time are those of the ${formatCount(courses.length)} largest ` +
    `groups of ${quote(by.column)}: longer periods would leave room for more.`;
  return {
    ...time,
    parts,
    groups: levels.map(({ group, period }) => ({ group, ...period })),
    notes: kept.size < cells.length ? [note] : [],
  };
}

/** The cells of each of the groups with the most documents, as far as there is room for cells. */
export function largestCourses<Cell extends { group?: string; documents: number }>(
  cells: readonly Cell[],
  room: number,
): Cell[][] {
  const sizeOf = (course: Cell[]) => course.reduce((sum, { documents }) => sum + documents, 0);
  const courses = [...Map.groupBy(cells, ({ group }) => group).values()];
  return courses.sort((a, b) => sizeOf(b) - sizeOf(a)).filter(({ length }, place) => {
    room -= length;
    return room >= 0 || place < MIN_COURSES;
  });
}
