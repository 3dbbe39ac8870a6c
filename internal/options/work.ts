// Options of any long job. None changes a result.

import { flag, type OptionTable } from "./option.ts";
import { between, FUNCTION, SIGNAL, wholeNumber } from "./rules.ts";

/** How many workers to use, and when to give up. */
export interface WorkOptions {
  /** The most workers to use. The default is all cores. It never changes a result. */
  readonly workers?: number;
  /** Ends the work within a second, with the signal's reason. */
  readonly signal?: AbortSignal;
}

export const WORK: OptionTable<WorkOptions> = {
  workers: {
    rule: wholeNumber(1),
    isIncidental: true,
    flag: flag("number", "N", "Threads, which never change a result; default: all cores"),
  },
  signal: { rule: SIGNAL, isIncidental: true },
};

export const SEED = {
  rule: between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  default: 0,
  flag: flag("number", "N", "The same number always gives the same topics"),
};

/** Hearing of the choices that were made for the caller. */
export interface NoticeOptions {
  /** Hears of each choice that was made for the caller, and of what was left out. */
  readonly onNotice?: (message: string) => void;
}

export const NOTICE: OptionTable<NoticeOptions> = {
  onNotice: { rule: FUNCTION, isIncidental: true },
};
