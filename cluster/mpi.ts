// Ranks over MPI, through the launcher's own C library. Nothing here runs outside a launcher.

import { optionName, quote } from "../internal/errors.ts";
import type { Ranks } from "./ranks.ts";

/** Ranks that were started by an MPI launcher. */
export interface MpiRanks extends Ranks {
  /** Ends this rank's part, once every rank has come this far. */
  finish(): void;
  /** Ends every rank, with an exit status. */
  abort(status: number): void;
}

type Handle = number | Deno.PointerValue;

interface Flavour {
  readonly name: string;
  readonly files: readonly string[];
  readonly debianPackage: string;
  /** MPICH's handles are integers. Open MPI's are the addresses of these exported symbols. */
  readonly handles: Readonly<Record<"world" | "byte" | "int" | "sum", number | string>>;
  readonly inPlace: bigint;
}

const OPEN_MPI: Flavour = {
  name: "Open MPI",
  files: ["libmpi.so.40", "libmpi.40.dylib"],
  debianPackage: "openmpi-bin",
  handles: {
    world: "ompi_mpi_comm_world",
    byte: "ompi_mpi_byte",
    int: "ompi_mpi_int",
    sum: "ompi_mpi_op_sum",
  },
  inPlace: 1n,
};

const MPICH: Flavour = {
  name: "MPICH",
  files: ["libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib"],
  debianPackage: "mpich",
  handles: { world: 0x44000000, byte: 0x4c00010d, int: 0x4c000405, sum: 0x58000003 },
  inPlace: 2n ** 64n - 1n,
};

/** Reads an environment variable. */
type Environment = (name: string) => string | undefined;

/**
 * Whether this process was typed into a shell from `salloc` or `srun --pty`. Steps that the shell
 * starts inherit its SLURM_PTY_PORT, but their tasks do not read from a terminal.
 */
function isInSlurmShell(variable: Environment): boolean {
  if (!variable("SLURM_PTY_PORT")) return false;
  const task = variable("SLURM_TASK_PID");
  if (Number(task) === Deno.pid) return false;
  try {
    return Deno.readLinkSync(`/proc/${task}/fd/0`).startsWith("/dev/pts/");
  } catch {
    return true;
  }
}

/** Finds the launcher in the environment, if there is one. */
export function findLaunch(variable: Environment): { flavour: Flavour; size: number } | undefined {
  const openMpi = variable("OMPI_COMM_WORLD_SIZE");
  const pmi = variable("PMI_SIZE");
  if (openMpi) return { flavour: OPEN_MPI, size: Number(openMpi) };
  if (pmi) return { flavour: MPICH, size: Number(pmi) };
  // A batch script has SLURM_NTASKS too, but only a task that srun started has a step.
  const tasks = !isInSlurmShell(variable) && variable("SLURM_STEP_NUM_TASKS");
  if (tasks) return { flavour: variable("PMIX_RANK") ? OPEN_MPI : MPICH, size: Number(tasks) };
}

function openLibrary(flavour: Flavour) {
  const chosen = Deno.env.get("POLYA_MPI_LIBRARY");
  const files = chosen ? [chosen] : flavour.files;
  const handle = typeof flavour.handles.world === "number" ? "i32" : "pointer";
  const call = <const P extends Deno.NativeType[]>(...parameters: P) =>
    ({ parameters, result: "i32" }) as const;
  const functions = {
    MPI_Get_library_version: call("buffer", "buffer"),
    MPI_Init_thread: call("pointer", "pointer", "i32", "buffer"),
    MPI_Comm_rank: call(handle, "buffer"),
    MPI_Comm_size: call(handle, "buffer"),
    MPI_Allgather: call("buffer", "i32", handle, "buffer", "i32", handle, handle),
    MPI_Allgatherv: call("buffer", "i32", handle, "buffer", "buffer", "buffer", handle, handle),
    MPI_Allreduce: call("pointer", "buffer", "i32", handle, handle, handle),
    MPI_Barrier: call(handle),
    MPI_Finalize: call(),
    MPI_Abort: call(handle, "i32"),
  };
  const statics = Object.values(flavour.handles).filter((name) => typeof name === "string")
    .map((name) => [name, { type: "pointer" }]);
  let cause: unknown;
  for (const file of files) {
    try {
      return Deno.dlopen(
        file,
        { ...Object.fromEntries(statics), ...functions } as typeof functions,
      );
    } catch (error) {
      if (error instanceof Deno.errors.NotCapable) throw error;
      cause ??= error;
    }
  }
  throw new Error(
    `Cannot use MPI as ${flavour.name}'s library, ${quote(files[0])}, did not load: install ` +
      `the package ${flavour.debianPackage}, or give the library's path in POLYA_MPI_LIBRARY`,
    { cause },
  );
}

