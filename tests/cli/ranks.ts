// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { run, zipfDocuments } from "../helpers.ts";

/** Tells whether a program is missing, and if so says that some tests are skipped. */
export async function lacks(program, tests) {
  const isMissing = await run([program, "--version"]).then(() => false, () => true);
  if (isMissing) console.warn(`The tests ${tests} are skipped: there is no ${program} on PATH`);
  return isMissing;
}

/** Lets Open MPI start ranks as root, and more of them than there are cores. */
export const OPEN_MPI_ENV = {
  OMPI_ALLOW_RUN_AS_ROOT: "1",
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: "1",
  OMPI_MCA_rmaps_base_oversubscribe: "1",
};

// With few words, ranks sum rows of changes for all; with many, they trade the rarer ones' moves.
const table = (words) =>
  `id,group,text\n${
    zipfDocuments(301, 120, 5, words).map((tokens, row) =>
      `r${row},g${row % 3},${row % 50 === 7 ? "" : tokens.join(" ")}`
    ).join("\n")
  }`;
export const FILES = {
  "few.csv": table(40),
  "many.csv": table(3000),
  "seeds.txt": "one: w1 w2 w3 w4 w5",
};

export function assertSame(folder, first, second) {
  for (const file of ["model.lda", "documents.csv", "topics.csv", "excerpts.json", "tokens.bin"]) {
    assert.deepEqual(
      Deno.readFileSync(folder.path(`${first}/${file}`)),
      Deno.readFileSync(folder.path(`${second}/${file}`)),
      file,
    );
  }
}
