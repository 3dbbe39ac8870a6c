// How often going on from a model finds a new theme: in random batches of documents like the model's,
// where it should not, and in batches with categories that the model never saw, where it should.

import { join } from "node:path";
import { readLines } from "../../corpus/readers/file.ts";
import { shuffle } from "../../internal/random.ts";
import { type Corpus, readCorpus, type ReadOptions, type TopicModel, train } from "../../mod.ts";
import { printHeader, printRow, SCRATCH } from "../harness.ts";

/** What the batches of one size gave. */
export interface NoveltyRow {
  /** The documents in a batch. */
  readonly documents: number;
  /** The batches of each kind. */
  readonly batches: number;
  /** The random batches that got a new topic. */
  readonly falseNew: number;
  /** The random batches in which a topic was said to have grown. */
  readonly falseGrew: number;
  /** The unseen categories in the other batches, which have one or two each. */
  readonly unseen: number;
  /** Those that supply most of the documents that some new topic leads. */
  readonly found: number;
  /** The new topics of those batches. */
  readonly newTopics: number;
  /** Those that lead mostly documents of old categories. */
  readonly wrongTopics: number;
}

/** The share of a batch that an unseen category has, if it has so many documents. */
const UNSEEN_SHARE = 0.2;

/** The most documents that the earlier model is trained on. It gets half at most. */
const EARLIER_DOCUMENTS = 5000;

/** Keeps some of a corpus's categories and half of its documents from a model, and goes on with them. */
export async function calibrateNovelty(
  texts: readonly string[],
  categories: readonly string[],
  readTexts: (texts: string[], from?: TopicModel) => Promise<Corpus>,
  { sizes = [30, 100, 500, 2000], batches = 10, topics = 20, seed = 0 } = {},
): Promise<NoveltyRow[]> {
  // Each part is read for itself, so that it loses its own rare words as a user's would.
  const read = (documents: number[], from?: TopicModel): Promise<Corpus> =>
    readTexts(documents.map((document) => texts[document]), from);
  const all = shuffle([...categories.keys()], seed);
  const members = Map.groupBy(all, (document) => categories[document]);
  const large = [...members.keys()].filter((name) =>
    members.get(name)!.length >= all.length / members.size / 2
  );
  const unseen = shuffle(large.sort(), seed).slice(0, large.length < 12 ? 2 : 4);
  const pool = all.filter((document) => !unseen.includes(categories[document]));
  const earlier = pool.splice(0, Math.min(pool.length / 2, EARLIER_DOCUMENTS));
  const from = (await train(await read(earlier), { topics, workers: 1 })).model;
  const goOn = async (documents: number[], seed: number) =>
    await train(await read(documents, from), { from, seed, workers: 1 });

  const rows = [];
  for (const documents of sizes.filter((size) => size <= pool.length)) {
    const counts = { falseNew: 0, falseGrew: 0, unseen: 0, found: 0, newTopics: 0, wrongTopics: 0 };
    for (let batch = 0; batch < batches; batch++) {
      const random = shuffle([...pool], documents + batch).slice(0, documents);
      const same = await goOn(random, batch);
      counts.falseNew += Number(same.model.topicCount > topics);
      counts.falseGrew += Number(same.changes!.kinds.includes("grew"));

      const names = shuffle([...unseen], batch).slice(0, 1 + batch % 2);
      const fresh = names.flatMap((name) =>
        shuffle([...members.get(name)!], batch).slice(0, UNSEEN_SHARE * documents)
      );
      const mixed = [...fresh, ...random.slice(fresh.length)];
      const { model, changes } = await goOn(mixed, batch);
      const led = Map.groupBy(mixed, (document) => model.infer(texts[document]).topic);
      const found = new Set<string>();
      for (const topic of model.topics.filter((topic) => changes!.kinds[topic] === "new")) {
        const own = (led.get(topic) ?? []).map((document) => categories[document]);
        const isMost = (names: string[]): boolean =>
          2 * own.filter((name) => names.includes(name)).length > own.length;
        for (const name of names.filter((name) => isMost([name]))) found.add(name);
        counts.newTopics++;
        counts.wrongTopics += Number(!isMost(names));
      }
      counts.unseen += names.length;
      counts.found += found.size;
    }
    rows.push({ documents, batches, ...counts });
  }
  return rows;
}

/** Prints the rates for corpora that have a document on each line, and a file of labels. */
export async function printNovelty(
  paths: readonly string[],
  { format }: ReadOptions,
  batches: number,
): Promise<void> {
  const file = join(SCRATCH, "batch.txt");
  const readTexts = (texts: string[], from?: TopicModel): Promise<Corpus> => {
    Deno.writeTextFileSync(file, `${texts.join("\n")}\n`);
    return readCorpus(file, { format, from, workers: 1 });
  };
  console.log("\nWhat going on from a model calls new:\n");
  printHeader(
    "Corpus",
    "Documents",
    "Batches",
    "Falsely new",
    "Falsely grew",
    "Unseen categories",
    "Found",
    "New topics",
    "Of old categories",
  );
  for (const path of paths) {
    const texts = await readLines(path);
    const categories = await readLines(path.replace(/\.txt(?=(\.gz)?$)/, ".labels"));
    for (const row of await calibrateNovelty(texts, categories, readTexts, { batches })) {
      printRow(path, ...Object.values(row));
    }
  }
}
