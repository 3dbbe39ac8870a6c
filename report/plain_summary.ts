import { countOf, formatNumber, formatShare } from "../internal/format.ts";
import { plainFinding } from "./finding.ts";
import { labelOf } from "./perplexity_chart.ts";
import type { PageData } from "./page_data.ts";

/** A page's findings as lines of text, for a viewer that runs no scripts, such as a mail preview. */
export function plainSummary(data: PageData): string[] {
  const lines = ["Open this file in a browser that runs JavaScript to see all of it."];
  if (data.source) lines.push(data.source);
  if (data.kind === "comparison") {
    return lines.concat(
      data.comparison.runs.map((run) =>
        `${labelOf(run)}: training perplexity ${formatNumber(run.trainingPerplexity, 1)} ` +
        `(lower is better), duplicated topics ${run.duplicatedTopics}`
      ),
    );
  }
  if (data.kind === "selection") {
    return lines.concat(
      data.selection.reason,
      data.selection.candidates.map(({ topics, heldOutPerplexity }) =>
        `${countOf(topics, "topic")}: held-out perplexity ` +
        `${formatNumber(heldOutPerplexity, 1)} (lower is better)`
      ),
    );
  }
  return lines.concat(
    Object.values(data.findings).flat().map((finding) => plainFinding(finding, data.topics)),
    data.run.warnings.map(({ message }) => message),
    data.topics.map(({ topic, name, share, dead, verdict, words }) =>
      `Topic ${topic}${name && `, ${name}`} (${formatShare(share)}${
        verdict ? `, ${verdict}` : ""
      }): ` +
      (dead ? "dead" : words.join(", "))
    ),
    data.methods.paragraph,
  );
}
