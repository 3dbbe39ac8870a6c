import type { InputOptions } from "../input_options.ts";
import type { Records, Schema } from "../readers/record.ts";
import { splitRecords } from "./sentences.ts";
import { chooseRows } from "./where.ts";

/** The documents that the options make of an input's records: the chosen ones, or their sentences. */
export function documentsOf(input: Records, schema: Schema, options: InputOptions): Records {
  const chosen = [options.where ?? []].flat().length > 0
    ? chooseRows(input, schema, options)
    : input;
  return options.sentences ? splitRecords(chosen, schema) : chosen;
}
