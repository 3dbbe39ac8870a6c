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
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  #file?: Deno.FsFile;
  #written = 0;
  #buffered = 0;
  #lastRead = { start: 0, bytes: new Uint8Array(0) };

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
      const { read, written } = encoder.encodeInto(text, this.#buffer.subarray(this.#buffered));
      this.#buffered += written;
      if (read === text.length) break;
      text = text.slice(read);
      this.#flush();
    }
    this.#ends.push(this.#written + this.#buffered);
  };

  get(document: number): string {
    const start = this.#ends[document - 1] ?? 0;
    const end = this.#ends[document];
    if (!this.#file) return decoder.decode(this.#buffer.subarray(start, end));
    if (this.#buffered > 0) this.#flush();
    let last = this.#lastRead;
    if (start < last.start || end > last.start + last.bytes.length) {
      const length = Math.min(Math.max(end - start, READ_BYTES), this.#written - start);
      last = { start, bytes: new Uint8Array(length) };
      this.#lastRead = last;
      this.#file.seekSync(start, Deno.SeekMode.Start);
      for (let at = 0; at < length;) at += this.#file.readSync(last.bytes.subarray(at))!;
    }
    return decoder.decode(last.bytes.subarray(start - last.start, end - last.start));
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
      writeFullySync(this.#file, this.#buffer.subarray(0, this.#buffered));
    } catch (error) {
      const place = this.#folder ? quote(this.#folder) : "the folder that TMPDIR names";
      throw writingError(`a temporary file in ${place}`, error);
    }
    this.#written += this.#buffered;
    this.#buffered = 0;
  }
}
