/** What each verdict on a topic means, as the terminal and the report say it. */
export const VERDICT_MEANINGS = {
  solid: "it comes back under other seeds",
  uncertain: "it may change under another seed, so check it before you rely on it",
  weak: "it may well be chance, so build no finding on it",
  "one document": "a single document supplies much of it, so it may be no theme of the others",
  "repeated text": "documents in nearly the same words supply much of it, so read them to tell " +
    "a common complaint from a form letter",
} as const;

/** A topic with less than this part of an even share of the tokens is dead. */
export const DEAD_SHARE = 0.02;
