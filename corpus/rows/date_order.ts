import { OptionError, optionName, quote } from "../../internal/errors.ts";
import type { DateOrder, DateReadings } from "./dates.ts";

/** Finds whether a column's dates have the day or the month first, from those that show it. */
export class DateOrderFinder {
  #dayFirst?: string;
  #monthFirst?: string;
  /** Whether a date with the day first cannot start with its year. */
  #isDayCertain = false;
  #doubt?: string;
  /** Whether six digits were a year and a month, and six that can only be a day. */
  #hasMonth = false;
  #shortDay?: string;

  constructor(readonly column: string, readonly given?: DateOrder) {}

  /** The order that was given or has been proven so far. */
  get known(): DateOrder | undefined {
    return this.given ?? (this.#monthFirst ? "mdy" : this.#isDayCertain ? "dmy" : undefined);
  }

  /** Takes in a value of the column. It throws for one that contradicts the order. */
  add(value: string, { dmy, mdy, mayStartWithYear }: DateReadings): void {
    if (/^\s*\d{6}\s*$/.test(value)) {
      if (dmy) this.#hasMonth = true;
      else if (/^\s*\d\d(?:0[1-9]|1[0-2])[0-3]/.test(value)) this.#shortDay ??= quote(value);
      if (this.#hasMonth && this.#shortDay) {
        this.refuse(`${this.#shortDay} is not a year and a month: write days like 2024-03-31`);
      }
    }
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

  /** The order, after the last value. It throws if that is in doubt, as for a `needed` date. */
  settle(needed?: string): DateOrder {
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
