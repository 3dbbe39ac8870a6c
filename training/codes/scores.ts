// How well a model agrees with hand codes that it has not seen.

/** How well one code is found, by cross-validation. */
export interface CodeScore {
  /** The code's topic. */
  readonly topic: number;
  /** The code. */
  readonly name: string;
  /** The hand-coded documents that have it. */
  readonly examples: number;
  /** Of the documents that the model gave it, the share that have it. Null if there were none. */
  readonly precision: number | null;
  /** Of the documents that have it, the share that the model found. Null if there were none. */
  readonly recall: number | null;
}

/** How far to trust a model that was learned from hand codes. */
export interface CodeScores {
  /** The column that held the hand codes. */
  readonly column: string;
  /** The hand-coded documents that were learned from. */
  readonly codedDocuments: number;
  /** Cohen's kappa to expect on documents that were not coded: 1 is full agreement, and 0 chance. */
  readonly kappa: number;
  /** Each code's figures, in the order of the topics. */
  readonly perCode: CodeScore[];
}
