import { parse } from "npm:csv-parse@7.0.3/sync";
import { quote } from "../corpus/errors.ts";

/**
 * Reads the topics' names from the CSV file that a report downloads, as it is or as a spreadsheet
 * saves it: with commas, semicolons or tabs, in any order, and with any other columns.
 *
 * @param text A table with the columns `topic` and `name`. Without a header, they are the first two.
 * @param topicCount The number of topics in the model.
 * @returns Each topic's name, or null where the file gives none.
 */
export function parseNames(text: string, topicCount: number): (string | null)[] {
  if (text.includes("\ufffd")) {
    throw new SyntaxError('Cannot read the names as they are not UTF-8: save as "CSV UTF-8"');
  }
  const rows = readRows(text);
  let [topicColumn, nameColumn] = [0, 1];
  if (rows.length > 0 && !/^\d+$/.test(rows[0][0].trim())) {
    const header = rows.shift()!.map((cell) => cell.trim().toLowerCase());
    [topicColumn, nameColumn] = [header.indexOf("topic"), header.indexOf("name")];
    if (topicColumn < 0 || nameColumn < 0) {
      throw new SyntaxError(
        `Cannot read the names as the header is ${quote(header.join(), 60)}: ` +
          'start the file with the line "topic,name"',
      );
    }
  }

  const names = new Map<number, string>();
  for (const row of rows) {
    const number = (row[topicColumn] ?? "").trim();
    if (!/^\d+$/.test(number) || +number >= topicCount) {
      throw new RangeError(
        `Cannot name topic ${quote(number, 60)} as the model's topics are numbered from 0 ` +
          `to ${topicCount - 1}: use the names file of this model`,
      );
    }
    if (names.has(+number)) {
      throw new RangeError(`Cannot name topic ${number} as it has two rows: remove one of them`);
    }
    const name = (row[nameColumn] ?? "").replace(/\s*[\r\n]\s*/g, " ").trim();
    // The page puts an apostrophe before a name that a spreadsheet would run as a formula.
    names.set(+number, name.replace(/^'(?='*[=+\-@])/, ""));
  }
  return Array.from({ length: topicCount }, (_, topic) => names.get(topic) || null);
}

function readRows(text: string): string[][] {
  try {
    return parse(text, {
      bom: true,
      delimiter: text.match(/[,;\t]/)?.[0] ?? ",",
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
    });
  } catch (cause) {
    throw new SyntaxError(
      "Cannot read the names as a quote is not closed: " +
        "put the name in double quotes, and double each quote within it",
      { cause },
    );
  }
}
