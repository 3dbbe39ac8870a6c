import { OptionError, optionName, quote } from "../../internal/errors.ts";
import type { Grouping, Period } from "./breakdown.ts";
import type { BreakdownOptions } from "./breakdowns.ts";
import { readDateColumn } from "./date_column.ts";
import type { CalendarDate } from "../../corpus/rows/dates.ts";
import { partitionByNumber } from "./partition.ts";
import type { Column } from "./table.ts";

const DAY = 86_400_000;

/** Each period, shortest first, with the longest span in days that it is used for. */
const LONGEST_SPANS = {
  day: 45,
  week: 270,
  month: 5 * 366,
  quarter: 12 * 366,
  year: 150 * 366,
  decade: Infinity,
};
const PERIODS = Object.keys(LONGEST_SPANS) as Period[];

/** Gathers a column's dates into periods. */
export function groupByPeriod(column: Column, options: BreakdownOptions): Grouping {
  const { dates, dateOrder, notes } = readDateColumn(column, options.dateOrder);
  const period = options.period ?? choosePeriod(dates.filter((date) => date !== null));
  const coarse = dates.findIndex((date) =>
    date && LONGEST_SPANS[date.precision] > LONGEST_SPANS[period]
  );
  if (coarse >= 0) {
    const { precision } = dates[coarse]!;
    throw new OptionError(
      `Cannot gather ${quote(column.name)} by ${period} as ${quote(column.values[coarse])} is a ` +
        `whole ${precision}: use ${optionName("period", precision)}`,
    );
  }
  const starts = dates.map((date) => date && startOf(period, date.time));
  const { levels, ...parts } = partitionByNumber(column.codes, starts);
  const groups = levels.map((start) => periodAt(period, start));
  return { parts, column: column.name, period, dateOrder, notes, groups };
}

/** The shortest period that suits the span and is no finer than any date. */
function choosePeriod(dates: readonly CalendarDate[]): Period {
  const times = Float64Array.from(dates, ({ time }) => time).sort();
  const span = (times.at(-1)! - times[0]) / DAY;
  const finest = PERIODS.findLastIndex((period) =>
    dates.some(({ precision }) => precision === period) ||
    // Monthly and yearly data are often written as the period's first day.
    (span > 0 && ["month", "quarter", "year"].includes(period) &&
      times.every((time) => startOf(period, time) === time))
  );
  return PERIODS.slice(finest).find((period) => span <= LONGEST_SPANS[period])!;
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
