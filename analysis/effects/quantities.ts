// Reading a column that may hold numbers or dates.

import type { CalendarDate, DateOrder } from "../../corpus/rows/dates.ts";
import { quote } from "../../internal/errors.ts";
import { foldLabel, MISSING, readNumbers } from "../../internal/labels.ts";
import { leftOut, readDateColumn, readDates } from "../groups/date_column.ts";
import { type Column, countWhere } from "../groups/table.ts";

/** What a column's values stand for, with null for one that is left out. */
interface Quantities {
  /** Dates are counted in months. */
  readonly numbers: readonly (number | null)[];
  readonly dates?: readonly (CalendarDate | null)[];
  /** The values that are neither these nor marks for a missing value. */
  readonly words: readonly string[];
  /** What the numbers count, if they say so, as "4 stars" does. */
  readonly unit?: string;
  readonly notes: string[];
}

/** What surveys write for no answer. Beside a scale that ends by 10, these are no ratings. */
const NO_ANSWER = /^-?9+[789]$/;
/** A number, then a caption as in "1 - poor", or a unit as in "4 stars" and "4/5". */
const RATING =
  /^(-?[\d.,]*\d) ?(?:[-–=:.(] ?\p{L}\D*|(\/ ?\d+|(?!e[-+]?\d)[\p{L}★].*?)(?:e?s|e)?)$/u;

export const DAYS_IN_MONTH = 365.25 / 12;

/** A date as a number of months. Whole months and years are evenly spaced, whatever their days. */
function monthsOf({ time, precision }: CalendarDate): number {
  const months = time / 86_400_000 / DAYS_IN_MONTH;
  return precision === "day" ? months : Math.round(months);
}

/** A folded label's number as it is written, and any unit after it. */
export function splitRating(label: string): [amount: string, unit?: string] {
  if (/^[★☆]+$/.test(label)) return [String(label.replaceAll("☆", "").length), "star"];
  const [, amount = label, unit] = RATING.exec(label) ?? [];
  return [amount, unit];
}

/** Reads numbers, with null for a mark such as 99 beside a short scale. Any other may be true. */
export function readAmounts(labels: readonly string[]): (number | null)[] {
  const numbers = readNumbers(labels);
  const isMark = (number: number | null): boolean => NO_ANSWER.test(`${number}`);
  const isScale = numbers.every((number) => isMark(number) || Math.abs(number ?? 0) <= 10);
  return numbers.map((number) => isScale && isMark(number) ? null : number);
}

/** Null unless most values are numbers or dates. With `isTime`, what is not numbers must be dates. */
export function readQuantities(
  column: Column,
  dateOrder?: DateOrder,
  isTime = false,
): Quantities | null {
  const { name, values } = column;
  const labels = values.map(foldLabel);
  const isMissing = (index: number): boolean => MISSING.test(labels[index]);
  const given = column.codes.length - countWhere(column, isMissing);
  const areDates = readDates(column).map(({ dmy, mdy }) => !!(dmy ?? mdy));
  const ratings = labels.map(splitRating);
  // Neither "2 hours" and "5 minutes" nor "4" and "5 or more" are on one scale.
  const units = new Set(ratings.filter(([amount]) => /\d/.test(amount)).map(([, unit]) => unit));
  const [unit] = units.size === 1 && !areDates.includes(true) ? units : [];
  const written = unit ? ratings.map(([amount]) => amount) : labels;
  const numbers = readAmounts(written);
  const numeric = countWhere(column, (index) => numbers[index] !== null);
  const areNumbers = numeric > given / 2;
  // Numbers such as 1001 are more often shops than years.
  const dated = countWhere(column, (at) => areDates[at] && !(areNumbers && numbers[at]! < 1500));
  if (areNumbers ? dated > 0.95 * numeric : isTime || dated > given / 2) {
    const { dates, notes } = readDateColumn(column, dateOrder, isMissing);
    return { numbers: dates.map((date) => date && monthsOf(date)), dates, words: [], notes };
  }
  if (!areNumbers) return null;
  const missing = column.codes.length - numeric;
  const example = values.find((_, index) => numbers[index] === null && labels[index]);
  const fault = NO_ANSWER.test(`${Number(example)}`) ? "not on its scale" : "not a number";
  const reason = example ? `${fault}, such as ${quote(example)}` : "blank";
  return {
    numbers,
    words: labels.filter((_, at) => numbers[at] === null && !isMissing(at)),
    unit,
    notes: missing > 0 ? [leftOut(missing, name, reason)] : [],
  };
}
