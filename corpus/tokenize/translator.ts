import { type Block, renumber } from "../storage/block.ts";
import type { Tokenized } from "./tokenizer.ts";

/** Gives a form the number that the caller knows it by. */
export type Numbering = (form: string) => number;

/** Documents in the caller's numbers, and how many stop words they lost. */
export interface NumberedBlock extends Block {
  readonly stopped: number;
  /** The number of documents that lost markup. */
  readonly withMarkup?: number;
}

/**
 * Gives a function that turns one tokenizer's results, in order, into the caller's numbers. The
 * stop words that were met are numbered too, so that the caller can tell which those are.
 */
export function translator(numbering: Numbering): (result: Tokenized) => NumberedBlock {
  const table: number[] = [];
  return (result) => {
    while (table.length < result.firstNewForm) table.push(0);
    table.length = result.firstNewForm;
    for (const form of result.newForms) table.push(numbering(form));
    for (const word of result.newStopwords) numbering(word);
    renumber(result, table);
    const { tokens, ends, stopped, withMarkup } = result;
    return { tokens, ends, stopped, withMarkup };
  };
}
