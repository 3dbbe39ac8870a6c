/** The numbers of a model's or a table's topics, without those that an edit removed. */
export function keptTopics(
  { topicCount, removed = [] }: { topicCount: number; removed?: readonly number[] },
): number[] {
  return [...new Set(Array(topicCount).keys()).difference(new Set(removed))];
}
