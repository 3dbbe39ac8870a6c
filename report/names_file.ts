import { csvFile } from "./csv.ts";

/** Writes the file that `parseNames` reads. The top words tie each name to its topic. */
export function formatNames(
  topics: readonly { topic: number; name: string | null; words: readonly string[] }[],
): string {
  const rows = topics
    .map(({ topic, name, words }) => [topic, name ?? "", words.slice(0, 10).join(" ")]);
  return csvFile([["topic", "name", "words"], ...rows]);
}
