// A finding is a few plain sentences, in parts, so that a page can link them and a terminal print them.

/** Text; a topic under its current name; a link to a part of the page, or of a topic's view; or a quotation. */
export type Part =
  | string
  | { readonly topic: number; readonly text?: string; readonly id?: string }
  | { readonly text: string; readonly id: string }
  | { readonly quotation: string };

export type Finding = readonly Part[];

/** A finding as plain text. `labelOf` gives a topic's name or words. */
export function plainFinding(finding: Finding, labelOf: (topic: number) => string): string {
  return finding.map((part) => {
    if (typeof part === "string") return part;
    if ("quotation" in part) return ` “${part.quotation}”`;
    return "topic" in part
      ? part.text ?? `Topic ${part.topic} (${labelOf(part.topic)})`
      : part.text;
  }).join("");
}
