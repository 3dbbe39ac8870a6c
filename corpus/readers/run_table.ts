// A run's documents.csv as an input, as for the sub-topics of one topic.

import { CONDITION, unquote } from "../rows/condition.ts";
import { foldLabel } from "../../internal/labels.ts";
import type { TableOptions } from "./record.ts";

/** Whether a table has the columns that a run, or `infer`, writes first. */
export function isRunTable(names: readonly string[]): boolean {
  return /^id,status,tokens,topic,topic_\d+$/.test(names.slice(0, 5).join());
}

/** Whether a column holds the old run's figures, which chosen or coded rows do without. */
export function isOldFigure(name: string, { where, codes }: TableOptions): boolean {
  const needed = [where ?? []].flat().map((written) =>
    foldLabel(unquote(CONDITION.exec(written)![1]))
  );
  if (codes !== undefined) needed.push(foldLabel(codes));
  return needed.length > 0 && /^(status|tokens|topic_\d+)$/.test(name) && !needed.includes(name);
}

/** Whether a run's first rows show that it was made of sentences. */
export function holdsSentences(names: readonly string[], rows: readonly string[][]): boolean {
  const place = names.indexOf("sentence");
  return rows.every((row) => /^\d+$/.test(row[place])) &&
    rows.some((row, at) => row[0] === rows[at - 1]?.[0] && +row[place] > +rows[at - 1][place]);
}
