// A row that was coded by hand keeps its code, whatever the model makes of its words.

import { indexOfLargest } from "../internal/largest.ts";
import { findCodesColumn, foldCode, splitCodes } from "../model/code_cells.ts";
import { editShares } from "../model/edit.ts";
import type { Inference } from "../model/shares.ts";
import type { TopicModel } from "../model/topic_model.ts";

/** A row whose hand code the model was not trained with, so that it has no topic. */
export interface NewCode {
  /** Tells it from the rows that have a topic or no word. */
  readonly status: "new code";
  /** Its number of known tokens. */
  readonly tokens: number;
  /** Always null. */
  readonly topic: null;
  /** Always null. */
  readonly shares: null;
  /** The code, as the row has it. It is "" if its column was left out as text. */
  readonly code: string;
  /** Always 1, as for any hand code. */
  readonly confidence: 1;
}

/** What it takes to know a model's codes in a table, as plain data. */
export interface Codebook extends Pick<TopicModel, "targets"> {
  readonly column: string;
  /** The trained topic of each folded code, and of any name that it has since been given. */
  readonly topics: ReadonlyMap<string, number>;
}

export function codebookOf({ coding, names, targets }: TopicModel): Codebook | undefined {
  if (!coding) return undefined;
  const topics = new Map<string, number>();
  for (const [topic, name] of [...names.entries(), ...coding.codes.entries()]) {
    if (name) topics.set(foldCode(name), topic);
  }
  return { column: coding.column, topics, targets };
}

/** The codes in a cell that the model lacks. */
export function newCodesIn(cell: string, { topics }: Codebook): string[] {
  return splitCodes(cell).filter((code) => !topics.has(foldCode(code)));
}

/** The topic of a hand-coded row. Of codes with equal shares, rounding aside, it is the first given. */
export function leadingCode(shares: readonly number[], first: number | null): number {
  const leader = indexOfLargest(shares);
  return first !== null && shares[leader] - shares[first] < 1e-4 ? first : leader;
}

/** Gives a function that puts a row's hand codes, if it has any, in place of what was inferred. */
export function handCoder(
  codebook: Codebook | undefined,
  columns: readonly string[],
): (inference: Inference, values: readonly string[]) => Inference | NewCode {
  const place = codebook ? findCodesColumn(columns, codebook.column) : -1;
  if (!codebook || place < 0) return (inference) => inference;
  const { topics, targets } = codebook;
  return (inference, values) => {
    const { tokens } = inference;
    const codes = splitCodes(values[place]);
    if (codes.length === 0) return inference;
    const known = codes.flatMap((code) => topics.get(foldCode(code)) ?? []);
    const kept = known.filter((topic) => targets[topic] !== null);
    if (kept.length > 0) {
      const shares = editShares(targets.map((_, topic) => Number(kept.includes(topic))), targets);
      const topic = leadingCode(shares, targets[kept[0]]);
      return { status: "ok", tokens, topic, shares, confidence: 1 };
    }
    const [code] = newCodesIn(values[place], codebook);
    if (code) return { status: "new code", tokens, topic: null, shares: null, code, confidence: 1 };
    // An edit has dropped its code, so any topic that is left is known to be wrong.
    return inference.shares ? { ...inference, confidence: 0 } : inference;
  };
}
