// Runs MALLET, tomotopy and WarpLDA, where they are installed, on a `tokens` file.

import { dirname, join } from "node:path";
import { SCRATCH, timed } from "./harness.ts";

/** One run of a peer. It begins with alpha = 0.1 and beta = 0.01. */
export interface PeerJob {
  readonly tokens: string;
  readonly topics: number;
  readonly sweeps: number;
  readonly threads: number;
  readonly seed?: number;
  /** Whether to learn the priors, and to give the topics back. */
  readonly isScored?: boolean;
}

/** What came of it. */
export interface PeerResult {
  /** The whole process. */
  readonly seconds: number;
  /** The sweeps alone. */
  readonly sweepSeconds: number;
  /** With `isScored`: beta, and each word's counts by topic. */
  readonly beta?: number;
  readonly counts?: Map<string, [topic: number, count: number][]>;
  /** With `isScored`, from MALLET: each document's largest topic. */
  readonly leading?: number[];
}

/** Another tool. */
export interface Peer {
  readonly name: string;
  run(job: PeerJob): Promise<PeerResult>;
}

/** Reads lines of an index, a word and `topic:count` pairs. */
function readCounts(path: string): PeerResult["counts"] {
  return new Map(
    Deno.readTextFileSync(path).trim().split("\n").map((line) => {
      const [, word, ...pairs] = line.trim().split(" ");
      return [word, pairs.map((pair) => pair.split(":").map(Number) as [number, number])];
    }),
  );
}

/** Reads lines of an index, a name and each topic's share. */
function readLeadingTopics(path: string): number[] {
  return Deno.readTextFileSync(path).trim().split("\n").map((line) => {
    const shares = line.trim().split("\t").slice(2).map(Number);
    return shares.indexOf(Math.max(...shares));
  });
}

const COUNTS = join(SCRATCH, "counts.txt");
const SHARES = join(SCRATCH, "shares.txt");
const imported = new Set<string>();

// MALLET's import is a process of its own, and is left out of its times.
const MALLET: Peer = {
  name: "MALLET",
  async run({ tokens, topics, sweeps, threads, seed = 0, isScored }) {
    const input = `${tokens}.mallet`;
    if (!imported.has(input)) {
      const options =
        "--keep-sequence --preserve-case --token-regex \\S+ --line-regex ^(.*)$ --data 1 --name 0 --label 0";
      await timed([
        "mallet",
        "import-file",
        "--input",
        tokens,
        "--output",
        input,
        ...options.split(" "),
      ]);
      imported.add(input);
    }
    const options =
      `--num-topics ${topics} --num-threads ${threads} --alpha ${0.1 * topics} --beta 0.01 ` +
      `--random-seed ${seed + 1} --show-topics-interval 0`;
    const scoring = isScored
      ? [
        "--optimize-interval",
        "10",
        "--word-topic-counts-file",
        COUNTS,
        "--output-doc-topics",
        SHARES,
      ]
      : [];
    const train = (iterations: number): ReturnType<typeof timed> =>
      timed([
        "mallet",
        "train-topics",
        "--input",
        input,
        "--num-iterations",
        `${iterations}`,
        ...options.split(" "),
        ...scoring,
      ]);
    const overhead = isScored ? 0 : (await train(0)).seconds;
    const { seconds, stderr } = await train(sweeps);
    if (!isScored) return { seconds, sweepSeconds: seconds - overhead };
    const beta = Number([...stderr.matchAll(/\[beta: ([\d.]+)\]/g)].at(-1)?.[1] ?? 0.01);
    return {
      seconds,
      sweepSeconds: seconds,
      beta,
      counts: readCounts(COUNTS),
      leading: readLeadingTopics(SHARES),
    };
  },
};

const TOMOTOPY_SCRIPT = `
import sys, time, tomotopy
path, out, (topics, sweeps, threads, seed, scored) = sys.argv[1], sys.argv[2], map(int, sys.argv[3:])
model = tomotopy.LDAModel(k=topics, alpha=0.1, eta=0.01, seed=seed + 1)
model.optim_interval = 10 if scored else 0
for line in open(path, encoding="utf-8"):
    model.add_doc(line.rstrip("\\n").split(" "))
model.train(0, workers=threads)
start = time.time()
model.train(sweeps, workers=threads)
print(time.time() - start)
if scored:
    rows = [model.get_topic_word_dist(topic, normalize=False) - 0.01 for topic in range(topics)]
    with open(out, "w", encoding="utf-8") as file:
        for index, word in enumerate(model.used_vocabs):
            pairs = (f"{k}:{row[index]:.0f}" for k, row in enumerate(rows) if row[index] > 0.5)
            print(index, word, *pairs, file=file)
`;

