import { OptionError, optionName, quote } from "../../internal/errors.ts";
import type { DateOrder, DateReadings } from "./dates.ts";

/** Finds whether a column's dates have the day or the month first, from those that show it. */
export class DateOrderFinder {
  #dayFirst?: string;
  #monthFirst?: string;
  /** Whether a date with the day first cannot start with its year. */
  #isDayCertain = false;
  #doubt?: string;

  constructor(readonly column: string, readonly given?: DateOrder) {}

  /** The order that was given or has been proven so far. */
  get known(): DateOrder | undefined {
    return this.given ?? (this.#monthFirst ? "mdy" : this.#isDayCertain ? "dmy" : undefined);
  }

  /** Takes in a value of the column. It throws for one that contradicts the order. */
  add(value: string, { dmy, mdy, mayStartWithYear }: DateReadings): void {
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
