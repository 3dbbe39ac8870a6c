/** The sizes and addresses that one worker's loops are written for. */
export interface Site {
  readonly stride: number;
  readonly responsibilityBytes: number;
  readonly isSparse: number;
  /** Sparse CGS sums its factors in blocks of 2 to this power topics. */
  readonly blockBits: number;
  readonly wordLists: number;
  readonly alpha: number;
  readonly wordTopic: number;
  readonly topicOfRank: number;
  /** Room for a few vectors, before the scratch rows. */
  readonly header: number;
  /** The address of a scratch row. */
  row(index: number): number;
}
