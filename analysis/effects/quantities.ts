// Reading a column that may hold numbers or dates.

import { type CalendarDate, type DateOrder, readDate } from "../../corpus/rows/dates.ts";
import { quote } from "../../internal/errors.ts";
import { foldLabel, MISSING, readNumbers } from "../../internal/labels.ts";
import { leftOut, readDateColumn } from "../groups/date_column.ts";
import { type Column, countWhere } from "../groups/table.ts";

/** What a column's values stand for, with null for one that is left out. */
interface Quantities {
  /** Dates are counted in months. */
  readonly numbers: readonly (number | null)[];
  readonly dates?: readonly (CalendarDate | null)[];
  /** The values that are neither these nor marks for a missing value. */
  readonly words: readonly string[];
  readonly notes: string[];
}

export const DAYS_IN_MONTH = 365.25 / 12;

/** A date as a number of months. Whole months and years are evenly spaced, whatever their days. */
function monthsOf({ time, precision }: CalendarDate): number {
  const months = time / 86_400_000 / DAYS_IN_MONTH;
  return precision === "day" ? months : Math.round(months);
}

/** Null unless most values are numbers or dates. With `isTime`, what is not numbers must be dates. */
export function readQuantities(
  column: Column,
  dateOrder?: DateOrder,
  isTime = false,
): Quantities | null {
  const { name, values } = column;
  const labels = values.map(foldLabel);
  const given = countWhere(column, (index) => !MISSING.test(labels[index]));
  const numbers = readNumbers(labels);
  const numeric = countWhere(column, (index) => numbers[index] !== null);
  const areNumbers = numeric > given / 2;
  const dated = countWhere(column, (index) => {
    const { dmy, mdy } = readDate(values[index]);
    // Numbers such as 1001 are more often shops than years.
    return (dmy ?? mdy) && !(areNumbers && numbers[index]! < 1500);
  });
  if (areNumbers ? dated > 0.95 * numeric : isTime || dated > given / 2) {
    const blanked = values.map((value, index) => MISSING.test(labels[index]) ? "" : value);
    const { dates, notes } = readDateColumn({ ...column, values: blanked }, dateOrder);
    return { numbers: dates.map((date) => date && monthsOf(date)), dates, words: [], notes };
  }
  if (!areNumbers) return null;
  const missing = column.codes.length - numeric;
  const example = values.find((_, index) => numbers[index] === null && labels[index]);
  const reason = example ? `not a number, such as ${quote(example)}` : "blank";
  return {
    numbers,
    words: labels.filter((label, index) => numbers[index] === null && !MISSING.test(label)),
    notes: missing > 0 ? [leftOut(missing, name, reason)] : [],
  };
}
