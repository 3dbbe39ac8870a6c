import { indexOfLargest } from "../../internal/largest.ts";
import { MIN_COUNT } from "../../model/top_words.ts";
import { hashText } from "./hash.ts";
import {
  checkExcerptCount,
  type ExcerptCount,
  keepBest,
  MIN_FRACTION_OF_BEST,
  scoreOf,
  type Typicality,
} from "./ranking.ts";

/** A document that may stand for a topic. */
export interface Candidate extends Typicality {
  /** The document's number in its source. */
  readonly document: number;
}

export interface ShortlistRules {
  readonly count: ExcerptCount;
  /** For each topic, a score below which no document can be among its best. */
  readonly floors: Float64Array;
}

/** The documents that may yet be each topic's most typical. */
export class Shortlist {
  readonly count: ExcerptCount;
  readonly lists: Candidate[][];
  readonly #floors: Float64Array;

  constructor({ count, floors }: ShortlistRules) {
    this.count = count;
    this.lists = Array.from({ length: floors.length + Number(count === "all") }, () => []);
    this.#floors = floors.slice();
  }

  /** Considers a document for every topic. Its text is asked for only if it is listed. */
  add(
    document: number,
    position: number,
    { tokens, shares }: { tokens: number; shares: ArrayLike<number> | null },
    text: () => string,
  ): void {
    const floors = this.#floors;
    let fingerprint: number | undefined;
    const offer = (topic: number, share: number): void => {
      const score = scoreOf(share, tokens);
      if (this.count !== "all" && score < floors[topic]) return;
      fingerprint ??= hashText(text());
      this.offer(topic, { document, position, share, tokens, score, fingerprint });
    };
    if (this.count === "all") {
      checkExcerptCount(this.count, position + 1);
      const topic = shares ? indexOfLargest(shares) : floors.length;
      return offer(topic, shares?.[topic] ?? 0);
    }
    for (let topic = 0; shares !== null && topic < floors.length; topic++) {
      const share = shares[topic];
      // A score never exceeds its share, so most documents stop here.
      if (share >= floors[topic] && share * tokens >= MIN_COUNT) offer(topic, share);
    }
  }

  /** Lists a document for a topic. */
  offer(topic: number, candidate: Candidate): void {
    const { count, lists } = this;
    const length = lists[topic].push(candidate);
    if (count === "all" || length < 2 * count) return;
    const best = keepBest(lists[topic], count);
    lists[topic] = best;
    this.#floors[topic] = best[count - 1]?.score ??
      (best[0]?.score ?? Infinity) * MIN_FRACTION_OF_BEST;
  }
}
