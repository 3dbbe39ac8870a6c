import type { TopicModel } from "../model/topic_model.ts";

/** What an export needs of a document. The rows that {@linkcode infer} gives will do. */
export interface ExportedDocument {
  /** Its number of tokens. */
  readonly tokens: number;
  /** Its topic shares, or null if it is empty. */
  readonly shares: readonly number[] | null;
}

/**
 * Streams the JSON object whose fields are the arguments of pyLDAvis's `prepare`. Topics that
 * an edit removed are left out.
 *
 * @param model The trained model.
 * @param documents Its documents. Empty ones are left out, as they have no shares.
 * @returns Pieces of text, which together are the object.
 */
export async function* exportLdavis(
  model: TopicModel,
  documents: AsyncIterable<ExportedDocument> | Iterable<ExportedDocument>,
): AsyncIterable<string> {
  const { vocabulary, wordTokens, topics } = model;
  yield `{"vocab":${JSON.stringify(vocabulary)},\n`;
  yield `"term_frequency":[${wordTokens.map(Math.round)}],\n"topic_term_dists":[`;
  for (const topic of topics) {
    const row = vocabulary.map((_, word) => model.probability(topic, word));
    yield `${topic > topics[0] ? "," : ""}\n[${row}]`;
  }
  yield '],\n"doc_topic_dists":[';
  const lengths: number[] = [];
  for await (const { tokens, shares } of documents) {
    if (shares === null) continue;
    yield `${lengths.push(tokens) > 1 ? "," : ""}\n[${topics.map((topic) => shares[topic])}]`;
  }
  yield `],\n"doc_lengths":[${lengths}]}\n`;
}
