// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { folderWith, polya, run, zipfDocuments } from "../helpers.ts";

/** Tells whether a program is missing, and if so says that some tests are skipped. */
export async function lacks(program, tests) {
  const isMissing = await run([program, "--version"]).then(() => false, () => true);
  if (isMissing) console.warn(`The tests ${tests} are skipped: there is no ${program} on PATH`);
  return isMissing;
}

/**
 * Lets Open MPI start ranks as root, and more of them than there are cores. A rank that waits gives
 * up its core, and none spends a second looking for network cards.
 */
export const OPEN_MPI_ENV = {
  OMPI_ALLOW_RUN_AS_ROOT: "1",
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: "1",
  OMPI_MCA_rmaps_base_oversubscribe: "1",
  OMPI_MCA_hwloc_base_binding_policy: "none",
  OMPI_MCA_mpi_yield_when_idle: "1",
  OMPI_MCA_pml: "ob1",
  OMPI_MCA_btl: "self,vader",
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

const COMPARED = ["model.lda", "documents.csv", "topics.csv", "excerpts.json", "tokens.bin"];
const runsAlone = new Map();

/** What one process makes of a command on `FILES`. Each command is run only once. */
export async function alone(line) {
  if (!runsAlone.has(line)) {
    using folder = folderWith(FILES);
    const { stdout } = await polya(folder, `${line} --out alone --workers 1`);
    const files = COMPARED.map((file) => Deno.readFileSync(folder.path(`alone/${file}`)));
    runsAlone.set(line, { stdout, files });
  }
  return runsAlone.get(line);
}

/** Checks that a run folder has the files that one process writes for a command. */
export async function assertAsAlone(path, line) {
  const { files } = await alone(line);
  COMPARED.forEach((file, index) =>
    assert.deepEqual(Deno.readFileSync(`${path}/${file}`), files[index], file)
  );
}
