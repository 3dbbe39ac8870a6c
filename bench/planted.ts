// Corpora drawn from known topics, for benchmarks and tests.

import { mix } from "../internal/random.ts";

/** A seeded source of numbers from 0 to 1. */
export function randomSource(seed: number): () => number {
  let state = mix(seed + 1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) + 0.5) / 2 ** 32;
  };
}

/**
 * Draws items as from a distribution that was itself drawn from a Dirichlet prior, by Pólya's urn:
 * a fresh item comes with the prior's weight, and each earlier item with a weight of 1.
 */
export function urn(random: () => number, weight: number, fresh: () => number): () => number {
  const drawn: number[] = [];
  return () => {
    const place = random() * (drawn.length + weight);
    drawn.push(place < drawn.length ? drawn[Math.floor(place)] : fresh());
    return drawn.at(-1)!;
  };
}

/** The shape of a made-up corpus. */
export interface Planting {
  readonly documents: number;
  readonly length: number;
  readonly topics: number;
  readonly words: number;
  readonly seed?: number;
}

/**
 * Lines in the `tokens` format. Each topic is a Zipf-like distribution over its own order of the
 * vocabulary, and a document's topics have a Dirichlet prior that sums to 2.
 */
export function* plantedLines(
  { documents, length, topics, words, seed = 0 }: Planting,
): Generator<string> {
  const random = randomSource(seed);
  const names = Array.from({ length: words }, (_, word) => `w${word.toString(36)}`);
  const offsets = Array.from({ length: topics }, () => Math.floor(random() * words));
  for (let document = 0; document < documents; document++) {
    const nextTopic = urn(random, 2, () => Math.floor(random() * topics));
    yield Array.from({ length }, () => {
      const topic = nextTopic();
      const rank = Math.floor(words ** random()) - 1;
      return names[(offsets[topic] + rank * (10 * topic + 3)) % words];
    }).join(" ");
  }
}

/** Writes lines to a file, and returns its path. */
export function writeLines(path: string, lines: Iterable<string>): string {
  Deno.writeTextFileSync(path, "");
  const waiting: string[] = [];
  const flush = (): void =>
    Deno.writeTextFileSync(path, waiting.splice(0).join(""), { append: true });
  for (const line of lines) if (waiting.push(`${line}\n`) >= 10_000) flush();
  flush();
  return path;
}
