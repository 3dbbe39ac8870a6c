/** Which comes first in a date such as 03/04/2024: the day (`dmy`) or the month (`mdy`). */
export type DateOrder = "dmy" | "mdy";

/** A day, or the first day of the month, quarter or year that a value names. */
export interface CalendarDate {
  /** Milliseconds from 1970 to its midnight in UTC. */
  readonly time: number;
  readonly precision: "day" | "month" | "quarter" | "year";
}

/** What a value means under each order. Null where it is no date. */
export interface DateReadings extends Readonly<Record<DateOrder, CalendarDate | null>> {
  /** Whether it could also start with a two-digit year, as 21/03/04 could. */
  readonly mayStartWithYear?: boolean;
}

/** The year before each Japanese era's first. */
const ERAS = new Map(
  Object.entries({
    明治: 1867,
    大正: 1911,
    昭和: 1925,
    平成: 1988,
    令和: 2018,
    m: 1867,
    t: 1911,
    s: 1925,
    h: 1988,
    r: 2018,
  }),
);
const LANGUAGES = ["en", "fr", "de", "es", "pt", "it", "nl"];
/** Words that may stand beside a month's name: "the 3rd of May", "1er mai", "3 de mayo". */
const LINKING_WORDS = /^(?:st|nd|rd|th|of|the|on|er|le|de|del|den|am|o|feira|t|z|utc|gmt)$/;
const MAX_DATE_LENGTH = 100;
const TIME_OF_DAY =
  /(?:t|\b)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*(?:[ap]\.?m\b\.?|午[前後]))?(?:\s*(?:z|utc|gmt))?(?:\s*[+-]\d\d?(?::?\d\d)?)?/;

/**
 * Reads a year or a date as people write them. The time of day and its zone are ignored, so a date
 * stays the one that was written.
 */
export function readDate(value: string): DateReadings {
  if (value.length > MAX_DATE_LENGTH) return { dmy: null, mdy: null };
  const text = value.normalize("NFKC").toLowerCase()
    .replace(TIME_OF_DAY, " ")
    .replace(
      /\(.*?\)|[月火水木金土日]曜日?|午[前後]|\d+時.*|\b(?:[ecmp][sd]t|[jkbih]st|[cew]es?t|a[ecw][sd]t|nz[sd]t|msk|hkt|sgt)\b/g,
      " ",
    )
    .replace(/^[\s,]+|(?<![\s,])[\s,]+(?:(?:at|um|à|-)\s*)?$/g, "");

  const parts = text.match(/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/);
  if (parts) {
    const first = +parts[1];
    const second = +parts[2];
    const year = fullYear(parts[3]);
    return {
      dmy: dateOf(year, second, first),
      mdy: dateOf(year, first, second),
      mayStartWithYear: parts[1].length === 2 && parts[3].length === 2 &&
        dateOf(fullYear(parts[1]), second, +parts[3]) !== null,
    };
  }
  const date = readNumericDate(withWesternYear(text)) ?? readNamedMonth(text);
  return { dmy: date, mdy: date };
}

/** The forms of a date in numbers, each with a year and perhaps a quarter, a month and a day. */
const NUMERIC_DATES = [
  /^(?:fy ?)?(?<year>\d{4})(?:\.0|年度?|년)?$/,
  /^(?<year>\d{4}) ?[-/.年년] ?(?<month>\d\d?) ?(?:[-/.月월] ?(?<day>\d\d?) ?[日일.]?|[月월])?$/,
  /^(?<year>\d{4})(?<month>\d\d)(?:(?<day>\d\d)(?:t?\d{6}z?)?)?$/,
  /^(?<month>\d\d?)[-/.](?<year>\d{4})$/,
  /^(?<year>\d{4})[-/ 年]?(?:q|第)(?<quarter>[1-4])(?:四半期)?$/,
  /^q(?<quarter>[1-4])[-/ ]?(?<year>\d{4})$/,
];

