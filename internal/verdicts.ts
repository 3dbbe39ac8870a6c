/** What each verdict on a topic means, as the terminal and the report say it. */
export const VERDICT_MEANINGS = {
  solid: "it comes back under other seeds",
  uncertain: "it may change under another seed, so check it before you rely on it",
  weak: "it may well be chance, so build no finding on it",
  "one document": "it rests on one document, or on copies of one text",
} as const;
