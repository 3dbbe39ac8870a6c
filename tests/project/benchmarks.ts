// @ts-nocheck: tests go without type annotations
// The manual's commands for the benchmarks. `deno task test:environment` runs these tests.
import assert from "node:assert/strict";
import { lacks, OPEN_MPI_ENV } from "../cli/ranks.ts";
import { folderWith, linesFile, ROOT, run, zipfDocuments } from "../helpers.ts";

const textOf = (page) => Deno.readTextFileSync(ROOT + page);
const lacksMpi = await lacks("mpirun", "of bench:cluster");

// Only that they run is checked. Later flags win, and these make the work small.
const SMALL = {
  categories: "--seeds 2 --peers none",
  speed: "--topics 3 --sweeps 2 --peers none",
  quality: "--topics 3 --seeds 1 --also 4 --peers none",
  scaling: "--topics 3 --sweeps 12 --repeats 1",
  size: "--scale 0.001",
  cluster: "--topics 3 --sweeps 2 --launcher mpirun",
  reading: "",
  codes: "--coded 30 --draws 1",
  calibration: "--topics 3 --studies 1",
};

for (const [task, small] of Object.entries(SMALL)) {
  const ignore = task === "cluster" && lacksMpi;
  Deno.test(`The manual's command for bench:${task} runs`, { ignore }, async () => {
    const documents = zipfDocuments();
    using folder = folderWith({
      "corpus.txt": linesFile(documents),
      "corpus.labels": linesFile(documents.map((_, index) => [`category${index % 3}`])),
    });
    const page = { cluster: "clusters", calibration: "effects", codes: "codes" }[task] ??
      "performance";
    const [, shown] = textOf(`docs/${page}.md`)
      .match(new RegExp(`\`deno (task bench:${task}[^\`]*)\``));
    const args = `${shown} ${small}`.trim().split(/\s+/)
      .map((word) => /^(CORPUS|FILE)$/.test(word) ? folder.path("corpus.txt") : word);
    const { code, stdout, stderr } = await run([Deno.execPath(), ...args], {
      cwd: ROOT,
      env: OPEN_MPI_ENV,
    });
    assert.equal(code, 0, stderr);
    // A time less its set-up can be below zero for so little work.
    assert.match(stdout, /\| -?[\d.]+ \|$|"seconds"/m);
  });
}

Deno.test("The manual's command for deno bench runs", async () => {
  using folder = folderWith({ "sixty/first.txt": "青い海で魚が泳ぐ。".repeat(100) });
  const [, shown] = textOf("docs/experiments.md").match(/`deno (bench [^`]*)`/);
  const args = shown.split(/\s+/).map((word) => word === "sixty" ? folder.path(word) : word);
  const { code, stdout, stderr } = await run([Deno.execPath(), ...args], { cwd: ROOT });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /CVB0, 3 topics, SIMD, 1 worker/);
});
