import { quote } from "../internal/errors.ts";
import { writeFullySync, writingError } from "../internal/files.ts";

const BUFFER_BYTES = 1 << 20;
/** Texts are mostly read in order, so each read from the file takes at least this much. */
const READ_BYTES = 1 << 14;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Keeps documents' texts on disk until training is over, as a pipe cannot be read twice. */
export class TextSpool implements Disposable {
  readonly #folder?: string;
  readonly #ends: number[] = [];
  #file?: Deno.FsFile;
  /** A part of the file: first the texts that are yet to be written, and later those last read. */
  #bytes = new Uint8Array(BUFFER_BYTES);
  #start = 0;
  #unwritten = 0;

  /** Without a folder, the system's temporary one is used. */
  constructor(folder?: string) {
    this.#folder = folder;
  }

  /** The number of texts. */
  get length(): number {
    return this.#ends.length;
  }

  /** Adds the next text. All are added before any is read. */
  readonly add = (text: string): void => {
    while (true) {
      const { read, written } = encoder.encodeInto(text, this.#bytes.subarray(this.#unwritten));
      this.#unwritten += written;
      if (read === text.length) break;
      text = text.slice(read);
      this.#flush();
    }
    this.#ends.push(this.#start + this.#unwritten);
  };

  get(document: number): string {
    return decoder.decode(this.range(document, 1).bytes);
  }

  /** A copy of so many texts from `first` in UTF-8, and where each ends in it. */
  range(first: number, count: number): { bytes: Uint8Array; ends: Uint32Array } {
    const start = this.#ends[first - 1] ?? 0;
    const ends = new Uint32Array(count).map((_, at) => this.#ends[first + at] - start);
    const end = start + (ends.at(-1) ?? 0);
    const isHeld = start >= this.#start && end <= this.#start + this.#bytes.length;
    if (!isHeld) {
      if (this.#unwritten > 0) this.#flush();
      const length = Math.min(Math.max(end - start, READ_BYTES), this.#ends.at(-1)! - start);
      this.#bytes = new Uint8Array(length);
      this.#start = this.#file!.seekSync(start, Deno.SeekMode.Start);
      for (let at = 0; at < length;) at += this.#file!.readSync(this.#bytes.subarray(at))!;
    }
    return { bytes: this.#bytes.slice(start - this.#start, end - this.#start), ends };
  }

  [Symbol.dispose](): void {
    this.#file?.close();
  }

  #flush(): void {
    try {
      if (!this.#file) {
        const path = Deno.makeTempFileSync({ dir: this.#folder, prefix: ".polya-" });
        this.#file = Deno.openSync(path, { read: true, write: true });
        // With no name, the texts are gone as soon as the process is, however it ends.
        Deno.removeSync(path);
      }
      writeFullySync(this.#file, this.#bytes.subarray(0, this.#unwritten));
    } catch (error) {
      const place = this.#folder ? quote(this.#folder) : "the folder that TMPDIR names";
      throw writingError(`a temporary file in ${place}`, error);
    }
    this.#start += this.#unwritten;
    this.#unwritten = 0;
  }
}