const TOMOTOPY: Peer = {
  name: "tomotopy",
  async run({ tokens, topics, sweeps, threads, seed = 0, isScored = false }) {
    const numbers = [topics, sweeps, threads, seed, Number(isScored)].map(String);
    const { seconds, stdout } = await timed([
      "python3",
      "-c",
      TOMOTOPY_SCRIPT,
      tokens,
      COUNTS,
      ...numbers,
    ]);
    return {
      seconds,
      sweepSeconds: Number(stdout),
      ...isScored && { beta: 0.01, counts: readCounts(COUNTS) },
    };
  },
};

// WarpLDA keeps its priors fixed. Its `format` program, which lies beside it, is left out of its times.
const WARPLDA: Peer = {
  name: "WarpLDA",
  async run({ tokens, topics, sweeps, threads }) {
    const program = (await timed(["sh", "-c", "command -v warplda"])).stdout.trim();
    const prefix = `${tokens}.warplda`;
    await timed([
      join(dirname(program), "format"),
      "--input",
      tokens,
      "--prefix",
      prefix,
      "--skip",
      "0",
    ]);
    const alpha = 0.1 * topics;
    const options = `--k ${topics} --alpha ${alpha} --niter ${sweeps} --nowriteinfo --nodumpz`;
    const { seconds, stdout } = await timed([
      "env",
      `OMP_NUM_THREADS=${threads}`,
      program,
      "--prefix",
      prefix,
      ...options.split(" "),
    ]);
    const sweepSeconds = stdout.matchAll(/^Iteration \d+, ([\d.]+) s/gm).reduce(
      (sum, [, time]) => sum + Number(time),
      0,
    );
    // After a header, each line of its model has a word's number of topics, and their counts.
    const [words, [, ...rows]] = ["vocab", "model"].map((file) =>
      Deno.readTextFileSync(`${prefix}.${file}`).trim().split("\n")
    );
    Deno.writeTextFileSync(
      COUNTS,
      rows.map((row, word) => row.replace("\t", () => ` ${words[word]} `)).join("\n"),
    );
    return { seconds, sweepSeconds, beta: 0.01, counts: readCounts(COUNTS) };
  },
};

/** Enough sweeps for the threads to show in a peer's time. */
const TRIAL_SWEEPS = 50;

/**
 * One thread or the job's, whichever is quicker in a short trial. MALLET's threads wait for each other
 * in every sweep, so on a small corpus one is far quicker than two.
 */
export async function quickerThreads(peer: Peer, job: Omit<PeerJob, "sweeps">): Promise<number> {
  if (job.threads === 1) return 1;
  const alone = await peer.run({ ...job, sweeps: TRIAL_SWEEPS, threads: 1 });
  const together = await peer.run({ ...job, sweeps: TRIAL_SWEEPS });
  return alone.sweepSeconds < together.sweepSeconds ? 1 : job.threads;
}

/** The wanted peers that are installed. It says which are not. */
export async function findPeers(wanted: string): Promise<Peer[]> {
  const probes: [Peer, string[], string][] = [
    [MALLET, ["sh", "-c", "command -v mallet"], "no `mallet` on PATH"],
    [WARPLDA, ["sh", "-c", "command -v warplda"], "no `warplda` on PATH"],
    [
      TOMOTOPY,
      ["python3", "-c", "import tomotopy; print(tomotopy.__version__, tomotopy.isa)"],
      "python3 cannot import it",
    ],
  ];
  const peers: Peer[] = [];
  for (const [peer, probe, absence] of probes) {
    if (!wanted.toLowerCase().includes(peer.name.toLowerCase())) continue;
    const found = await timed(probe).catch(() => null);
    console.log(
      found ? `${peer.name}: ${found.stdout.trim()}` : `${peer.name} is left out: ${absence}`,
    );
    if (found) peers.push(peer);
  }
  return peers;
}
