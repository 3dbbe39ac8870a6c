import { isFiller, monthOf, wordsOf } from "./date_words.ts";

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
  /** The word that was read as its month. */
  readonly monthName?: string;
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
const MAX_DATE_LENGTH = 100;
/** `13/1/24, 9:30`. No locale that starts with a two-digit year writes a date and time like that. */
const YEAR_BEFORE_TIME = /\d[/.]\d\d, \d\d?:/;
const NO_DATE: DateReadings = { dmy: null, mdy: null };
const TIME_OF_DAY =
  /(?:t|\b)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*(?:[ap]\.?m\b\.?|午[前後]))?(?:\s*(?:z|utc|gmt))?(?:\s*[+-]\d\d?(?::?\d\d)?)?/;

/**
 * Reads a year or a date as people write them. The time of day and its zone are ignored, so a date
 * stays the one that was written.
 */
export function readDate(value: string): DateReadings {
  if (value.length > MAX_DATE_LENGTH) return NO_DATE;
  const text = value.normalize("NFKC").toLowerCase()
    .replace(/[\u200e\u200f٠-٩]/g, (sign) => sign > "٩" ? "" : String(sign.charCodeAt(0) % 16))
    .replace(TIME_OF_DAY, " ")
    .replace(
      /\(.*?\)|[月火水木金土日]曜日?|午[前後]|[上下]午|\d+時.*|\b\d\d? ?[ap]m\b|\b(?:[ecmp][sd]t|[jkbih]st|[cew]es?t|a[ecw][sd]t|nz[sd]t|msk|hkt|sgt)\b/g,
      " ",
    )
    .replace(/^[\s,]+|(?<![\s,])[\s,]+(?:-\s*)?$/g, "");
  const readings = readNumbers(text) ?? readWords(text) ?? NO_DATE;
  const endsWithYear = readings.mayStartWithYear && YEAR_BEFORE_TIME.test(value);
  return endsWithYear ? { ...readings, mayStartWithYear: false } : readings;
}

function inAnyOrder(date: CalendarDate | null): DateReadings | null {
  return date && { dmy: date, mdy: date };
}

function readNumbers(text: string): DateReadings | null {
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
  return inAnyOrder(readNumericDate(withWesternYear(text)) ?? readUnixTime(text));
}

/** The forms of a date in numbers, each with a year and perhaps a quarter, a month and a day. */
const NUMERIC_DATES = [
  /^(?:fy ?)?(?<year>\d{4})(?:\.0|年度?|년)?$/,
  /^(?<year>\d{4}) ?[-/.年년m] ?(?<month>\d\d?) ?(?:[-/.月월] ?(?<day>\d\d?) ?[日일.]?|[月월])?$/,
  /^(?<year>(?:18|19|20)\d\d)(?<month>\d\d)$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?:t?\d{6}z?|(?<=^(?:19|20).*)[0-2]\d[0-5]\d)?$/,
  // RIS keeps the slashes of the parts that it lacks, and may add a word.
  /^(?<year>\d{4})\/(?:(?<month>\d\d?)\/(?<day>\d\d?)?|\/)(?:\/[a-z]*)?$/,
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
  return parts
    ? dateOf(+parts.year, ...[parts.month, parts.day].filter(Boolean).map(Number))
    : null;
}

/**
 * Reads seconds since 1979, or milliseconds. Smaller numbers are more likely amounts, so before 1973
 * milliseconds must fall on a quarter of an hour, as midnight does in every zone.
 */
function readUnixTime(text: string): CalendarDate | null {
  const unix = text.match(
    /^(?:(1\d{9}|[3-9]\d{8})|(?:1\d|[1-9])\d{11}|(-?[1-9]\d{10,11}))(?:\.\d+)?$/,
  );
  if (!unix || unix[2] && +text % 900_000) return null;
  const days = Math.floor(+text / (unix[1] ? 86_400 : 86_400_000));
  return { time: days * 86_400_000, precision: "day" };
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

/** A day in numbers among words, perhaps with a time that has no colon: `13.1.2024 klo 9.30`. */
const DAY_AMONG_WORDS =
  /^(?:\D*\s)?(\d+[-/.] ?\d+[-/.] ?\d+)[.,،]*(?:\s\D*(?:\d\d?(?:\.| ?h ?)\d\d(?:\.\d\d)?\D*)?)?$/;
/** The end of a span as PubMed writes it: `2020 Jan-Feb`, `2020 Dec-2021 Jan` or `2020 Mar 3-9`, or `Jan/Feb 2020`. */
const SPAN_END =
  /[-–/](?<=^\d{4} [a-z]+(?: \d\d?)?.)(?:(?:\d{4} )?[a-z]+(?: \d\d?)?|(?<=\d.)\d\d?)$|[-–/](?<=^[a-z]+.)(?!jan)[a-z]+(?= \d{4}$)/;
/** PubMed sorts a season as a quarter, with winter first. */
const SEASONS = new Map(Object.entries({ winter: 1, spring: 2, summer: 3, fall: 4, autumn: 4 }));

/** Reads a date with words in it. Any word that dates lack makes it a phrase: "3 marks in 10". */
function readWords(text: string): DateReadings | null {
  if (!/\d{4}|\d\D+\d\d/.test(text)) return null;
  const day = DAY_AMONG_WORDS.exec(text)?.[1];
  if (day) return wordsOf(text).every(isFiller) ? readNumbers(day) : null;

  const start = text.replace(
    SPAN_END,
    (end) => wordsOf(end).every((word) => SEASONS.has(word) || monthOf(word)) ? "" : end,
  );
  const numbers = start.match(/\d+/g)!;
  const words = wordsOf(start);
  // "out" is short for October in Portuguese.
  if (numbers.length > 2 || text.includes("out of")) return null;
  if (words.length === 1 && SEASONS.has(words[0])) {
    return readNumbers(`${numbers.join(" ")}q${SEASONS.get(words[0])}`);
  }
  // The last name, as a weekday before it may look like a month: "mar" is Tuesday in Spanish.
  const place = words.findLastIndex(monthOf);
  if (place < 0 || !words.every((word, at) => at === place || isFiller(word))) return null;
  const monthName = words[place];
  const month = monthOf(monthName);
  const [first, year] = numbers[0].length === 4 ? numbers.reverse() : numbers;
  if (year?.length % 2) return null;
  const date = year ? dateOf(fullYear(year), month, +first) : dateOf(+first, month);
  return date && { dmy: date, mdy: date, monthName };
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
