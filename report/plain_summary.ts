import { countOf, formatNumber, formatShare } from "../internal/format.ts";
import { labelOf } from "./perplexity_chart.ts";
import type { PageData } from "./page_data.ts";

/** A page's findings as lines of text, for a viewer that runs no scripts, such as a mail preview. */
export function plainSummary(data: PageData): string[] {
  return [
    "Open this file in a browser that runs JavaScript to see all of it.",
    ...data.source ? [data.source] : [],
    ...findings(data),
  ];
}

function findings(data: PageData): string[] {
  switch (data.kind) {
    case "report":
      return [
        ...data.run.warnings.map(({ message }) => message),
        ...data.topics.map(({ topic, name, share, dead, verdict, words }) =>
          `Topic ${topic}${name && `, ${name}`} (${formatShare(share)}${
            verdict ? `, ${verdict}` : ""
          }): ` +
          (dead ? "dead" : words.join(", "))
        ),
        data.methods.paragraph,
      ];
    case "comparison":
      return data.comparison.runs.map((run) =>
        `${labelOf(run)}: training perplexity ${formatNumber(run.trainingPerplexity, 1)} ` +
        `(lower is better), duplicated topics ${run.duplicatedTopics}`
      );
    case "selection":
      return [
        data.selection.reason,
        ...data.selection.candidates.map(({ topics, heldOutPerplexity }) =>
          `${countOf(topics, "topic")}: held-out perplexity ` +
          `${formatNumber(heldOutPerplexity, 1)} (lower is better)`
        ),
      ];
  }
}
