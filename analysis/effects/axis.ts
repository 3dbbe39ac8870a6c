// Reading the numbers or dates along which a slope is taken, and telling them from codes.

import type { CalendarDate, DateOrder } from "../../corpus/rows/dates.ts";
import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { foldLabel, readNumbers } from "../../internal/labels.ts";
import { readClusterColumn } from "../groups/cluster_columns.ts";
import { leftOut } from "../groups/date_column.ts";
import { countParts, type Partition, partitionBy } from "../groups/partition.ts";
import { periodAt } from "../groups/periods.ts";
import type { Column } from "../groups/table.ts";
import { DAYS_IN_MONTH, readQuantities } from "./quantities.ts";

/** The documents by their values, from the lowest to the highest. */
export interface Axis extends Partition {
  readonly column: string;
  readonly areDates: boolean;
  /** What one step is, and each value's distance from the lowest in such steps. */
  readonly unit: string;
  readonly steps: readonly number[];
  readonly range: readonly [string, string];
  readonly notes: readonly string[];
}

/** Two or three values are few enough to compare one by one. */
export const MIN_SLOPE_VALUES = 4;

const CODE_NAME = new RegExp(
  "(?:(?<!\\p{L})(?:u?id|code|no|nr|number|zip|zipcode|postcode|plz|fips|sku|shop|store|branch|site|" +
    "office|hotel|product|item|region|state|county|ward|district|department|dept|team|room|route|" +
    "group|arm|condition|treatment|type|category|reason|class|cluster|topic|label|party|race|" +
    "ethnicity|weekday|of.week|religion|filiale|magasin|tienda)|番号|コード|店舗?|编号)\\P{L}*$",
  "u",
);
/** Names that say what they count, as "posts per day" does not. */
const UNIT_NAME =
  /^(?:\p{L}+[ _](?=star))?(star|hour|day|week|month|year)s?(?:[ _](?:no|number|rating))?$/u;
const AMOUNT_NAME = /(?<!\p{L})(?:rating|score|age|price|count|length|height|weight|size|income)/u;
/** Beyond so many, numbers could not be compared as groups. */
const MAX_CODES = 300;

function wordsOf(name: string): string {
  return foldLabel(name.replace(/(?<=\p{Ll})\p{Lu}/gu, " $&"));
}

/** Why an axis's values are better taken as groups, as a note for the user, or else null. */
export function whyGroups(column: Column, axis: Axis): string | null {
  const name = wordsOf(column.name);
  const given = column.values.map(foldLabel).filter((label) => /\d/.test(label));
  const whole = given.map((label) => label.replace(/\.0$/, ""));
  const areWhole = whole.every((label) => /^-?\d+$/.test(label));
  // Such as 007, or 101, 102 and 215. Doses and prices are rounder.
  const lookLikeCodes = !axis.areDates && !AMOUNT_NAME.test(name) &&
    whole.every(({ length }) => length > 2 && length === whole[0].length) &&
    whole.some((label) => label[0] === "0" || axis.size <= MAX_CODES && !/[05]$/.test(label));
  const areCodes = areWhole && !UNIT_NAME.test(name) &&
    (lookLikeCodes || CODE_NAME.test(name) || readClusterColumn(column)?.isNamed);
  // Leaving out "5 or more" would cut the end off a short scale.
  const hasOpenEnd = !axis.areDates && axis.size < 12 && readNumbers(given).includes(null);
  if (!areCodes && !hasOpenEnd && axis.size >= MIN_SLOPE_VALUES) return null;
  const cause = areCodes ? "look like codes" : hasOpenEnd ? "are not all numbers" : "are few";
  return `The values of ${quote(column.name)} ${cause}, so each is a group. ` +
    `For one slope along them, give ${optionName("slope", true)}.`;
}

