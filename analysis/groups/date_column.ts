// Reading a whole column of dates, in which one value can settle what another means.

import { OptionError, optionName, quote } from "../../internal/errors.ts";
import { countOf } from "../../internal/format.ts";
import { type CalendarDate, type DateOrder, type DateReadings, readDate } from "./dates.ts";
import { type Column, countWhere } from "./table.ts";

/** A spreadsheet's count of days, for a date from 1927 to 2091. */
const SERIAL_DATE = /^[1-6]\d{4}(?:[.,]\d+)?$/;

/** The sentence that says how many documents were left out, and why. */
export function leftOut(documents: number, column: string, reason: string): string {
  return `Left out ${countOf(documents, "document")} whose ${quote(column)} is ${reason}.`;
}

/**
 * Reads the date of each of a column's values, with null for one that is left out. It throws when
 * most are not dates, or their order is in doubt.
 */
export function readDateColumn(
  column: Column,
  given?: DateOrder,
): { dates: (CalendarDate | null)[]; dateOrder: DateOrder; notes: string[] } {
  const { name, values } = column;
  const refuse = (reason: string): never => {
    throw new OptionError(`Cannot read the dates in ${quote(name)} as ${reason}`);
  };
  const readings = values.map(readDate);
  const isDate = (index: number): unknown => readings[index].dmy ?? readings[index].mdy;
  const readable = countWhere(column, isDate);
  const blank = countWhere(column, (index) => values[index].trim() === "");
  const unreadable = column.codes.length - readable - blank;
  const example = values.find((value, index) => value.trim() && !isDate(index))!;
  if (unreadable > readable) {
    refuse(
      SERIAL_DATE.test(example.trim())
        ? `${quote(example)} looks like an Excel serial date, a count of days: ` +
          "format the column as dates in the spreadsheet, and save it again"
        : `${quote(example)} is not a year or a date: ` +
          `write dates like 2024 or 2024-03-31, or use ${optionName("by")} for groups`,
    );
  }
  if (readable === 0) refuse("it is blank: choose a column with dates");
  const notes = [];
  if (blank > 0) notes.push(leftOut(blank, name, "blank"));
  if (unreadable > 0) {
    notes.push(leftOut(unreadable, name, `not a date, such as ${quote(example)}`));
  }

  const valueWhere = (test: (reading: DateReadings) => unknown): string | undefined => {
    const index = readings.findIndex(test);
    return index < 0 ? undefined : quote(values[index]);
  };
  const dayFirst = valueWhere(({ dmy, mdy }) => dmy && !mdy);
  const monthFirst = valueWhere(({ dmy, mdy }) => mdy && !dmy);
  if (dayFirst && monthFirst) {
    refuse(
      `${dayFirst} has the day first and ${monthFirst} the month: write every date in one order`,
    );
  }
  const proof = dayFirst ?? monthFirst;
  const proven = dayFirst ? "dmy" : "mdy";
  const option = (order: DateOrder): string => optionName("dateOrder", order);
  if (given && proof && proven !== given) {
    refuse(`${proof} does not fit ${option(given)}: use ${proven}`);
  }
  if (
    !given && dayFirst &&
    readings.every(({ dmy, mdy, mayStartWithYear }) => !dmy || mdy || mayStartWithYear)
  ) {
    refuse(
      `${dayFirst} may start with the day or the year: ` +
        `pass ${option("dmy")}, or write years with four digits`,
    );
  }
  const doubt = valueWhere(({ dmy, mdy }) => dmy?.time !== mdy?.time);
  if (doubt && !proof && !given) {
    refuse(
      `${doubt} may have the day or the month first: pass ${option("dmy")} or ${option("mdy")}`,
    );
  }
  const dateOrder = given ?? proven;
  return { dates: readings.map((reading) => reading[dateOrder]), dateOrder, notes };
}
