// How often `compareWording` lists a word when groups are dealt at random, where it should not, and
// how often it finds a word that was planted in one group.

import { randomStream, shuffle } from "../../internal/random.ts";
import {
  breakdowns,
  compareWording,
  type Corpus,
  infer,
  readCorpus,
  type ReadOptions,
  type TopicModel,
  train,
} from "../../mod.ts";
import { printHeader, printRow } from "../harness.ts";

/** A corpus with its model and shares. */
export interface Trained {
  readonly model: TopicModel;
  readonly corpus: Pick<Corpus, "documentCount" | "tokenCount" | "tokensOf">;
  readonly shares: readonly (number[] | null)[];
}

/** How groups are dealt. */
export interface WordsDesign {
  /** The groups' relative sizes. */
  readonly sizes: readonly number[];
  /** Each document's cluster. Whole clusters are then dealt, and the tests are told of them. */
  readonly clusters?: readonly string[];
}

async function study({ model, corpus, shares }: Trained, groups: number[], design: WordsDesign) {
  const rows = shares.map((shares, document) => ({
    values: [`${groups[document]}`, design.clusters?.[document] ?? ""],
    shares,
  }));
  const table = { columns: ["group", "cluster"], topicCount: model.topicCount, rows: () => rows };
  const cluster = design.clusters ? "cluster" : "none";
  const found = await breakdowns(table, { by: "group", cluster });
  return (await compareWording({ model, corpus, table }, found, { workers: 1 }))[0].differences;
}

function deal({ shares }: Trained, { sizes, clusters }: WordsDesign, seed: number): number[] {
  const owners = shares.map((_, document) => clusters?.[document] ?? document);
  const places = sizes.flatMap((size, group) => Array<number>(size).fill(group));
  const groupOf = new Map(
    shuffle([...new Set(owners)], seed).map((owner, at) => [owner, places[at % places.length]]),
  );
  return owners.map((owner) => groupOf.get(owner)!);
}

/** The number of words that each of some studies with random groups lists. */
export async function placeboWords(
  trained: Trained,
  design: WordsDesign,
  studies: number,
): Promise<number[]> {
  const counts = [];
  for (let seed = 0; seed < studies; seed++) {
    const differences = await study(trained, deal(trained, design, seed), design);
    counts.push(differences.flatMap(({ more, less }) => [...more, ...less]).length);
  }
  return counts;
}

/**
 * For each topic, plants its 30th word in the first group, in place of a part of the topic's tokens.
 * It gives the share of the topics in which that word is then listed.
 */
export async function plantedWords(
  trained: Trained,
  design: WordsDesign,
  part: number,
): Promise<number> {
  const { model, corpus, shares } = trained;
  const groups = deal(trained, design, 0);
  const planted = model.topics.map((topic) => model.topWords(topic, 30).at(-1)!.word);
  const indices = planted.map((word) => model.vocabulary.indexOf(word));
  function tokensOf(document: number): Uint32Array {
    const random = randomStream(document);
    return corpus.tokensOf(document).map((word) => {
      if (groups[document] > 0 || random() >= part) return word;
      let rest = random();
      for (const [topic, share] of shares[document]!.entries()) {
        rest -= share;
        if (rest < 0) return indices[topic];
      }
      return word;
    });
  }
  const differences = await study({ ...trained, corpus: { ...corpus, tokensOf } }, groups, design);
  return differences.filter(({ topic, group, more }) =>
    group === "0" && more.some(({ word }) => word === planted[topic])
  ).length / planted.length;
}

const SIZES = [[1, 1], [1, 19], Array(8).fill(1), Array(40).fill(1)];

/** Prints a table for some corpora. One with a column among `clusters` has whole clusters dealt. */
export async function printWords(
  paths: readonly (string | undefined)[],
  reading: ReadOptions,
  { topics, studies, clusters }: { topics: number[]; studies: number; clusters: string[] },
): Promise<void> {
  console.log(
    "\nWords listed for random groups, and words found that were planted in the first:\n",
  );
  printHeader("Corpus", "Groups", "Studies with a word", "Words", "2% found", "5% found");
  for (const path of paths) {
    const corpus = await readCorpus(path, reading);
    const { model } = await train(corpus, { topics: topics[0] });
    const rows = await Array.fromAsync(infer(model, corpus));
    const trained = { model, corpus, shares: rows.map(({ shares }) => shares) };
    const column = corpus.columns.find((name) => clusters.includes(name));
    const owners = column === undefined ? undefined : rows.map((row) => row.columns.get(column)!);
    for (const sizes of SIZES) {
      const design = { sizes, clusters: owners };
      const counts = await placeboWords(trained, design, studies);
      printRow(
        path ?? "Brown",
        sizes.length > 2 ? sizes.length : sizes.join(" to "),
        `${counts.filter(Boolean).length} of ${studies}`,
        counts.reduce((sum, count) => sum + count, 0),
        `${Math.round(100 * await plantedWords(trained, design, 0.02))}%`,
        `${Math.round(100 * await plantedWords(trained, design, 0.05))}%`,
      );
    }
  }
}
