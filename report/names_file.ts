import { csvFile } from "./csv.ts";

/** Writes the file that `parseNames` reads. The page runs this. */
export function formatNames(
  names: readonly string[],
  words: readonly (readonly string[])[],
): string {
  const rows = names.map((name, topic) => [topic, name, words[topic].join(" ")]);
  return csvFile([["topic", "name", "words"], ...rows]);
}
