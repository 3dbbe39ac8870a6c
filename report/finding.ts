// A finding is a few plain sentences, in parts, so that a page can link them and a terminal print them.

/** Text; a topic under its current name; a link to a part of the page, or of a topic's view; or a quotation. */
export type Part =
  | string
  | { readonly topic: number; readonly text?: string; readonly id?: string }
  | { readonly text: string; readonly id: string }
  | { readonly quotation: string };

export type Finding = readonly Part[];

/** How many of its words stand for a topic that has no name. */
export const LABEL_WORDS = 4;

/** Whether a finding is about one topic, and so is listed under the finding that introduces it. */
export function isItem([first]: Finding): boolean {
  return typeof first === "object" && "topic" in first;
}

/** A finding as plain text. */
export function plainFinding(
  finding: Finding,
  topics: readonly { topic: number; name: string | null; words: readonly string[] }[],
): string {
  return finding.map((part) => {
    if (typeof part === "string") return part;
    if ("quotation" in part) return ` “${part.quotation}”`;
    if (!("topic" in part) || part.text) return part.text;
    const { topic, name, words } = topics.find(({ topic }) => topic === part.topic)!;
    return `Topic ${topic} “${name || words.slice(0, LABEL_WORDS).join(", ")}”`;
  }).join("");
}
