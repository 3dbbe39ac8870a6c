import { writeAll } from "./terminal.ts";

const BUFFER_BYTES = 1 << 20;

/** Keeps documents' texts on disk until the excerpts are chosen, as stdin cannot be read twice. */
export class TextSpool implements Disposable {
  readonly #ends: number[] = [];
  readonly #encoder = new TextEncoder();
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  #file?: Deno.FsFile;
  #written = 0;
  #buffered = 0;

  /** The number of texts. */
  get length(): number {
    return this.#ends.length;
  }

  /** Adds the next text. All are added before any is read. */
  readonly add = (text: string): void => {
    while (true) {
      const { read, written } = this.#encoder.encodeInto(
        text,
        this.#buffer.subarray(this.#buffered),
      );
      this.#buffered += written;
      if (read === text.length) break;
      text = text.slice(read);
      this.#flush();
    }
    this.#ends.push(this.#written + this.#buffered);
  };

  get(document: number): string {
    const start = this.#ends[document - 1] ?? 0, end = this.#ends[document];
    if (!this.#file) return new TextDecoder().decode(this.#buffer.subarray(start, end));
    if (this.#buffered > 0) this.#flush();
    const bytes = new Uint8Array(end - start);
    this.#file.seekSync(start, Deno.SeekMode.Start);
    for (let at = 0; at < bytes.length;) at += this.#file.readSync(bytes.subarray(at))!;
    return new TextDecoder().decode(bytes);
  }

  [Symbol.dispose](): void {
    this.#file?.close();
  }

  #flush(): void {
    if (!this.#file) {
      const path = Deno.makeTempFileSync({ prefix: "polya-" });
      this.#file = Deno.openSync(path, { read: true, write: true });
      // With no name, the texts are gone as soon as the process is, however it ends.
      Deno.removeSync(path);
    }
    writeAll(this.#file, this.#buffer.subarray(0, this.#buffered));
    this.#written += this.#buffered;
    this.#buffered = 0;
  }
}
