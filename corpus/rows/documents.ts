import { OptionError, optionName } from "../../internal/errors.ts";
import type { Preprocessing } from "../corpus.ts";
import type { InputOptions } from "../input_options.ts";
import type { Records, Schema, TableOptions } from "../readers/record.ts";
import { splitRecords } from "./sentences.ts";
import { chooseRows } from "./where.ts";

/** Adds the defaults that a model brings: its columns, and whether its documents were sentences. */
export function asInTraining<Options extends InputOptions>(
  options: Options,
  content: string,
  trained?: Preprocessing,
): Options & TableOptions {
  const { sentences = content === "text" && Boolean(trained?.sentences) } = options;
  if (sentences && content !== "text") {
    throw new OptionError(
      `Cannot use ${optionName("sentences")} as the input is read as ${content}: give raw text`,
    );
  }
  if (sentences && !options.sentences) {
    options.onNotice?.(
      "Taking each sentence as a document, as in training; " +
        `${optionName("sentences", false)} keeps texts whole`,
    );
  }
  return { ...options, sentences, trainedText: trained?.textColumns, trainedId: trained?.idColumn };
}

/** The documents that the options make of an input's records: the chosen ones, or their sentences. */
export function documentsOf(input: Records, schema: Schema, options: InputOptions): Records {
  const chosen = [options.where ?? []].flat().length > 0
    ? chooseRows(input, schema, options)
    : input;
  return options.sentences ? splitRecords(chosen, schema) : chosen;
}
