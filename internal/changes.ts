// What is new and what grew since an earlier model, as the terminal and the report say it.

import { countOf, formatShare } from "./format.ts";

/** What the lines need of a run's record. */
interface ChangedRun {
  readonly changes?: { documents: number; kinds: readonly unknown[]; themesLeftOut: number };
  readonly topicSummaries: readonly {
    topic: number;
    words: readonly string[];
    share: number;
    earlierShare?: number;
    change?: string | null;
    verdict?: string | null;
  }[];
}

/** The lines on a run that went on from a model, or none for another run. */
export function changeLines({ changes, topicSummaries }: ChangedRun): string[] {
  if (!changes) return [];
  const { documents, kinds, themesLeftOut } = changes;
  const lines = [
    `Sizes are shares of the words in the ${countOf(documents, "new document")}`,
    "Scores are of the new documents too, so a topic that they seldom mention scores low",
  ];
  for (const kind of ["new", "grew"]) {
    for (const { topic, words, share, earlierShare = 0, change, verdict } of topicSummaries) {
      if (change !== kind) continue;
      const label = `topic ${topic} (${words.slice(0, 5).join(" ")})`;
      const size = `${label}, at ${formatShare(share)}`;
      const line = kind === "new"
        ? `New: ${size}`
        : `Grew: ${size}, against ${formatShare(earlierShare)} in all earlier documents together`;
      lines.push(verdict ? `${line}, but its verdict is "${verdict}"` : line);
    }
  }
  if (themesLeftOut > 0) {
    lines.push(
      `The number of topics that was set leaves no room for ${countOf(themesLeftOut, "new theme")}`,
    );
  } else if (!kinds.includes("new")) {
    lines.push(
      "No new theme was found, but a small one, or one in familiar words, is often missed",
    );
  }
  if (!kinds.includes("grew")) lines.push("No topic grew by clearly more than chance");
  return lines;
}
