/** What each verdict means, as the terminal and the report say it after "This topic". */
export const VERDICT_MEANINGS = {
  solid: "comes back when the analysis is repeated",
  uncertain: "may change if the analysis is repeated, so read it before you rely on it",
  weak: "may well be chance, so build no finding on it",
  "one document": "owes much to a single document, so it may be no theme of the others",
  "repeated text": "owes much to documents in nearly the same words, so read them to tell " +
    "a common complaint from a form letter",
} as const;

/** A topic with less than this part of an even share of the tokens is dead. */
export const DEAD_SHARE = 0.02;

/** How to read the figures of a run that went on from an earlier model. */
export const NEW_DOCUMENT_SCORES =
  "Sizes and scores are of the new documents, so a topic that they seldom mention scores low.";
