// tokens.bin lets words be counted again for other groups. documents.csv cannot, as it cuts long
// texts and has none for bags of words. For each document in input order, the file has its number of
// tokens and then their indices in the vocabulary, all as little-endian 32-bit numbers.

import { join } from "node:path";
import type { Corpus } from "../corpus/corpus.ts";
import { bytesOf, crc32 } from "../internal/bytes.ts";
import { writeFully } from "../internal/files.ts";
import type { Tokens } from "../model/slicing.ts";
import { damaged, FILES, has, readFile } from "./files.ts";
import type { RunFolder } from "./folder.ts";

/** Gives the file's bytes, in pieces. */
export type TokenSource = () => Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

const DOCUMENTS_PER_PIECE = 1024;

function pack(documents: readonly Uint32Array[]): Uint8Array {
  const numbers = new Uint32Array(documents.reduce((sum, { length }) => sum + 1 + length, 0));
  let at = 0;
  for (const tokens of documents) {
    numbers[at] = tokens.length;
    numbers.set(tokens, at + 1);
    at += 1 + tokens.length;
  }
  return bytesOf(numbers);
}

function unpack(bytes: Uint8Array): Tokens {
  const aligned = bytes.byteOffset % 4 ? new Uint8Array(bytes) : bytes;
  const numbers = new Uint32Array(aligned.buffer, aligned.byteOffset, bytes.length / 4);
  const starts: number[] = [];
  for (let at = 0; at < numbers.length; at += 1 + numbers[at]) starts.push(at);
  return {
    documentCount: starts.length,
    tokenCount: numbers.length - starts.length,
    tokensOf: (document) => numbers.subarray(starts[document] + 1, starts[document + 1]),
  };
}

/** The file for a corpus. Every rank must go through it. */
export function* packTokens({ ranks, documentCount, tokensOf }: Corpus): Generator<Uint8Array> {
  for (let first = 0;; first += DOCUMENTS_PER_PIECE) {
    const length = Math.min(DOCUMENTS_PER_PIECE, documentCount - first);
    const own = pack(Array.from({ length }, (_, at) => tokensOf(first + at)));
    const all = ranks.allGather(own).map(unpack);
    if (all[0].documentCount === 0) return;
    // Each rank holds every nth document.
    const count = all.reduce((sum, part) => sum + part.documentCount, 0);
    const documentAt = (at: number) => all[at % ranks.size].tokensOf(Math.floor(at / ranks.size));
    yield ranks.size === 1 ? own : pack(Array.from({ length: count }, (_, at) => documentAt(at)));
  }
}

/** Reads a source once, and gives one that can be read again. */
export async function inMemory(source: TokenSource): Promise<TokenSource> {
  const pieces = await Array.fromAsync(source());
  return () => pieces;
}

/** Puts a new run's tokens in its folder, or only in memory if it is to hold no text. */
export async function keepTokens(
  folder: RunFolder,
  source: TokenSource,
  keepsText: boolean,
): Promise<TokenSource | undefined> {
  if (!keepsText) return await inMemory(source);
  let tokens = 0;
  await folder.write(FILES.tokens, async (file) => {
    for await (const piece of source()) {
      tokens = crc32(piece, tokens);
      await writeFully(file, piece);
    }
  });
  await folder.update({ tokens });
  return savedTokens(folder.path, tokens);
}

/** A folder's file, if it has one and the manifest has its checksum. */
export function savedTokens(folder: string, checksum?: number): TokenSource | undefined {
  if (checksum === undefined || !has(folder, FILES.tokens)) return undefined;
  return async function* () {
    const path = join(folder, FILES.tokens);
    const bytes = await readFile(path);
    if (crc32(bytes) !== checksum) throw damaged(path, "it is another run's, or was changed");
    yield bytes;
  };
}

/** Reads all documents' tokens into memory. */
export async function readTokens(source: TokenSource): Promise<Tokens> {
  const pieces = await Array.fromAsync(source());
  return unpack(pieces.length === 1 ? pieces[0] : await new Blob(pieces as BlobPart[]).bytes());
}
