// Reading the numbers or dates along which a slope is taken, and telling them from codes.

import type { CalendarDate, DateOrder } from "../../corpus/rows/dates.ts";
import { OptionError, quote } from "../../internal/errors.ts";
import { foldLabel, wordsOfName } from "../../internal/labels.ts";
import { readClusterColumn } from "../groups/cluster_columns.ts";
import { MAX_SCALE_POINTS } from "../groups/cluster_evidence.ts";
import { type Partition, partitionByNumber } from "../groups/partition.ts";
import { periodAt } from "../groups/periods.ts";
import type { Column } from "../groups/table.ts";
import { DAYS_IN_MONTH, readQuantities } from "./quantities.ts";

/** The documents by their values, from the lowest to the highest. */
export interface Axis extends Partition {
  readonly column: string;
  readonly areDates: boolean;
  /** Whether a value such as "5 or more" is left out. */
  readonly hasOpenEnd: boolean;
  /** Whether half the span lies between two neighbouring values. */
  readonly hasJump: boolean;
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

/** Why an axis's values are better taken as groups, as a note for the user, or else null. */
export function whyGroups(column: Column, axis: Axis): string | null {
  const name = wordsOfName(column.name);
  const whole = column.values.filter((value) => /\d/.test(value))
    .map((value) => foldLabel(value).replace(/\.0+$/, ""));
  const areWhole = whole.every((label) => /^-?\d+$/.test(label));
  // Such as 007, or 101, 102 and 215. Doses and prices are rounder.
  const lookLikeCodes = !axis.areDates && !AMOUNT_NAME.test(name) &&
    whole.every(({ length }) => length > 2 && length === whole[0].length) &&
    whole.some((label) => label[0] === "0" || axis.size <= MAX_CODES && !/[05]$/.test(label));
  const areCodes = areWhole && !UNIT_NAME.test(name) &&
    (lookLikeCodes || CODE_NAME.test(name) || readClusterColumn(column)?.isNamed);
  // Leaving out "5 or more" would cut the end off a short scale.
  const hasOpenEnd = axis.hasOpenEnd && axis.size <= MAX_SCALE_POINTS;
  if (!areCodes && !hasOpenEnd && axis.size >= MIN_SLOPE_VALUES) return null;
  const cause = areCodes ? "look like codes" : hasOpenEnd ? "are not all numbers" : "are few";
  return `The values of ${quote(column.name)} ${cause}, so each is a group.`;
}

/** The axis along which a column gives a slope by default, or null if it gives groups or an error. */
export function slopeAxis(column: Column): Axis | null {
  try {
    const axis = readAxis(column, undefined, false);
    return axis && !whyGroups(column, axis) ? axis : null;
  } catch (error) {
    if (error instanceof OptionError) return null;
    throw error;
  }
}

/** The axis of the documents that are used, or null if the column has neither numbers nor dates. */
export function readAxis(
  column: Column,
  dateOrder: DateOrder | undefined,
  isTime: boolean,
): Axis | null {
  const read = readQuantities(column, dateOrder, isTime);
  if (!read) return null;
  const { name, values } = column;
  const { numbers, dates, words, notes } = read;
  const { size, codes, levels } = partitionByNumber(column.codes, numbers);
  const written = (level: number): string => {
    const code = numbers.indexOf(levels[level]);
    const date = dates?.[code];
    return date ? periodAt(date.precision, date.time).label : values[code].trim();
  };
  const span = levels.at(-1)! - levels[0];
  // A year 1900 or an age of 999 may be a mark for no answer, but one vast income is true.
  const jump = levels.findIndex((level, at) => level - levels[at - 1] >= span / 2);
  const hasJump = jump > 0 && size >= MIN_SLOPE_VALUES;
  if (hasJump) {
    notes.push(
      `${quote(name)} jumps from ${written(jump - 1)} to ${written(jump)}, so a slope mostly ` +
        `compares the two sides.`,
    );
  }
  const noun = (UNIT_NAME.exec(read.unit ?? "") ?? UNIT_NAME.exec(wordsOfName(name)))?.[1];
  const [unit, step] = dates ? dateUnit(span, dates) : numberUnit(levels, noun);
  return {
    column: name,
    size,
    codes,
    areDates: !!dates,
    hasOpenEnd: words.some((word) => /\d/.test(word) && Number.isNaN(Number(word))),
    hasJump,
    unit,
    steps: levels.map((level) => (level - levels[0]) / step),
    range: size > 0 ? [written(0), written(size - 1)] : ["", ""],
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
function numberUnit(numbers: readonly number[], noun?: string): [string, number] {
  const power = Math.floor(Math.log10((numbers.at(-1)! - numbers[0]) / 2));
  const step = Number(`1e${numbers.every(Number.isInteger) ? Math.max(power, 0) : power}`);
  const amount = step.toLocaleString("en", { maximumSignificantDigits: 1 });
  return [!noun ? amount : step === 1 ? noun : `${amount} ${noun}s`, step];
}
