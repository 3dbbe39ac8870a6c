// Finds the topics that are mostly one text: a long document, or the near-copies of a short one.
// They may come back under every seed and have the best coherence, whether or not they are themes.

import { gatherData, sumCounts } from "../../cluster/collectives.ts";
import { positionOf } from "../../cluster/ranks.ts";
import type { Corpus } from "../../corpus/corpus.ts";
import { selectDocuments } from "../../corpus/split.ts";
import { Yielder } from "../../internal/event_loop.ts";
import type { WorkOptions } from "../../internal/options/work.ts";
import { inferBlocks } from "../../model/infer.ts";
import { scanMilliseconds, sharedCounts, slicesOf } from "../../model/slicing.ts";
import type { TopicModel } from "../../model/topic_model.ts";
import { streamTasks } from "../../workers/tasks.ts";
import { findCopies, MIN_COPIED_WORDS, PARTS, signatureOf, weighSlice } from "./copies.ts";

/** Copies are looked for where the texts of one signature come to this part of a topic. */
const SUSPECT_PART = 1 / 8;

/** Signatures are summed in so many bins for each topic, which keeps a bin far below that part. */
const BINS_PER_TOPIC = 512;

/** A text that may supply a topic, by its position in the input, and the part that it must. */
type Suspect = { readonly topic: number; readonly text: number; readonly part: number };

/** Goes through the documents, and gives those that may supply a topic. Most corpora have none. */
async function findSuspects(
  { topicCount, topicTokens, wordTopic }: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  { workers, signal }: WorkOptions,
): Promise<Map<number, Suspect[]>> {
  const suspects = new Map<number, Suspect[]>();
  // A document stands for one text in each topic: the last that it was found to be.
  const addSuspect = (document: number, suspect: Suspect): void => {
    const others = suspects.get(document)?.filter(({ topic }) => topic !== suspect.topic) ?? [];
    suspects.set(document, [...others, suspect]);
  };

  // Sum the tokens of the documents that have one signature, or share a bin by chance.
  const scan = { workers, signal, milliseconds: scanMilliseconds(corpus) };
  const lengths = new Uint32Array(corpus.documentCount);
  const binOf = new Uint32Array(lengths.length);
  const bins = new Float64Array(BINS_PER_TOPIC * topicCount);
  const yielder = new Yielder(signal);
  for (let document = 0; document < lengths.length; document++) {
    const tokens = corpus.tokensOf(document);
    lengths[document] = tokens.length;
    binOf[document] = signatureOf(tokens) % bins.length;
    if (tokens.length >= MIN_COPIED_WORDS) bins[binOf[document]] += tokens.length;
    if (yielder.isDue(tokens.length)) await yielder.yieldToEventLoop();
  }
  sumCounts(corpus.ranks, bins);

  // Weigh the documents that, alone or with their bin, are large enough for some topic.
  const bySize = topics.toSorted((a, b) => topicTokens[a] - topicTokens[b]);
  const large: number[] = [];
  const copyLimits: number[] = [];
  for (let document = 0; document < lengths.length; document++) {
    const binned = bins[binOf[document]];
    const copyLimit = binned > 2 * lengths[document] ? binned / SUSPECT_PART : 0;
    if ((copyLimit || lengths[document] / PARTS.alone) <= topicTokens[bySize[0]]) continue;
    large.push(document);
    copyLimits.push(copyLimit);
  }
  const weighed = selectDocuments(corpus, large);
  const findings = large.length === 0 ? [] : streamTasks(weighSlice, slicesOf(weighed, 1 << 16), {
    ...scan,
    common: { wordTopic: sharedCounts(wordTopic), topicTokens, bySize, copyLimits },
    milliseconds: scanMilliseconds(weighed) * (8 + topicCount / 25),
  });
  const originals = new Map<number, Suspect>();
  const texts: Record<number, number[]> = {};
  for await (const found of findings) {
    for (const { document: index, topic, part } of found) {
      const suspect = { topic, text: positionOf(large[index], corpus.ranks), part };
      if (part === PARTS.alone) addSuspect(large[index], suspect);
      else if (!originals.has(topic)) {
        originals.set(topic, suspect);
        texts[suspect.text] ??= Array.from(weighed.tokensOf(index));
      }
    }
  }
  const all = gatherData(corpus.ranks, [...originals.values()]).flat();
  if (all.length === 0) return suspects;
  Object.assign(texts, ...gatherData(corpus.ranks, texts));

  // Find those originals' near-copies. One text is often the original of many topics.
  const byTopic = Map.groupBy(all.sort((a, b) => a.text - b.text), ({ topic }) => topic);
  const firsts = byTopic.values().map(([first]) => first);
  const byText = [...Map.groupBy(firsts, ({ text }) => text).values()];
  const common = byText.map(([{ text }]) => new Uint32Array(texts[text]));
  for await (const copies of streamTasks(findCopies, slicesOf(corpus), { ...scan, common })) {
    for (const [document, original] of copies) {
      for (const suspect of byText[original]) addSuspect(document, suspect);
    }
  }
  return suspects;
}

/** The topics that one text supplies, and how many documents hold it. All ranks get one answer. */
export async function findSingleTexts(
  model: TopicModel,
  topics: readonly number[],
  corpus: Corpus,
  options: WorkOptions = {},
): Promise<Map<number, number>> {
  const suspects = await findSuspects(model, topics, corpus, options);
  const supplies: (Suspect & { tokens: number })[] = [];
  if (suspects.size > 0) {
    const chosen = selectDocuments(corpus, suspects.keys());
    const suspected = [...suspects.values()];
    const blocks = inferBlocks(model, [chosen], options);
    for await (const { first, result } of blocks) {
      result.forEach(({ tokens, shares }, index) => {
        for (const suspect of suspected[first + index]) {
          supplies.push({ ...suspect, tokens: Math.round(tokens * shares![suspect.topic]) });
        }
      });
    }
  }
  const all = gatherData(corpus.ranks, supplies).flat();
  const byText = Map.groupBy(all, ({ topic, text }) => `${topic} ${text}`);
  const single = byText.values().filter((copies) => {
    const [{ topic, part }] = copies;
    return copies.reduce((sum, { tokens }) => sum + tokens, 0) > part * model.topicTokens[topic];
  });
  return new Map(single.map((copies) => [copies[0].topic, copies.length]));
}