/** The axis of the documents that are used, or null if the column has neither numbers nor dates. */
export function readAxis(
  column: Column,
  isUsed: (document: number) => boolean,
  { isTime, dateOrder }: { isTime: boolean; dateOrder?: DateOrder },
): Axis | null {
  const read = readQuantities(column, dateOrder, isTime);
  if (!read) return null;
  const { name, values } = column;
  const { numbers, dates, notes } = read;
  const used = column.codes.map((code, document) => isUsed(document) ? code : -1);
  const present = new Set(used);
  const keys = numbers.map((number, code) => present.has(code) ? number : null);
  const all = partitionBy(used, keys, (a, b) => a - b);
  const { counts, members } = countParts(all);
  const written = (level: number): string => {
    const code = used[members[level]];
    const date = dates?.[code];
    return date ? periodAt(date.precision, date.time).label : values[code].trim();
  };
  const [start, end] = withoutFarValues(all.levels, counts);
  const isKept = (level: number): boolean => level >= start && level < end;
  if (end - start < all.size) {
    const far = quoteSome([...counts.keys()].filter((level) => !isKept(level)).map(written), 5);
    const count = counts.reduce((sum, count, level) => isKept(level) ? sum : sum + count, 0);
    notes.push(leftOut(count, name, `far from all the others, and would decide the slope: ${far}`));
  }
  const levels = all.levels.slice(start, end);
  const span = levels.at(-1)! - levels[0];
  const [unit, step] = dates ? dateUnit(span, dates) : numberUnit(levels, wordsOf(name));
  return {
    column: name,
    size: levels.length,
    codes: all.codes.map((level) => isKept(level) ? level - start : -1),
    areDates: !!dates,
    unit,
    steps: levels.map((level) => (level - levels[0]) / step),
    range: all.size > 0 ? [written(start), written(end - 1)] : ["", ""],
    notes,
  };
}

/** The name and the months of the longest step that fits a few times into a span. */
function dateUnit(span: number, dates: readonly (CalendarDate | null)[]): [string, number] {
  const have = (precision: string): boolean => dates.some((date) => date?.precision === precision);
  if (span > 150 * 12) return ["decade", 120];
  if (span > 35 || have("year")) return ["year", 12];
  return span > 2.9 || have("month") ? ["month", 1] : ["day", 1 / DAYS_IN_MONTH];
}

/** The name and the size of the largest power of ten that fits twice into some sorted numbers' span. */
function numberUnit(numbers: readonly number[], name: string): [string, number] {
  const power = Math.floor(Math.log10((numbers.at(-1)! - numbers[0]) / 2));
  const step = Number(`1e${numbers.every(Number.isInteger) ? Math.max(power, 0) : power}`);
  const amount = step.toLocaleString("en", { maximumSignificantDigits: 1 });
  const noun = UNIT_NAME.exec(name)?.[1];
  return [!noun ? amount : step === 1 ? noun : `${amount} ${noun}s`, step];
}

/**
 * Where some sorted values start and end without marks such as 999 or the year 1900. Those are at
 * most three values, in a fifth of the documents unless they are nines, beyond a gap that is as wide
 * as all the others' range and four times their usual gap.
 */
function withoutFarValues(values: readonly number[], counts: Int32Array): [number, number] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  let kept: [number, number] = [0, values.length];
  for (let start = 0; start <= 3; start++) {
    for (let end = values.length; end >= Math.max(values.length - 3 + start, start + 2); end--) {
      const range = values[end - 1] - values[start];
      const gap = Math.min(
        values[start] - (values[start - 1] ?? -Infinity),
        (values[end] ?? Infinity) - values[end - 1],
      );
      const far = [0, 1, 2].flatMap((at) => [start - 1 - at, end + at]).filter((at) =>
        at in values
      );
      const share = far.reduce((sum, level) => sum + counts[level], 0) / total;
      const areNines = far.every((level) => /^-?9+$/.test(`${values[level]}`));
      const isApart = gap >= range * Math.max(1, 4 / (end - start - 1));
      if (isApart && share < (areNines ? 0.5 : 0.2) && end - start < kept[1] - kept[0]) {
        kept = [start, end];
      }
    }
  }
  return kept;
}
