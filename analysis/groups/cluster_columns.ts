// Which columns could name things that documents belong to, by their names and values alone.

import { readDate } from "../../corpus/rows/dates.ts";
import { foldLabel, MISSING, wordsOfName } from "../../internal/labels.ts";
import type { Column } from "./table.ts";

/** A column that could name clusters. */
export interface ClusterColumn {
  /** Whether its name says so. */
  readonly isNamed: boolean;
  /** Each value's number, if they are numbered, as both authors and measures may be. */
  readonly numbers?: readonly number[];
}

// A name settles what the values leave open, such as whether 1 to 6 are speakers or ratings.
const OWNER_WORDS = "id|author|speaker|writer|user|respondent|participant|subject|person|patient|" +
  "pid|uid|member|employee|panell?ist|teacher|interviewer|household|" +
  "student|customer|reviewer|interviewee|account|blog|outlet|school|country|auteur|autora?|" +
  "autore|redner|sprecher|orateur|orador|usuario|utilisateur|nutzer|автор";
const MEASURE_WORDS = "stars?|rating|score|grade|level|rank|age|count|length|price|satisfaction|" +
  "sentiment|reason|category|year|quarter|month|week|day|hour|date|time|period|wave|season|" +
  "semester|sterne|bewertung|jahr|quartal|monat|woche|étoiles|année|trimestre|mois|semaine|" +
  "estrellas|año|mes|semana";
const OWNER_NAME = new RegExp(
  `(?:(?<!\\p{L})(?:${OWNER_WORDS})|者|用户|ユーザー?|작성자)\\P{L}*(?:id|name|no|number|名|番号)?\\P{L}*$`,
  "u",
);
const MEASURE_NAME = new RegExp(
  `(?<!\\p{L})(?:${MEASURE_WORDS})(?!\\p{L})|評価|评分|満足度|年齢|四半期|季度|년도|평점`,
  "u",
);
/** "posts per user" ends in an owner's name, but its numbers are not the owners' own. */
const QUALIFIED_NAME = /[a-z]\P{L}+(?!id|no|num|name)[a-z]+\P{L}*$/u;
/** A step of a scale in words, such as "somewhat agree". */
const DEGREE =
  /^(?:very|somewhat|strongly|slightly|extremely|sehr|eher|très|plutôt|muy) |^(?:とても|やや|あまり|非常)/;
/** A number with one label before it, such as "u12" or "Speaker 12". */
const NUMBERED = /^(\D*)(\d+)(?:\.0)?$/;
/** "3.5", "-2", "$12", "18-24", "4 stars", "3月" and "★★★". */
const MEASURE = /^(?:[-+−<>≤≥\p{Sc} ]*\d[^\p{L}]*(?:\p{L}+ ?){0,3}\d*|[\p{S}*\ufe0f]+)$/u;
const MAX_NAME_LENGTH = 60;
const MAX_NAME_WORDS = 7;
/** With more different values than this for each document, a column is nearly unique. */
const MAX_UNIQUENESS = 0.9;
const SAMPLED_DOCUMENTS = 200;

/** Null for a measure, a date, a period, prose, and a column that is nearly unique or often blank. */
export function readClusterColumn({ name, values, codes }: Column): ClusterColumn | null {
  if (values.length > MAX_UNIQUENESS * codes.length) return null;
  const step = Math.ceil(codes.length / SAMPLED_DOCUMENTS);
  const sample = Array.from(codes.filter((_, at) => at % step === 0), (code) => values[code])
    .map(foldLabel);
  const given = sample.filter((label) => !MISSING.test(label));
  if (given.length < sample.length * 2 / 3) return null;
  const mostAre = (test: (label: string) => boolean): boolean =>
    given.filter(test).length > 0.8 * given.length;
  if (!mostAre((label) => !isProse(label))) return null;

  const labels = [...new Set(given)];
  if (labels.filter((label) => DEGREE.test(label)).length > labels.length / 4) return null;

  const prefix = NUMBERED.exec(given[0])?.[1];
  const isNumbered = prefix !== undefined &&
    given.every((label) => NUMBERED.exec(label)?.[1] === prefix);
  const names = [wordsOfName(name), isNumbered ? prefix : ""];
  if (names.some((text) => MEASURE_NAME.test(text))) return null;
  const isBare = isNumbered && prefix === "";
  const isNamed = names.some((text) =>
    OWNER_NAME.test(text) && !(isBare && QUALIFIED_NAME.test(text))
  );
  if (!(isNamed && isNumbered) && mostAre(isPeriod)) return null;
  if (!isNumbered) return mostAre((label) => MEASURE.test(label)) && !isNamed ? null : { isNamed };
  return { isNamed, numbers: values.map((value) => Number(NUMBERED.exec(foldLabel(value))?.[2])) };
}

function isProse(label: string): boolean {
  return label.length > MAX_NAME_LENGTH || label.split(" ").length > MAX_NAME_WORDS ||
    /[。、]/.test(label);
}

/** A date, a lone weekday, month or quarter, or a label with a year, such as "spring 2020". */
function isPeriod(label: string): boolean {
  // Other plain numbers may be anything.
  if (/^\d+(?:\.0)?$/.test(label)) return /^(?:1[89]|20)\d\d(?:[01]\d(?:[0-3]\d)?)?\b/.test(label);
  return /^(?:.*\W)?(?:19|20)\d\d(?:\D.*)?$/.test(label) ||
    [label, `${label} 2000`, `2000年${label}`, `${label} 1 jan 2000`].map(readDate).some((
      { dmy, mdy },
    ) => dmy ?? mdy);
}