function readNumericDate(text: string): CalendarDate | null {
  const parts = NUMERIC_DATES.find((form) => form.test(text))?.exec(text)?.groups;
  if (parts?.quarter) {
    const date = dateOf(+parts.year, +parts.quarter * 3 - 2);
    return date && { ...date, precision: "quarter" };
  }
  if (parts) return dateOf(+parts.year, ...[parts.month, parts.day].filter(Boolean).map(Number));
  // Unix time, in seconds or milliseconds.
  const unix = text.match(/^(1\d{9}|[3-9]\d{8})(?:\d{3}|\.\d+)?$/);
  return unix && { time: Math.floor(+unix[1] / 86_400) * 86_400_000, precision: "day" };
}

/** Turns 令和二年四月 into 2020年4月, and r2.4.1 into 2020.4.1. */
function withWesternYear(text: string): string {
  const digitsOf = (kanji: string) =>
    kanji.replace(/./g, (digit) => String("〇一二三四五六七八九".indexOf(digit)));
  return text
    .replace("元年", "1年")
    .replace(
      /([二三四五六]?)十([一二三四五六七八九]?)/g,
      (_, tens, ones) => digitsOf((tens || "一") + (ones || "〇")),
    )
    .replace(/[〇一二三四五六七八九]+(?=[年月日])/g, digitsOf)
    .replace(
      /^(\p{Script=Han}{2}|[a-z](?=\d\d?[-/.年])) ?(\d\d?)(?!\d)/u,
      (whole, era, year) => ERAS.has(era) ? String(ERAS.get(era)! + Number(year)) : whole,
    );
}

function readNamedMonth(text: string): CalendarDate | null {
  const numbers = text.match(/\d+/g);
  if (numbers === null || numbers.length > 2) return null;
  const words = text.match(/\p{L}+/gu)?.filter((word) => !LINKING_WORDS.test(word)) ?? [];
  names ??= { months: namesOf("month", 12), weekdays: namesOf("weekday", 7) };
  // The last name, as a weekday before it may look like a month: "mar" is Tuesday in Spanish.
  const place = words.findLastIndex((word) => findName(names!.months, word) >= 0);
  // Any other word makes it a phrase, such as "3 marks in 10".
  const isDate = place >= 0 &&
    words.every((word, at) => at === place || findName(names!.weekdays, word, 2) >= 0);
  // "out" is short for October in Portuguese.
  if (!isDate || text.includes("out of")) return null;
  const month = findName(names.months, words[place]) % 12 + 1;
  if (numbers.length === 1) return numbers[0].length === 4 ? dateOf(+numbers[0], month) : null;
  const [day, year] = numbers[0].length === 4 ? numbers.reverse() : numbers;
  return year.length === 2 || year.length === 4 ? dateOf(fullYear(year), month, +day) : null;
}

let names: { months: string[]; weekdays: string[] } | undefined;

/** The names of the months or the weekdays, one language after another. */
function namesOf(unit: "month" | "weekday", length: number): string[] {
  return LANGUAGES.flatMap((language) => {
    const { format } = new Intl.DateTimeFormat(language, { [unit]: "long", timeZone: "UTC" });
    return Array.from(
      { length },
      (_, index) =>
        format(unit === "month" ? Date.UTC(2000, index) : Date.UTC(2000, 0, index)).toLowerCase(),
    );
  });
}

/** Where the first name that starts with a word is, or -1. */
function findName(names: readonly string[], word: string, minLength = 3): number {
  return word.length < minLength ? -1 : names.findIndex((name) => name.startsWith(word));
}

/** Two-digit years run from 1969 to 2068. */
function fullYear(digits: string): number {
  return digits.length > 2 ? +digits : +digits + (+digits < 69 ? 2000 : 1900);
}

function dateOf(year: number, month?: number, day?: number): CalendarDate | null {
  const date = new Date(Date.UTC(year, (month ?? 1) - 1, day ?? 1));
  const exists = date.getUTCMonth() + 1 === (month ?? 1) && date.getUTCDate() === (day ?? 1);
  if (!exists || year < 1000 || year > 2200) return null;
  return { time: date.getTime(), precision: day ? "day" : month ? "month" : "year" };
}
