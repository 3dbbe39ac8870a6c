// Making a document of each sentence.

import { checkLimit, MAX_DOCUMENTS } from "../limits.ts";
import type { InputRecord, Records, Schema } from "../readers/record.ts";
import { sentencesOf } from "./segmenter.ts";

const GROUP_SIZE = 1024;

/** Gives a record for each sentence, with its number from 1. A row without text keeps one record. */
export async function* splitRecords(input: Records, schema: Schema): Records {
  let place: number | undefined;
  let count = 0;
  const group: InputRecord[] = [];
  for await (const records of input) {
    // The table of a run on sentences has been split already.
    if (place === undefined && schema.hasSentences) {
      yield records;
      continue;
    }
    place ??= schema.placeSentences();
    for (const { id, text, values = [] } of records) {
      let number = 0;
      for (const sentence of sentencesOf(text)) {
        const cells = values.slice();
        cells[place] = String(++number);
        checkLimit(++count, MAX_DOCUMENTS, "the input", "sentences", "split it");
        if (group.push({ id, text: sentence, values: cells }) === GROUP_SIZE) yield group.splice(0);
      }
    }
    if (group.length > 0) yield group.splice(0);
  }
}

/**
 * Numbers the rows that sentences came from, given each one's number and id in order. The numbers
 * alone tell, as ids may repeat or be blank, unless some sentences were left out.
 */
export function rowsOfSentences(numbers: ArrayLike<number>, ids: ArrayLike<unknown>): Int32Array {
  const rows = new Int32Array(numbers.length);
  const areAll = rows.every((_, at) => numbers[at] === 1 || numbers[at] === numbers[at - 1] + 1);
  for (let at = 1; at < rows.length; at++) {
    const goesOn = numbers[at] > numbers[at - 1] && (areAll || ids[at] === ids[at - 1]);
    rows[at] = rows[at - 1] + Number(!goesOn);
  }
  return rows;
}
