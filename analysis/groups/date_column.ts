// Reading a whole column of dates, in which one value can settle what another means.

import { optionName, quote } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import {
  type CalendarDate,
  type DateOrder,
  type DateReadings,
  readDate,
} from "../../corpus/rows/dates.ts";
import { DateOrderFinder } from "../../corpus/rows/date_order.ts";
import { type Column, countWhere } from "./table.ts";

/** A spreadsheet's count of days, for a date from 1927 to 2091. */
const SERIAL_DATE = /^[1-6]\d{4}(?:[.,]\d+)?$/;

/** The sentence that says how many documents were left out, and why. */
export function leftOut(documents: number, column: string, reason: string): string {
  return `Left out ${countOf(documents, "document")} whose ${quote(column)} is ${reason}.`;
}

const readingsOf = new WeakMap<Column["values"], DateReadings[]>();

/** What each of a column's values means as a date. That is slow, so it is worked out once. */
export function readDates({ values }: Column): DateReadings[] {
  if (!readingsOf.has(values)) readingsOf.set(values, values.map(readDate));
  return readingsOf.get(values)!;
}

/**
 * Reads the date of each of a column's values, with null for one that is left out. It throws when
 * most are not dates, or their order is in doubt.
 */
export function readDateColumn(
  column: Column,
  given?: DateOrder,
  isBlank = (index: number): boolean => column.values[index].trim() === "",
): { dates: (CalendarDate | null)[]; dateOrder: DateOrder; notes: string[] } {
  const { name, values } = column;
  const order = new DateOrderFinder(name, given);
  const readings = readDates(column);
  const isDate = (index: number): unknown => readings[index].dmy ?? readings[index].mdy;
  const readable = countWhere(column, isDate);
  const blank = countWhere(column, isBlank);
  const unreadable = column.codes.length - readable - blank;
  const example = values.find((_, index) => !isBlank(index) && !isDate(index))!;
  if (unreadable > readable) {
    order.refuse(
      SERIAL_DATE.test(example.trim())
        ? `${quote(example)} looks like an Excel serial date, a count of days: ` +
          "format the column as dates in the spreadsheet, and save it again"
        : `${quote(example)} is not a year or a date: ` +
          `write dates like 2024 or 2024-03-31, or use ${optionName("by")} for groups`,
    );
  }
  if (readable === 0) order.refuse("it is blank: choose a column with dates");
  const notes = [];
  if (blank > 0) notes.push(leftOut(blank, name, "blank"));
  if (unreadable > 0) {
    notes.push(leftOut(unreadable, name, `not a date, such as ${quote(example)}`));
  }

  values.forEach((value, index) => order.add(value, readings[index]));
  const dateOrder = order.settle();
  return { dates: readings.map((reading) => reading[dateOrder]), dateOrder, notes };
}
