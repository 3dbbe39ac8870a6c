import { OptionError, optionName, quote } from "../../internal/errors.ts";
import { DATES } from "../option_table.ts";
import { check } from "../../internal/options/option.ts";
import type { Breakdown, Grouping, Period } from "./breakdown.ts";
import { readDateColumn } from "./date_column.ts";
import { type CalendarDate, type DateOrder, readDate } from "./dates.ts";
import { ValueSums } from "./value_sums.ts";
import type { ValueCounts } from "./table.ts";

/** How {@linkcode TimeShares} reads dates. */
export interface TimeSharesOptions {
  /** The order in dates such as 03/04/2024. By default, the one that the other dates prove. */
  readonly dateOrder?: DateOrder;
  /** The length of the periods. By default, one that suits the span of the dates. */
  readonly period?: Period;
}

const DAY = 86_400_000;

/** Each period, shortest first, with the longest span in days that it is used for. */
const LONGEST_SPANS: readonly (readonly [Period, number])[] = [
  ["day", 45],
  ["week", 270],
  ["month", 5 * 366],
  ["quarter", 12 * 366],
  ["year", 150 * 366],
  ["decade", Infinity],
];

/**
 * Gathers each topic's mean share over time, one document at a time. Its intervals take the
 * documents as independent; those of {@linkcode breakdowns} allow for clusters.
 */
export class TimeShares {
  readonly #sums: ValueSums;
  readonly #options: TimeSharesOptions;

  /**
   * Starts with no documents.
   *
   * @param column The column's name.
   * @param topicCount The number of topics.
   * @param options The order of day and month, and the period.
   */
  constructor(column: string, topicCount: number, options: TimeSharesOptions = {}) {
    check(options, DATES, "read dates");
    this.#sums = new ValueSums(column, topicCount);
    this.#options = options;
  }

  /**
   * Adds a document. One whose value is blank or no date is left out, and counted in the notes.
   *
   * @param value The document's year or date.
   * @param shares Its topic shares.
   */
  add(value: string, shares: ArrayLike<number>): void {
    // Values that are read alike, such as the times of one day, share their sums.
    this.#sums.add(value, shares, value.trim() && JSON.stringify(readDate(value)));
  }

  /**
   * Works out the means and intervals.
   *
   * @returns The periods that have documents, earliest first.
   * @throws {RangeError} When most values are not dates, or the order of day and month is in doubt.
   */
  finish(): Breakdown {
    return this.#sums.finish((column) => groupByPeriod(column, this.#options));
  }
}

/** Gathers a column's dates into periods. */
export function groupByPeriod(column: ValueCounts, options: TimeSharesOptions): Grouping {
  const { dates, dateOrder, notes } = readDateColumn(column, options.dateOrder);
  const period = options.period ?? choosePeriod(dates.filter((date) => date !== null));
  const rank = (name: Period): number => LONGEST_SPANS.findIndex(([other]) => other === name);
  const coarse = dates.findIndex((date) => date && rank(date.precision) > rank(period));
  if (coarse >= 0) {
    const { precision } = dates[coarse]!;
    throw new OptionError(
      `Cannot gather ${quote(column.name)} by ${period} as ${quote(column.values[coarse])} is a ` +
        `whole ${precision}: use ${optionName("period", precision)}`,
    );
  }
  const startsOfValues = dates.map((date) => date && startOf(period, date.time));
  const starts = [...new Set(startsOfValues)].filter((start) => start !== null)
    .sort((a, b) => a - b);
  const indexOf = new Map<number | null, number>(starts.map((start, index) => [start, index]));
  return {
    column: column.name,
    period,
    dateOrder,
    notes,
    groups: starts.map((start) => periodAt(period, start)),
    groupOf: startsOfValues.map((start) => indexOf.get(start) ?? -1),
  };
}

/** The shortest period that suits the span and is no finer than any date. */
function choosePeriod(dates: readonly CalendarDate[]): Period {
  const times = Float64Array.from(dates, ({ time }) => time).sort();
  const span = (times.at(-1)! - times[0]) / DAY;
  const finest = LONGEST_SPANS.findLastIndex(([period]) =>
    dates.some(({ precision }) => precision === period) ||
    // Monthly and yearly data are often written as the period's first day.
    (span > 0 && ["month", "quarter", "year"].includes(period) &&
      times.every((time) => startOf(period, time) === time))
  );
  return LONGEST_SPANS.slice(finest).find(([, longest]) => span <= longest)![0];
}

function startOf(period: Period, time: number): number {
  const date = new Date(time);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth();
  return {
    day: time,
    week: time - (date.getUTCDay() + 6) % 7 * DAY,
    month: Date.UTC(year, month),
    quarter: Date.UTC(year, month - month % 3),
    year: Date.UTC(year, 0),
    decade: Date.UTC(year - year % 10, 0),
  }[period];
}

/** The label and the first day of the period that holds a time. */
export function periodAt(period: Period, time: number): { label: string; start: string } {
  const start = new Date(startOf(period, time)).toISOString().slice(0, 10);
  const year = start.slice(0, 4);
  const label = {
    day: start,
    week: start,
    month: start.slice(0, 7),
    quarter: `${year}-Q${(Number(start.slice(5, 7)) + 2) / 3}`,
    year,
    decade: `${year}s`,
  }[period];
  return { label, start };
}
