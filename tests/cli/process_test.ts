// @ts-nocheck: tests go without type annotations
// Pipes, redirections and the limits of the machine.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cgroupLimit } from "../../cli/memory_limit.ts";
import { trainRun } from "../../mod.ts";
import { folderWith, POLYA, polya, run } from "../helpers.ts";
import { folderWithRun, namesIn, QUICK, table, textOf } from "../run/helpers.ts";

const shell = (folder, script) =>
  run(["bash", "-o", "pipefail", "-c", script.replaceAll("polya", '"$@"'), "bash", ...POLYA], {
    cwd: folder.root,
  });

Deno.test("A run finishes though nobody reads what it prints", async () => {
  using folder = folderWith({ "in.csv": table() });
  assert.equal((await shell(folder, "polya train in.csv -k 3 -i 9 2>&1 | true")).code, 0);
  assert.ok(existsSync(folder.path("lda-run/report.html")));
  if (!existsSync("/dev/full")) return;
  const { code, stderr } = await shell(folder, "polya export lda-run > /dev/full");
  assert.equal(code, 1);
  assert.match(stderr, /standard output.*No space/);
});

Deno.test("Text that is piped in without - is not passed over for Brown", async () => {
  using folder = folderWith({ "in.txt": "tide sail\n" });
  for (const script of ["cat in.txt | polya train", "polya tokens < in.txt"]) {
    const { code, stderr } = await shell(folder, script);
    assert.equal(code, 2);
    assert.match(stderr, /"-"/);
  }
  assert.deepEqual(namesIn(folder.root), ["in.txt"]);
});

Deno.test("The notice, run.json and the report say when Brown is used", async () => {
  using folder = folderWith({});
  const { stdout, stderr } = await polya(folder, "train --range :3 -k 2 -i 3 --json --no-excerpts");
  for (const text of [stderr, JSON.parse(stdout).source]) {
    assert.match(text, /Brown.*non-commercial/);
  }
  assert.match(textOf(folder.path("lda-run/report.html")), /<title>[^<]*Brown/);
});

Deno.test("A file that is redirected to standard input is not overwritten", async () => {
  using folder = await folderWithRun();
  const line = "polya train - --format csv --out run --force < run/documents.csv";
  assert.match((await shell(folder, line)).stderr, /"run".*standard input/);
});

Deno.test("Resuming a run on standard input says to pipe the same input", async () => {
  using folder = folderWith({ "in.csv": table() });
  const stop = new AbortController();
  const out = folder.path("run");
  const stopping = { signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(
    trainRun(folder.path("in.csv"), { ...QUICK, format: "csv", out, ...stopping }),
  );
  const call = JSON.parse(textOf(`${out}/unfinished-run.json`));
  Deno.writeTextFileSync(`${out}/unfinished-run.json`, JSON.stringify({ ...call, input: ["-"] }));
  const { stderr } = await polya(folder, "train --resume run", { input: table() });
  assert.match(stderr, /standard input/);
  assert.ok(existsSync(`${out}/report.html`));
});

Deno.test("Training needs no temporary folder", async () => {
  using folder = folderWith({ "in.txt": `tide sail ${" ".repeat(1 << 20)}mast\noven flour\n` });
  await polya(folder, "train in.txt -k 2 -i 3", { env: { TMPDIR: folder.path("missing") } });
  assert.match(textOf(folder.path("lda-run/documents.csv")), /oven flour/);
});

Deno.test("Only train joins MPI, and --no-mpi keeps it out", async () => {
  using folder = folderWith({ "in.csv": table() });
  const env = { PMI_SIZE: "2", PMI_RANK: "1", POLYA_MPI_LIBRARY: "libmissing.so" };
  await polya(folder, "train in.csv -k 2 -i 3 --no-mpi", { env });
  assert.match((await polya(folder, "infer lda-run in.csv", { env })).stdout, /^d59,ok/m);
});

Deno.test("The memory limit is the least of a control group's and its parents'", () => {
  const limit = (files) => cgroupLimit((path) => files[path] ?? "");
  assert.equal(limit({}), Infinity);
  assert.equal(
    limit({
      "/proc/self/cgroup": "0::/slurm/job_7/step_0/task_0\n",
      "/sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max": "max\n",
      "/sys/fs/cgroup/slurm/job_7/memory.max": "2000\n",
      "/sys/fs/cgroup/slurm/memory.max": "9000\n",
    }),
    2000,
  );
  assert.equal(
    limit({
      "/proc/self/cgroup": "5:cpu:/other\n4:memory:/job_7/step_0\n0::/\n",
      "/sys/fs/cgroup/memory/job_7/step_0/memory.limit_in_bytes": "9223372036854771712\n",
      "/sys/fs/cgroup/memory/job_7/memory.limit_in_bytes": "3000\n",
      "/sys/fs/cgroup/memory/other/memory.limit_in_bytes": "1\n",
    }),
    3000,
  );
});
