// How people write codes in a table's cells.

import { unguard } from "../internal/formulas.ts";
import type { TopicModel } from "./topic_model.ts";

/** A code as it is compared: without letter case, width or spaces. */
export function foldCode(code: string): string {
  return code.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "").toUpperCase().toLowerCase();
}

/** The codes in a cell, in its order and with their spacing tidied. A blank cell has none. */
export function splitCodes(cell = ""): string[] {
  if (cell === "") return [];
  return unguard(cell).split(/[|｜]/)
    .map((code) => code.trim().replace(/\s+/g, " "))
    .filter((code) => foldCode(code) !== "");
}

/** The place of the column of codes among a table's columns, or -1. */
export function findCodesColumn(columns: readonly string[], name: string): number {
  const folded = columns.map(foldCode);
  // A run's documents.csv has a `topic` of its own, and calls the user's `input_topic`.
  // It is known by its shares, since a run without text may leave out `topic_name`.
  const isRenamed = /^(topic|status)$/.test(foldCode(name)) &&
    folded.some((column) => /^topic_(name|\d+)$/.test(column));
  const renamed = folded.indexOf(`input_${foldCode(name)}`);
  return [isRenamed ? renamed : -1, columns.indexOf(name), folded.indexOf(foldCode(name)), renamed]
    .find((place) => place >= 0) ?? -1;
}

/** Whether a topic is a hand code. People say that it is a topic, however small or like another. */
export function isCode({ coding }: Pick<TopicModel, "coding">, topic: number): boolean {
  return Boolean(coding?.codes[topic]);
}
