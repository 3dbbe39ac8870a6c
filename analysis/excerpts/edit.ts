import { indexOfLargest } from "../../internal/largest.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import type { Excerpt } from "./finder.ts";
import { cutText, cuttingFor } from "./cutter.ts";
import { DEFAULT_EXCERPTS, type ExcerptCount, keepBest, scoreOf } from "./ranking.ts";

/**
 * Brings excerpts into line with an edit of their model, without the documents' texts. A merged
 * topic gets the best of its parts' documents.
 *
 * @param excerpts Each topic's excerpts before the edit.
 * @param model The edited model.
 * @param sharesOf The edited shares of the document at a position, or null if it is empty.
 * @param count The number of excerpts that was asked for.
 */
export async function editExcerpts(
  excerpts: readonly (readonly Excerpt[])[],
  model: TopicModel,
  sharesOf: (position: number) => ArrayLike<number> | null,
  count: ExcerptCount = DEFAULT_EXCERPTS,
): Promise<Excerpt[][]> {
  await model.prepare();
  const cutting = cuttingFor(model, Infinity);
  const edited = excerpts.map((): Excerpt[] => []);
  excerpts.forEach((list, before) => {
    for (const excerpt of list) {
      const { position, tokens, text } = excerpt;
      const shares = sharesOf(position);
      const leading = shares ? indexOfLargest(shares) : model.topicCount;
      const topic = count === "all" ? leading : model.targets[before];
      if (topic === null) continue;
      const share = shares?.[topic] ?? 0;
      const [{ marks, words, text: trimmed }] = cutText({ text, topics: [topic] }, cutting, model);
      const score = scoreOf(share, tokens);
      edited[topic].push({ ...excerpt, text: trimmed, marks, words, share, score });
    }
  });
  return edited.map((list) => keepBest(list, count));
}
