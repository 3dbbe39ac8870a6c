// One condition of the `where` option, such as `stars<=2`.

import { OptionError, optionName, quote } from "../../internal/errors.ts";
import { foldLabel, groupKey, MISSING, readNumbers } from "../../internal/labels.ts";
import { detached } from "../../internal/strings.ts";
import { DateOrderFinder } from "./date_order.ts";
import { type CalendarDate, type DateOrder, type DateReadings, readDate } from "./dates.ts";

/** A column's name, an operator and a value. */
export const CONDITION = /^([^=<>]*?[^=<>\s!])\s*(!==?|<>|<=|>=|={1,3}|<|>)(.*)$/s;

/** What a cell does with its row: keeps it, or leaves it out for a cause. */
export type Verdict = "kept" | "unmatched" | "blank" | "unreadable";

/** From a first number or moment to a last one. */
type Span = readonly [first: number, last: number];

const MONTHS = { month: 1, quarter: 3, year: 12 };
const MAX_REMEMBERED = 10_000;
/** Only such a name tells that 20200301, or Unix time, is to be compared with 2020 as a date. */
const DATE_NAME =
  /date|time|created|month|when|day$|period|posted|published|[_ ]at$|datum|fecha|日|年月/i;
/** In such a column 1.10 is not 1.1, and comes after 1.9. */
const VERSION_NAME = /(?<![a-z])version|appversion/i;
/** A number with marks, as in `$1,200.50`. Plain digits stay text, as ids need. */
const MARKED_NUMBER = /^(?!\d+$)[-−\p{Sc} ]*\d+(?:[., ]\d{3})*(?:[.,]\d+)? ?[%\p{Sc}]?$/u;
/** A number that is a thousand times larger or smaller where decimals follow a comma. */
const EITHER_SCALE = /^-?[1-9]\d{0,2}[.,]\d{3} ?[%\p{Sc}]?$/u;

/** Judges the cells of a column. */
export class Condition {
  readonly column: string;
  /** Whether it asks for an order, and so for numbers or dates. */
  readonly compares: boolean;
  /** Whether it names what to leave out. */
  readonly excludes: boolean;
  readonly #operator: string;
  readonly #value: string;
  readonly #key: string;
  readonly #number: number | null;
  readonly #date?: DateReadings;
  readonly #order: DateOrderFinder;
  readonly #verdicts = new Map<string, Verdict>();
  readonly #isVersion: boolean;
  #decimalComma?: string;
  #eitherScale?: string;
  readonly #hasDateName: boolean;
  /** A number that may be a date of another form than the value, and a number that is no date. */
  #bareDate?: string;
  #plainNumber?: string;

  constructor(readonly written: string, dateOrder?: DateOrder) {
    const [, column, operator, value] = CONDITION.exec(written)!;
    this.column = unquote(column);
    this.excludes = /!|<>/.test(operator);
    this.compares = !this.excludes && /[<>]/.test(operator);
    this.#isVersion = VERSION_NAME.test(this.column);
    this.#hasDateName = DATE_NAME.test(this.column);
    this.#operator = operator;
    this.#value = unquote(value);
    this.#key = this.#keyOf(this.#value);
    [this.#number] = readNumbers([foldLabel(this.#value)]);
    if (this.compares && this.#isVersion && value.includes(".")) {
      throw this.refusal("versions are not in the order of decimals: compare them with = or !=");
    }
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
    if (verdict && cell.length < 100) this.#verdicts.set(detached(cell), verdict);
    return verdict;
  }

  /** Throws the reason why a cell still has no verdict when all have been seen. */
  explainDoubt(): void {
    this.#order.settle(this.#value);
  }

  /** Throws if, when all cells have been seen, their months are in doubt, or they belie the column's name. */
  checkBareDates(): void {
    this.#order.checkMonths();
    if (!this.#bareDate || this.#hasDateName !== Boolean(this.#plainNumber)) return;
    throw this.refusal(
      `${quote(this.#bareDate)} may be a date or a number: ` +
        `write a date such as 2024-01 or 2024-01-31, or the number as ${this.#number!.toFixed(2)}`,
    );
  }

  refusal(reason: string): OptionError {
    return new OptionError(`Cannot use ${optionName("where")} ${quote(this.written)} as ${reason}`);
  }

  #judge(cell: string): Verdict | undefined {
    const label = foldLabel(cell);
    if (this.compares && MISSING.test(label)) return "blank";
    const [number] = this.#number === null ? [null] : readNumbers([label]);
    const areNumbers = number !== null && !(this.#date && this.#isBareDate(label));
    const dates = this.#date && !areNumbers ? readDate(cell) : undefined;
    if (dates) this.#order.add(cell, dates);
    if (!this.compares && label === foldLabel(this.#value)) return this.#equality(true);
    if (dates?.dmy ?? dates?.mdy) return this.#judgeDate(dates!);
    if (!this.compares) {
      const isEqual = this.#keyOf(cell) === this.#key;
      return label === "" && !isEqual && !this.excludes ? "blank" : this.#equality(isEqual);
    }
    // Beside 15%, a cell of 0.2 may be more or less.
    if (number === null || this.#value.includes("%") && !label.includes("%")) return "unreadable";
    return this.#judgeNumber(label, number);
  }

  /** Whether a number is compared as a date, when the value too can be either. */
  #isBareDate(label: string): boolean {
    if (this.#plainNumber && !this.#hasDateName) return false;
    const isDate = label.length >= 6 && readDate(label).dmy !== null;
    const areDigits = /^\d+$/.test(label + this.#value);
    const gap = Math.abs(label.length - this.#value.length);
    if (isDate && areDigits && gap > 1) this.#bareDate ??= label;
    if (!isDate) this.#plainNumber ??= label;
    // Digits of one form are in the order of their dates, and Unix time then keeps its time of day.
    return isDate && this.#hasDateName && !(areDigits && gap === 0);
  }

  #judgeNumber(label: string, number: number): Verdict {
    const verdictOf = (at: number): Verdict =>
      this.#compare([at, at], [this.#number!, this.#number!]);
    const other = label.includes(",") ? number / 1000 : number * 1000;
    if (EITHER_SCALE.test(label) && verdictOf(other) !== verdictOf(number)) {
      this.#eitherScale ??= label;
    }
    if (/,\d\d?(?!\d|,)/.test(label)) this.#decimalComma ??= label;
    if (this.#eitherScale && this.#decimalComma) {
      throw this.refusal(
        `${quote(this.#eitherScale)} may have thousands or decimals, beside ` +
          `${quote(this.#decimalComma)}: save the column's numbers like 1200.5`,
      );
    }
    return verdictOf(number);
  }

  /** A value as groups match it, or a number without its marks and last zeros. */
  #keyOf(value: string): string {
    const key = groupKey(value);
    const isNumber = !this.#isVersion && key.length < 18 && MARKED_NUMBER.test(key);
    return isNumber ? String(readNumbers([key])[0] ?? key) : key;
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

  #equality(isEqual: boolean): Verdict {
    return isEqual !== this.excludes ? "kept" : "unmatched";
  }
}

/** A name or value without the quotes that were typed around it. */
export function unquote(written: string): string {
  return written.trim().replace(/^["“]([^"]*)["”]$|^['‘`]([^']*)['’`]$/, "$1$2");
}

function spanOf({ time, precision }: CalendarDate): Span {
  if (precision === "day") return [time, time];
  const date = new Date(time);
  // Day 0 is the last of the month before.
  return [time, date.setUTCMonth(date.getUTCMonth() + MONTHS[precision], 0)];
}