/** Only the main thread calls MPI. */
const THREAD_FUNNELED = 1;
/** The larger of the two libraries' MPI_MAX_LIBRARY_VERSION_STRING. */
const MAX_VERSION_BYTES = 8192;
/** The time that a launcher gets to pass on a rank's last output. */
const OUTPUT_MILLISECONDS = 300;

/**
 * Joins the other processes that `mpirun` or `srun` started. Pass the result to
 * {@linkcode readCorpus} or {@linkcode trainRun} as `ranks`, and call `finish` at the end.
 * It needs permission to read the environment and, under a launcher, to load a library.
 *
 * @returns The ranks, or undefined when this process is alone.
 */
export function joinMpi(): MpiRanks | undefined {
  const launch = findLaunch((name) => Deno.env.get(name));
  if (!launch || !(launch.size > 1)) return undefined;
  const { flavour, size } = launch;
  const mpi = openLibrary(flavour).symbols;
  const [world, byte, int, sum] = Object.values(flavour.handles).map((handle) =>
    typeof handle === "number" ? handle : (mpi as unknown as Record<string, Handle>)[handle]
  );
  const mismatch = (cause: string): Error =>
    new Error(
      `Cannot use MPI as ${cause}: install the package ${flavour.debianPackage} and use its ` +
        "mpirun, or give srun --mpi=pmix for Open MPI and --mpi=pmi2 for MPICH",
    );

  // MPI ends the job itself when a call fails, so the results need no checks.
  const answer = new Int32Array(1);
  // The other library's handles would crash the process, and this call needs none.
  const version = new Uint8Array(MAX_VERSION_BYTES);
  mpi.MPI_Get_library_version(version, answer);
  if (new TextDecoder().decode(version).includes(OPEN_MPI.name) !== (flavour === OPEN_MPI)) {
    throw mismatch(`the launcher is ${flavour.name}'s and the library is not`);
  }
  mpi.MPI_Init_thread(null, null, THREAD_FUNNELED, answer);
  mpi.MPI_Comm_size(world, answer);
  // The wrong library takes every process for the only one.
  if (answer[0] !== size) {
    throw mismatch(`the launcher started ${size} ranks and ${flavour.name} sees ${answer[0]}`);
  }
  mpi.MPI_Comm_rank(world, answer);

  let received = new Uint8Array(0);
  return {
    rank: answer[0],
    size,
    allGather(bytes) {
      const lengths = new Int32Array(size);
      const starts = new Int32Array(size);
      mpi.MPI_Allgather(Int32Array.of(bytes.length), 1, int, lengths, 1, int, world);
      let total = 0;
      lengths.forEach((length, rank) => {
        starts[rank] = total;
        total += length;
      });
      if (total >= 2 ** 31) {
        throw new RangeError(
          `Cannot exchange over 2 GiB between ranks at once: raise ${optionName("rounds")}`,
        );
      }
      if (total > received.length) received = new Uint8Array(Math.ceil(1.25 * total));
      const sent = bytes as Uint8Array<ArrayBuffer>;
      mpi.MPI_Allgatherv(sent, bytes.length, byte, received, lengths, starts, byte, world);
      return Array.from(starts, (start, rank) => received.subarray(start, start + lengths[rank]));
    },
    sum(values) {
      const inPlace = Deno.UnsafePointer.create(flavour.inPlace);
      mpi.MPI_Allreduce(inPlace, values as Int32Array<ArrayBuffer>, values.length, int, sum, world);
    },
    finish() {
      // Without the barrier, MPICH over TCP hangs at times.
      mpi.MPI_Barrier(world);
      mpi.MPI_Finalize();
    },
    abort(status) {
      // MPICH's launcher drops output that it has yet to read, such as the reason for the abort.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, OUTPUT_MILLISECONDS);
      mpi.MPI_Abort(world, status);
    },
  };
}
