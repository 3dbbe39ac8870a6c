// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { findLaunch } from "../../cluster/mpi.ts";
import { folderWith, POLYA, polya, run, sizeOf, until } from "../helpers.ts";
import { alone, assertAsAlone, FILES, lacks, OPEN_MPI_ENV } from "./ranks.ts";

const LAUNCHERS = { "MPICH": "mpirun.mpich", "Open MPI": "mpirun.openmpi" };
const launch = (folder, command, env) =>
  run(command, { cwd: folder.root, env: { ...OPEN_MPI_ENV, ...env } });

for (const [library, [name, launcher]] of Object.entries(LAUNCHERS).entries()) {
  const ignore = await lacks(launcher, `under ${name}`);
  // MPICH's ranks hold their cores while they wait, so that on few cores every exchange is slow.
  // The long runs add no other kind of exchange, and are left to Open MPI.
  const takesLongRuns = name === "Open MPI";
  const command = (ranks, line) => [launcher, "-n", `${ranks}`, ...POLYA, ...line.split(" ")];

  Deno.test(`Under ${name}, 2 and 3 ranks give one process's files`, { ignore }, async () => {
    using folder = folderWith(FILES);
    const lines = [
      "many.csv -k 12 --held-out 0.1 --by group --rounds 2 -i 100",
      "few.csv -k 3 --init smart --rounds 2 --seed-words seeds.txt --chunk 20 -i 200",
      "many.csv -k 12 --algorithm cgs --init smart --chunk 30",
      "many.csv -k 5 --algorithm cvb0 --priors symmetric",
      "few.csv -k 5 --algorithm cvb0 --init smart",
      "many.csv -k 200 --rounds 3 -i 40",
    ];
    for (const [index, own] of lines.entries()) {
      if (own.includes(" -i ") && !takesLongRuns) continue;
      const line = `train -i 12 --rounds 4 ${own} --json --force`;
      const record = JSON.parse((await alone(line)).stdout);
      // The two libraries run a line on different numbers of ranks and of workers.
      const ranks = 2 + (index + library) % 2;
      const workers = 1 + ((index >> 1) + library) % 2;
      const { code, stdout, stderr } = await launch(
        folder,
        command(ranks, `${line} --out shared --workers ${workers}`),
      );
      assert.equal(code, 0, stderr);
      const untimed = { trainSeconds: 0, tokensPerSecond: 0 };
      assert.deepEqual({ ...JSON.parse(stdout), ...untimed }, { ...record, ...untimed });
      await assertAsAlone(folder.path("shared"), line);
    }
  });

  Deno.test(
    `Under ${name}, a killed rank ends the job, which resumes on other ranks`,
    { ignore },
    async () => {
      using folder = folderWith(FILES);
      // Plain CGS saves its first sweep, where the default recipe has short chains to run first.
      const way = takesLongRuns ? "--rounds 1" : "--rounds 2 --algorithm cgs";
      const line = `train many.csv -k 6 -i 200 ${way} --evaluate-every 1 -q`;
      const noting = ["sh", "-c", 'echo $$ > "pid$PMI_RANK$OMPI_COMM_WORLD_RANK"; exec "$@"', "sh"];
      const job = launch(folder, [
        launcher,
        "-n",
        "2",
        ...noting,
        ...POLYA,
        ...`${line} --out shared --checkpoint-every 0`.split(" "),
      ]);
      await until(() => sizeOf(folder.path("shared/unfinished-run.state")) > 10_000);
      Deno.kill(Number(Deno.readTextFileSync(folder.path("pid1"))), "SIGKILL");
      assert.notEqual((await job).code, 0);
      const resume = command(takesLongRuns ? 3 : 1, "train --resume shared --checkpoint-every 99");
      assert.equal((await launch(folder, resume)).code, 0);
      await assertAsAlone(folder.path("shared"), line);
    },
  );

  Deno.test(
    `Under ${name}, ranks that disagree, or the wrong library, get a message`,
    { ignore },
    async () => {
      using folder = folderWith(FILES);
      const both = (
        first,
        second,
      ) => [...command(1, first), ":", "-n", "1", ...POLYA, ...second.split(" ")];
      const other = { POLYA_MPI_LIBRARY: name === "MPICH" ? "libmpi.so.40" : "libmpich.so.12" };
      const cases = [
        [both("train few.csv", "train many.csv"), /other documents/],
        [both("train few.csv", "train few.csv -k 3"), /different options/],
        [both("train few.csv", "train missing.csv"), /rank 1.*missing.csv/],
        [command(2, "train few.csv"), /package (mpich|openmpi-bin)/, other],
      ];
      for (const [line, message, env] of cases) {
        const { code, stderr } = await launch(folder, line, env);
        assert.notEqual(code, 0);
        assert.match(stderr, message);
      }
    },
  );
}

Deno.test("A launcher is known by its variables, and a Slurm batch script or shell is none", () => {
  const found = (variables) => {
    const launch = findLaunch((name) => variables[name]);
    return launch && `${launch.flavour.name} ${launch.size}`;
  };
  assert.equal(found({ SLURM_NTASKS: "8" }), undefined);
  assert.equal(found({ SLURM_STEP_NUM_TASKS: "8", SLURM_PTY_PORT: "39953" }), undefined);
  const nested = { SLURM_PTY_PORT: "39953", SLURM_TASK_PID: `${Deno.pid}` };
  assert.equal(found({ SLURM_STEP_NUM_TASKS: "8", ...nested }), "MPICH 8");
  assert.equal(found({ SLURM_STEP_NUM_TASKS: "8", PMIX_RANK: "0" }), "Open MPI 8");
  assert.equal(found({ SLURM_STEP_NUM_TASKS: "2", PMI_SIZE: "8" }), "MPICH 8");
  assert.equal(found({ SLURM_STEP_NUM_TASKS: "2", OMPI_COMM_WORLD_SIZE: "8" }), "Open MPI 8");
});

Deno.test("A missing MPI library gets a message that names the package", async () => {
  using folder = folderWith({});
  const env = { PMI_SIZE: "2", POLYA_MPI_LIBRARY: "libmissing.so" };
  assert.match(
    (await polya(folder, "train", { status: 1, env })).stderr,
    /package mpich/,
  );
});
