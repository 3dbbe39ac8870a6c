// @ts-nocheck: tests go without type annotations
import { dirname, join } from "node:path";
import {
  type Corpus,
  corpusFromTexts,
  type FromTextsOptions,
  readCorpus,
  type ReadOptions,
} from "../../corpus/mod.ts";
import { shuffle } from "../../internal/random.ts";

/** A temporary folder with some files. Its name has a space and a letter outside ASCII. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const root = Deno.makeTempDirSync({ prefix: "données du jour " });
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(root, name)), { recursive: true });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(join(root, name), bytes);
  }
  return {
    root,
    path: (name: string) => join(root, name),
    [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }),
  };
}

export async function read(name: string, content: string | Uint8Array, options?: ReadOptions) {
  using folder = folderWith({ [name]: content });
  return await readCorpus(folder.path(name), options);
}

/** Each document's words, with spaces between. */
export function linesOf(corpus: Corpus) {
  return Array.from(
    { length: corpus.documentCount },
    (_, document) =>
      [...corpus.tokensOf(document)].map((word) => corpus.vocabulary[word]).join(" "),
  );
}

/** The words of each of some texts, with spaces between. */
export async function wordsOf(texts: string[], options?: FromTextsOptions) {
  return linesOf(await corpusFromTexts(texts, options));
}

/** The corpus of some texts, and the notices that were given. */
export async function withNotices(texts: string[], options?: FromTextsOptions) {
  const notices: string[] = [];
  const onNotice = (message: string) => notices.push(message);
  return { corpus: await corpusFromTexts(texts, { ...options, onNotice }), notices };
}

/** Each document's id, other cells and words. */
export function tableOf(corpus: Corpus) {
  return linesOf(corpus).map((line, document) => {
    const { id, values } = corpus.rowOf(document);
    return [id, ...values, line];
  });
}

/** All that a corpus holds, as plain data, apart from its file's encoding. */
export function contentsOf(corpus: Corpus) {
  const { vocabulary, columns, preprocessing, summary } = corpus;
  const settings = { ...corpus.settings, encoding: undefined };
  return { vocabulary, columns, preprocessing, summary, settings, table: tableOf(corpus) };
}

/** Made-up English, with enough words for the default pruning and phrases. */
export function madeUpTexts(count: number, length = 40) {
  const words = Array.from({ length: 1500 }, (_, index) => `w${index}`);
  return Array.from({ length: count }, (_, index) =>
    [
      ...shuffle(words.slice(), index).slice(0, length),
      index % 5 === 0 ? "and the United Nations agreed." : "",
      index % 7 === 0 ? "Climate changes? Climate-change is real, climate change too." : "",
      index % 11 === 0 ? `rare${index} batteries.` : "",
      "everywhere7",
    ].join(" "));
}
