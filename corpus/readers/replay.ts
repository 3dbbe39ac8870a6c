import { optionName } from "../../internal/errors.ts";
import { toBytes, writeFullySync } from "../../internal/files.ts";

/** Bytes past this number go to a temporary file. */
const IN_MEMORY = 1 << 24;

/** Gives a piece of a stream back, from memory or from the temporary file. */
type Piece = () => Uint8Array;

/** Keeps copies of streams that can be read only once, such as pipes. */
export class Replay {
  readonly #streams = new Map<string, Piece[]>();
  #size = 0;
  /** Null where none can be written, so that the copies stay in memory. */
  #file?: Deno.FsFile | null;

  /** Whether a stream was recorded under a name. */
  has(name: string): boolean {
    return this.#streams.has(name);
  }

  /** Starts a stream's copy, and gives the function that adds a piece to it. */
  record(name: string): (bytes: Uint8Array) => void {
    const pieces: Piece[] = [];
    this.#streams.set(name, pieces);
    return (bytes) => void pieces.push(this.#store(bytes));
  }

  /** A recorded stream, in the same pieces. */
  *replay(name: string): Generator<Uint8Array> {
    for (const piece of this.#streams.get(name)!) yield piece();
  }

  /**
   * Gives the items of `read` at the first call with a name, and their copies at any later one. No
   * path is empty, so the default name is free.
   */
  async *records<T>(read: () => AsyncIterable<T>, name = ""): AsyncGenerator<T> {
    if (this.has(name)) {
      for (const bytes of this.replay(name)) yield JSON.parse(new TextDecoder().decode(bytes));
      return;
    }
    const copy = this.record(name);
    for await (const item of read()) {
      copy(toBytes(JSON.stringify(item)));
      yield item;
    }
  }

  #store(bytes: Uint8Array): Piece {
    this.#size += bytes.length;
    if (this.#size > IN_MEMORY && this.#file === undefined) this.#file = openTemporaryFile();
    if (this.#file) return save(this.#file, bytes);
    // A short piece may be a view of a long buffer.
    const copy = bytes.slice();
    return () => copy;
  }

  /** Frees the temporary file. */
  [Symbol.dispose](): void {
    this.#file?.close();
  }
}

function save(file: Deno.FsFile, bytes: Uint8Array): Piece {
  const { length } = bytes;
  const start = file.seekSync(0, Deno.SeekMode.End);
  try {
    writeFullySync(file, bytes);
  } catch (cause) {
    throw new Error(
      "Cannot read the input as the temporary folder has no room for a copy of it: " +
        `give ${optionName("language")}, so that none is needed`,
      { cause },
    );
  }
  return () => {
    const copy = new Uint8Array(length);
    file.seekSync(start, Deno.SeekMode.Start);
    for (let done = 0; done < length;) done += file.readSync(copy.subarray(done)) ?? length;
    return copy;
  };
}

/** Opens a file that has no name, so that no text is left behind however the process ends. */
function openTemporaryFile(): Deno.FsFile | null {
  try {
    // Asking first keeps Deno from prompting for a permission that the job can do without.
    for (const name of ["read", "write"] as const) {
      if (Deno.permissions.querySync({ name }).state !== "granted") return null;
    }
    const path = Deno.makeTempFileSync({ prefix: "polya-" });
    try {
      return Deno.openSync(path, { read: true, write: true });
    } finally {
      Deno.removeSync(path);
    }
  } catch {
    return null;
  }
}
