import { gatherData } from "../cluster/collectives.ts";
import type { Ranks } from "../cluster/ranks.ts";
import type { Records } from "./readers/record.ts";

/** Passes records on, and at their end checks that all ranks saw the same ones and `settings`. */
export async function* agreeOnInput(input: Records, ranks: Ranks, settings: object): Records {
  if (ranks.size === 1) return yield* input;
  const { createHash } = await import("node:crypto");
  const hash = createHash("sha256");
  for await (const records of input) {
    for (const { id, values, text, bag } of records) {
      // Blank cells at the end of a row depend on how far the reader has got.
      const cells = values?.slice(0, values.findLastIndex(Boolean) + 1).map((cell) => cell || null);
      hash.update(JSON.stringify([id, cells, text.length, bag?.length])).update(bag ?? text);
    }
    yield records;
  }
  const digests = gatherData(ranks, [
    hash.digest("hex"),
    createHash("sha256").update(JSON.stringify(settings)).digest("hex"),
  ]);
  ["documents", "options or word lists"].forEach((subject, index) => {
    const other = digests.findIndex((digest) => digest[index] !== digests[0][index]);
    if (other < 0) return;
    throw new Error(
      `Cannot read the input as rank ${other} sees other ${subject} than rank 0: ` +
        "give every rank the same files and options, and no standard input",
    );
  });
}
