// One condition of the `where` option, such as `stars<=2`.

import { OptionError, optionName, quote } from "../../internal/errors.ts";
import { foldLabel, groupKey, MISSING, readNumbers } from "../../internal/labels.ts";
import { DateOrderFinder } from "./date_order.ts";
import { type CalendarDate, type DateOrder, type DateReadings, readDate } from "./dates.ts";

/** A column's name, an operator and a value. */
export const CONDITION = /^([^=<>]*?[^=<>\s!])\s*(!=|<=|>=|==?|<|>)(.*)$/s;

/** What a cell does with its row: keeps it, or leaves it out for a cause. */
export type Verdict = "kept" | "unmatched" | "blank" | "unreadable";

/** From a first number or moment to a last one. */
type Span = readonly [first: number, last: number];

const MONTHS = { month: 1, quarter: 3, year: 12 };
const MAX_REMEMBERED = 10_000;
/** Only such a name tells that 20200301, or Unix time, is to be compared with 2020 as a date. */
const DATE_NAME = /date|time|created|month|[_ ]at$|datum|fecha|日|年月/i;

/** Judges the cells of a column. */
export class Condition {
  readonly column: string;
  /** Whether it asks for an order, and so for numbers or dates. */
  readonly compares: boolean;
  readonly #operator: string;
  readonly #value: string;
  readonly #key: string;
  readonly #number: number | null;
  readonly #date?: DateReadings;
  readonly #order: DateOrderFinder;
  readonly #verdicts = new Map<string, Verdict>();

  constructor(readonly written: string, dateOrder?: DateOrder) {
    const [, column, operator, value] = CONDITION.exec(written)!;
    this.column = column.trim();
    this.compares = /[<>]/.test(operator);
    this.#operator = operator;
    this.#value = value.trim().replace(/^"([^"]*)"$|^'([^']*)'$/, "$1$2");
    this.#key = keyOf(this.#value);
    [this.#number] = readNumbers([foldLabel(value)]);
    this.#order = new DateOrderFinder(this.column, dateOrder);
    const date = readDate(this.#value);
    // Dates are read without their time of day, which a condition must not lose unnoticed.
    if ((date.dmy ?? date.mdy) && !/\d:\d\d/.test(value)) this.#date = date;
    if (this.compares && this.#number === null && !this.#date) {
      throw this.refusal(
        `${quote(this.#value)} is not a number, nor a date such as 2024-03-31: ` +
          "compare words with = or !=",
      );
    }
  }

  /** A cell's verdict, or undefined while that depends on an order of day and month not yet known. */
  judge(cell: string): Verdict | undefined {
    const known = this.#verdicts.get(cell);
    if (known) return known;
    const verdict = this.#judge(cell);
    if (this.#verdicts.size === MAX_REMEMBERED) this.#verdicts.clear();
    if (verdict && cell.length < 100) this.#verdicts.set(structuredClone(cell), verdict);
    return verdict;
  }

  /** Throws the reason why a cell still has no verdict when all have been seen. */
  explainDoubt(): void {
    this.#order.settle(this.#value);
  }

  refusal(reason: string): OptionError {
    return new OptionError(`Cannot use ${optionName("where")} ${quote(this.written)} as ${reason}`);
  }

  #judge(cell: string): Verdict | undefined {
    const label = foldLabel(cell);
    if (this.compares && MISSING.test(label)) return "blank";
    const [number] = this.#number === null ? [null] : readNumbers([label]);
    const areNumbers = number !== null && !(label.length >= 6 && DATE_NAME.test(this.column));
    const dates = this.#date && !areNumbers ? readDate(cell) : undefined;
    if (dates) this.#order.add(cell, dates);
    if (!this.compares && keyOf(cell) === this.#key) return this.#equality(true);
    if (dates?.dmy ?? dates?.mdy) return this.#judgeDate(dates!);
    if (!this.compares) return label === "" && this.#operator !== "!=" ? "blank" : this.#equality();
    if (number === null) return "unreadable";
    return this.#compare([number, number], [this.#number!, this.#number!]);
  }

  #judgeDate(dates: DateReadings): Verdict | undefined {
    const bound = this.#date!;
    const under = (order: DateOrder): Verdict | undefined => {
      const date = dates[order];
      return date
        ? this.#compare(spanOf(date), spanOf(bound[order] ?? bound.dmy ?? bound.mdy!))
        : undefined;
    };
    const { known } = this.#order;
    if (known) return under(known);
    return under("dmy") === under("mdy") ? under("dmy") : undefined;
  }

  /** A year cannot be placed before or after one of its months, and so is unreadable. */
  #compare([first, last]: Span, [from, to]: Span): Verdict {
    if (!this.compares) {
      const isWithin = first >= from && last <= to;
      return isWithin || last < from || first > to ? this.#equality(isWithin) : "unreadable";
    }
    const holds = (at: number): unknown =>
      ({ "<": at < from, "<=": at <= to, ">": at > to, ">=": at >= from })[this.#operator];
    return holds(first) !== holds(last) ? "unreadable" : holds(first) ? "kept" : "unmatched";
  }

  #equality(isEqual = false): Verdict {
    return isEqual === (this.#operator !== "!=") ? "kept" : "unmatched";
  }
}

/** A value as groups match it, less a decimal's last zeros. Digits stay text, as ids need. */
function keyOf(value: string): string {
  const key = groupKey(value);
  return /^-?\d+\.\d{1,20}$/.test(key) ? key.replace(/\.?0{0,20}$/, "") : key;
}

function spanOf({ time, precision }: CalendarDate): Span {
  if (precision === "day") return [time, time];
  const date = new Date(time);
  // Day 0 is the last of the month before.
  return [time, date.setUTCMonth(date.getUTCMonth() + MONTHS[precision], 0)];
}
