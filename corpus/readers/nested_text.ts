// The text of a cell that holds JSON, such as the turns of a conversation.

import { quoteSome } from "../../internal/errors.ts";
import { type Reading, skip } from "./record.ts";
import { countWords, isTextName, scoreOf } from "./text_column.ts";

const NESTED_START = /^[[{][\s[{]*"/;

/** Whether a text is more than a word, or a name such as `Ann Lee`. */
const isProse = (text: string): boolean => countWords(text) > (/\s\p{Ll}/u.test(text) ? 1 : 3);

/** The strings in a cell, each with its field's name, or nothing if the cell is not JSON. */
function stringsIn(cell: string): { name: string; text: string }[] | undefined {
  if (!NESTED_START.test(cell)) return;
  const strings: { name: string; text: string }[] = [];
  try {
    JSON.parse(cell, (key, text) => {
      if (typeof text === "string") strings.push({ name: /^\d+$/.test(key) ? "text" : key, text });
      else if (isProse(key)) strings.push({ name: key, text: "" });
    });
    return strings;
  } catch {
    return;
  }
}

/**
 * Gives a function that takes the names of fields out of a cell, and the fields that are labels in
 * `sample`. Roles, ids and speakers have a word for each value at most, once repeats count as one.
 * Prose always stays: as a value among labels, and as a name that does not come again.
 */
export function nestedText(reading: Reading, sample: string[]): (cell: string) => string {
  if (reading.options.keepSkipped) return (cell) => cell;
  const fields = Map.groupBy(sample.flatMap((cell) => stringsIn(cell) ?? []), ({ name }) => name);
  const labels = new Set(
    [...fields]
      .map(([name, all]) => ({ name, score: scoreOf(name, all.map(({ text }) => text)) }))
      .sort((a, b) => b.score - a.score)
      .filter(({ name, score }, rank) => rank > 0 && score <= 1 && !isTextName(name))
      .map(({ name }) => name),
  );
  const values = labels.size > 0 ? `, and the values of ${quoteSome([...labels], 5)}` : "";
  skip(reading, "fieldsWithinText", fields.size, `the names of fields within the text${values}`);
  return (cell) =>
    stringsIn(cell)?.flatMap(({ name, text }) => [
      isProse(name) && !fields.get(name)?.[1] && name,
      (!labels.has(name) || isProse(text)) && text,
    ]).filter(Boolean).join("\n\n") ?? cell;
}
