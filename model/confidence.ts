// How far to trust the code that a model gives a document.

/** What a model that was learned from hand codes knows of them. */
export interface Coding {
  /** The column that held the hand codes. */
  readonly column: string;
  /** The log odds that a code is right: one weight for each of a document's signs of certainty. */
  readonly weights: readonly number[];
}

/** What inference knows of a document that has known words. */
export interface Evidence {
  /** Its tokens that the model knows. */
  readonly tokens: number;
  /** Its tokens that the model does not know, without stop words, where those were counted. */
  readonly unknownTokens?: number;
  /** Each topic's share. */
  readonly shares: readonly number[];
}

/** Keeps logarithms finite, and a share that is nearly 0 from counting for much. */
const LEAST_SHARE = 0.02;

/** A constant, how large the leading share is, how far it leads, and how many tokens say so. */
export function signsOf({ tokens, shares }: Evidence): number[] {
  let first = 0;
  let second = 0;
  for (const share of shares) {
    second = Math.max(second, Math.min(share, first));
    first = Math.max(first, share);
  }
  const lead = Math.log((first + LEAST_SHARE) / (second + LEAST_SHARE));
  return [1, first, lead, 1 / Math.sqrt(tokens)];
}

/** The chance, from 0 to 1, that a person would give a document its leading topic as a code. */
export function confidenceOf({ weights }: Coding, evidence: Evidence): number {
  const logOdds = signsOf(evidence).reduce((sum, sign, index) => sum + sign * weights[index], 0);
  const { tokens, unknownTokens = 0 } = evidence;
  // Hand-coded rows say nothing of texts in other words, so those lose in proportion.
  const familiarity = Math.min(1.5 * tokens / (tokens + unknownTokens), 1);
  return familiarity / (1 + Math.exp(-logOdds));
}
