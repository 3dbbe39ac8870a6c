// Reading a column as an outcome: numbers, ratings such as "4 stars" or "4/5", or yes and no.

import { optionName, quote, quoteSome } from "../../internal/errors.ts";
import { foldLabel, MISSING } from "../../internal/labels.ts";
import { leftOut } from "../groups/date_column.ts";
import { type Column, countWhere } from "../groups/table.ts";
import { readAmounts, splitRating } from "./quantities.ts";
import { refusal } from "./question.ts";

const YES = /^(?:y|yes|t|true|ja|oui|s[ií]|sim|はい|是)$/;
const NO = /^(?:n|no|f|false|nein|non|não|いいえ|否)$/;

/** Each value's number, or null to leave its documents out. */
export function readOutcome(column: Column, notes: string[]): (number | null)[] {
  const { name, values } = column;
  const labels = values.map(foldLabel);
  const ratings = labels.map(splitRating);
  const numbers = readAmounts(labels.map((label, at) => {
    if (YES.test(label)) return "1";
    return NO.test(label) ? "0" : ratings[at][0];
  }));
  const isWords = (at: number): boolean => numbers[at] === null && !MISSING.test(labels[at]);
  const example = quote(values.find((_, at) => isWords(at)) ?? "");
  const inWords = countWhere(column, isWords);
  const read = countWhere(column, (at) => numbers[at] !== null);
  if (inWords > 0 && inWords >= read) {
    throw refusal(
      `${quote(name)} has values such as ${example}: an outcome is a number, or yes and no, ` +
        `so compare these with ${optionName("by")}`,
    );
  }
  // Neither "2 hours" and "5 minutes" nor "no" and "3" are on one scale.
  const isAnswer = (label: string): boolean => YES.test(label) || NO.test(label);
  const hasAnswers = labels.some(isAnswer);
  const scales = new Map<unknown, string>();
  numbers.forEach((number, at) => {
    const isEither = hasAnswers && (number === 0 || number === 1);
    if (number !== null) scales.set(ratings[at][1] ?? isEither, values[at]);
  });
  if (scales.size > 1) {
    throw refusal(`${quote(name)} mixes ${quoteSome([...scales.values()], 3)}: use one scale`);
  }
  const blanks = column.codes.length - read - inWords;
  const [yes, no] = [1, 0].map((number) => quote(values[numbers.indexOf(number)] ?? ""));
  if (hasAnswers) notes.push(`In ${quote(name)}, ${yes} counts as 1 and ${no} as 0.`);
  if (blanks > 0) notes.push(leftOut(blanks, name, "blank or NA"));
  if (inWords > 0) notes.push(leftOut(inWords, name, `not on its scale, such as ${example}`));
  return numbers;
}
