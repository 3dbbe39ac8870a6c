import { OptionError, optionName, quote } from "../../internal/errors.ts";
import { mayBeCroatian } from "./date_words.ts";
import type { DateOrder, DateReadings } from "./dates.ts";

/** Six digits that can be a day, as `YYMMDD`. */
const SHORT_DAY = /^\d\d(?:0[1-9]|1[0-2])(?!00)[0-3]\d$/;

/** Finds whether a column's dates have the day or the month first, from those that show it. */
export class DateOrderFinder {
  #dayFirst?: string;
  #monthFirst?: string;
  /** Whether a date with the day first cannot start with its year. */
  #isDayCertain = false;
  #doubt?: string;
  /** The values of six digits that were read as a year and a month, and one that can only be a day. */
  readonly #months = new Set<string>();
  #shortDay?: string;
  readonly #monthNames = new Set<string>();

  constructor(readonly column: string, readonly given?: DateOrder) {}

  /** The order that was given or has been proven so far. */
  get known(): DateOrder | undefined {
    return this.given ?? (this.#monthFirst ? "mdy" : this.#isDayCertain ? "dmy" : undefined);
  }

  /** Takes in a value of the column. It throws for one that contradicts the order. */
  add(value: string, { dmy, mdy, mayStartWithYear, monthName }: DateReadings): void {
    const digits = /^\s*(\d{6})\s*$/.exec(value)?.[1];
    if (digits && dmy) this.#months.add(digits);
    else if (digits && SHORT_DAY.test(digits)) this.#shortDay ??= digits;
    if (monthName) this.#monthNames.add(monthName);
    if (dmy?.time === mdy?.time) return;
    this.#doubt ??= quote(value);
    if (!dmy) this.#monthFirst ??= quote(value);
    if (!mdy) this.#dayFirst ??= quote(value);
    if (!mdy && !mayStartWithYear) this.#isDayCertain = true;
    if (this.#dayFirst && this.#monthFirst) {
      this.refuse(
        `${this.#dayFirst} has the day first and ${this.#monthFirst} the month: ` +
          "write every date in one order",
      );
    }
    const proof = this.#dayFirst ?? this.#monthFirst;
    const proven = this.#dayFirst ? "dmy" : "mdy";
    if (this.given && proof && proven !== this.given) {
      this.refuse(`${proof} does not fit ${option(this.given)}: use ${proven}`);
    }
  }

  /** Throws, after the last value, if no value has settled what the months are. */
  checkMonths(): void {
    const months = [...this.#months];
    // Days would not fill the 1st to the 12th, in several months, and never come later.
    const fillYears = months.length > 12 &&
      new Set(months.map((month) => +month % 100)).size === 12;
    const mayBeDays = !fillYears && months.every((month) => SHORT_DAY.test(month));
    if (months.length > 0 && (this.#shortDay || mayBeDays)) {
      this.refuse(
        `${quote(this.#shortDay ?? months[0])} may be a day with a two-digit year: ` +
          "write months like 2024-03, and days like 2024-03-31",
      );
    }
    const names = [...this.#monthNames];
    if (names.length > 0 && names.every(mayBeCroatian)) {
      this.refuse(
        `${quote(names[0])} may be Croatian, whose months differ from the Polish and Czech: ` +
          "write dates like 2024-03-31",
      );
    }
  }

  /** The order, after the last value. It throws if that is in doubt, as for a `needed` date. */
  settle(needed?: string): DateOrder {
    this.checkMonths();
    if (this.known) return this.known;
    if (this.#dayFirst) {
      this.refuse(
        `${this.#dayFirst} may start with the day or the year: ` +
          `pass ${option("dmy")}, or write years with four digits`,
      );
    }
    const doubt = this.#doubt ?? (needed && quote(needed));
    if (!doubt) return "mdy";
    this.refuse(
      `${doubt} may have the day or the month first: pass ${option("dmy")} or ${option("mdy")}`,
    );
  }

  refuse(reason: string): never {
    throw new OptionError(`Cannot read the dates in ${quote(this.column)} as ${reason}`);
  }
}

function option(order: DateOrder): string {
  return optionName("dateOrder", order);
}
