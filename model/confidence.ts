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

/** One word may be meant in any way, however well it usually predicts a code. */
const MOST_FOR_ONE_TOKEN = 0.45;

/** A near tie is doubtful even if every hand-coded row was easy. These weights say how doubtful. */
const NEAR_TIE = [-1, 0, 4, 0];

/** How far the largest share is above the next, as the logarithm of their ratio. */
export function leadOf({ shares }: Evidence): number {
  let first = 0;
  let second = 0;
  for (const share of shares) {
    second = Math.max(second, Math.min(share, first));
    first = Math.max(first, share);
  }
  return Math.log((first + LEAST_SHARE) / (second + LEAST_SHARE));
}

/** A constant, how large the leading share is, how far it leads, and how few tokens say so. */
export function signsOf(evidence: Evidence): number[] {
  return [1, Math.max(...evidence.shares), leadOf(evidence), 1 / Math.sqrt(evidence.tokens)];
}

/** The logistic function of some signs' weighted sum. */
export function chanceOf(signs: readonly number[], weights: readonly number[]): number {
  return 1 / (1 + Math.exp(-signs.reduce((sum, sign, index) => sum + sign * weights[index], 0)));
}

/** The chance, from 0 to 1, that a person would give a document its leading topic as a code. */
export function confidenceOf({ weights }: Coding, evidence: Evidence): number {
  const { tokens, unknownTokens = 0 } = evidence;
  // Hand-coded rows say little of a text that is mostly in other words.
  const familiarity = Math.min(2 * tokens / (tokens + unknownTokens), 1) ** 2;
  const signs = signsOf(evidence);
  const chance = familiarity * Math.min(chanceOf(signs, weights), chanceOf(signs, NEAR_TIE));
  return tokens > 1 ? chance : Math.min(chance, MOST_FOR_ONE_TOKEN);
}
