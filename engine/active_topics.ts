// With many topics, a document has a use for only a few. CVB0 and inference then work on those alone,
// its active topics, so that their time and memory hardly grow with the number of topics.

/** The numbers of active topics that a document can have. Each gets its own kernel. */
const WIDTHS = [8, 16, 24, 32, 48, 64, 96, 128, 192, 256];

/** Up to this many topics, keeping all of them active costs little. */
export const FEW_TOPICS = 64;

/** The factor of CVB0 as published: every pair has all topics, and is updated in every sweep. */
export const ALL_TOPICS = Infinity;

/** What decides how many topics a document keeps: about the factor times the root of its number of pairs. */
export interface ActiveRule {
  readonly stride: number;
  readonly activeTopicFactor: number;
}

/** The factor for training. Large priors spread a document over more topics, and learned ones are small. */
export function activeTopicFactorFor(alphaSum = 1): number {
  return 1.4 * Math.max(alphaSum, 1) ** 0.3;
}

/**
 * The number of topics that a document works on, where `stride` stands for all. A chosen topic costs
 * about twice as much as one in a whole row, so a document that needs over half of them keeps all.
 */
export function widthFor(pairs: number, { stride, activeTopicFactor }: ActiveRule): number {
  const wanted = activeTopicFactor * Math.sqrt(pairs);
  for (const width of WIDTHS) if (width >= wanted) return 2 * width > stride ? stride : width;
  return stride;
}

/** Fills `chosen` with the topics that score highest, best first. Of equal scores, the first wins. */
export function chooseBest(scores: Float32Array, topicCount: number, chosen: Uint16Array): void {
  const last = chosen.length - 1;
  let floor = -Infinity;
  for (let topic = 0; topic < topicCount; topic++) {
    const score = scores[topic];
    if (topic > last && score <= floor) continue;
    let place = Math.min(topic, last);
    for (; place > 0 && scores[chosen[place - 1]] < score; place--) {
      chosen[place] = chosen[place - 1];
    }
    chosen[place] = topic;
    if (topic >= last) floor = scores[chosen[last]];
  }
}
