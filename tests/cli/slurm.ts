// @ts-nocheck: tests go without type annotations
// `deno task test:environment` runs this test.
import assert from "node:assert/strict";
import { userInfo } from "node:os";
import { folderWith, POLYA, run, sizeOf, until } from "../helpers.ts";
import { assertAsAlone, FILES, lacks, OPEN_MPI_ENV } from "./ranks.ts";

let ignore = false;
for (const program of ["slurmctld", "slurmd", "munged", "mpirun.mpich", "mpirun.openmpi"]) {
  ignore ||= await lacks(program, "under Slurm");
}

function freePorts() {
  using first = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  using second = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return [first.addr.port, second.addr.port];
}

/** Starts a cluster of one machine, with its own key, ports and files. */
async function startSlurm() {
  const root = Deno.makeTempDirSync();
  const host = Deno.hostname().split(".")[0];
  const [controlPort, nodePort] = freePorts();
  const user = userInfo().username;
  const env = { ...OPEN_MPI_ENV, SLURM_CONF: `${root}/slurm.conf` };
  Deno.writeFileSync(`${root}/key`, crypto.getRandomValues(new Uint8Array(64)), { mode: 0o600 });
  Deno.writeTextFileSync(
    env.SLURM_CONF,
    `ClusterName=test
    SlurmctldHost=${host}(127.0.0.1)
    SlurmctldPort=${controlPort}
    SlurmUser=${user}
    SlurmdUser=${user}
    AuthInfo=socket=${root}/munge
    StateSaveLocation=${root}
    SlurmdSpoolDir=${root}/spool
    SlurmctldPidFile=${root}/slurmctld.pid
    SlurmdPidFile=${root}/slurmd.pid
    ProctrackType=proctrack/linuxproc
    SlurmdParameters=config_overrides
    SchedulerParameters=batch_sched_delay=0
    NodeName=node NodeHostname=${host} NodeAddr=127.0.0.1 Port=${nodePort} CPUs=3
    PartitionName=all Nodes=node Default=YES\n`,
  );
  const start = (program, ...args) =>
    new Deno.Command(program, { args, env, stdout: "null", stderr: "null" }).spawn();
  const files = ["socket=munge", "key-file=key", "pid-file=munged.pid", "seed-file=seed"];
  const daemons = [
    start("munged", "-Ff", ...files.map((file) => `--${file.replace("=", `=${root}/`)}`)),
  ];
  await until(() => sizeOf(`${root}/munged.pid`) > 0);
  daemons.push(start("slurmctld", "-D"));
  await until(() => sizeOf(`${root}/slurmctld.pid`) > 0);
  daemons.push(start("slurmd", "-D", "-N", "node"));
  return {
    env,
    async [Symbol.asyncDispose]() {
      for (const daemon of daemons) daemon.kill("SIGKILL");
      await Promise.all(daemons.map(({ status }) => status));
      Deno.removeSync(root, { recursive: true });
    },
  };
}

Deno.test("Slurm's srun and sbatch give one process's files", { ignore }, async () => {
  using folder = folderWith(FILES);
  await using slurm = await startSlurm();
  const line = "train many.csv -k 6 -i 4 --rounds 2 -q";
  const options = { cwd: folder.root, env: slurm.env };
  const train = (out) => [...POLYA, ...line.split(" "), "--out", out];
  const srun = (mpi) => ["timeout", "120", "srun", "-n", "2", `--mpi=${mpi}`, ...train(mpi)];
  Deno.writeTextFileSync(folder.path("job.sh"), '#!/bin/sh\nmpirun.mpich "$@"\necho $? > status\n');

  for (const command of [srun("pmi2"), srun("pmix")]) {
    const { code, stderr } = await run(command, options);
    assert.equal(code, 0, stderr);
    await assertAsAlone(folder.path(command.at(-1)), line);
  }
  // A step that is started from an interactive shell inherits the shell's variable.
  const inShell = { ...options, env: { ...slurm.env, SLURM_PTY_PORT: "39953" } };
  const wrapped = ["sh", "-c", '"$@"; exit $?', "sh", ...train("nested")];
  const nested = await run([...srun("pmix").slice(0, 6), ...wrapped], inShell);
  assert.equal(nested.code, 0, nested.stderr);
  await assertAsAlone(folder.path("nested"), line);

  const each = ["sh", "-c", '"$@" infer pmi2 many.csv > out$SLURM_PROCID.csv', "sh", ...POLYA];
  await run([...srun("pmi2").slice(0, 6), ...each], options);
  for (const file of ["out0.csv", "out1.csv"]) {
    assert.deepEqual(
      Deno.readFileSync(folder.path(file)),
      Deno.readFileSync(folder.path("pmi2/documents.csv")),
    );
  }

  const { code, stderr } = await run(srun("none"), options);
  assert.notEqual(code, 0);
  assert.match(stderr, /give srun --mpi=pmix/);

  // With --wait, sbatch would look only now and then whether the job is done.
  const batch = await run(["sbatch", "-n", "3", "job.sh", ...train("batch")], options);
  assert.equal(batch.code, 0, batch.stderr);
  await until(() => sizeOf(folder.path("status")) > 0);
  assert.equal(Deno.readTextFileSync(folder.path("status")), "0\n");
  await assertAsAlone(folder.path("batch"), line);
  // The daemons must outlive the job, or its step would stay behind.
  while ((await run(["squeue", "--noheader"], options)).stdout);
});
