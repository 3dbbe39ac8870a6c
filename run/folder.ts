import { dirname, join, resolve } from "node:path";
import type { Effects } from "../analysis/effects/effects.ts";
import type { Wording } from "../analysis/wording/result.ts";
import { OptionError, optionName, quote } from "../internal/errors.ts";
import { type Content, UNFINISHED, writeAtomically, writingError } from "../internal/files.ts";
import { damaged, FILES, has, jsonFile, readJson, stat } from "./files.ts";
import { lockFolder } from "./lock.ts";
import { deduceManifest } from "./older_releases.ts";
import type { FolderOptions, View } from "./options.ts";

/** What run-manifest.json holds. */
export interface Manifest {
  /** The files that the run wrote. No other file in the folder is ever replaced or removed. */
  readonly files: readonly string[];
  /** What the tables and the report show. */
  readonly view?: View;
  /** The results of `effects`, which the report charts. */
  readonly effects?: readonly Effects[];
  /** The topics' names. Every table's are a copy of these. */
  readonly names?: readonly (string | null)[];
  /** How often each name has changed, by which the page knows that an edit is out of date. */
  readonly renames?: readonly number[];
  /** The checksum of excerpts.json. */
  readonly excerpts?: string;
  /** The checksum of tokens.bin. */
  readonly tokens?: number;
  /** How the groups word each topic, by the checksum of their breakdown. */
  readonly wording?: Readonly<Record<string, Wording>>;
}

/** Reads a folder's manifest. A folder that holds no run has one with no files. */
export async function readManifest(folder: string): Promise<Manifest> {
  if (!has(folder, FILES.manifest)) return await deduceManifest(folder);
  const path = join(folder, FILES.manifest);
  const manifest = await readJson<Manifest>(path);
  if (!Array.isArray(manifest.files)) throw damaged(path, "it lists no files");
  return manifest;
}

/** Makes a folder, and tells whether it is new. */
function makeFolder(path: string): boolean {
  try {
    Deno.mkdirSync(dirname(resolve(path)), { recursive: true });
    Deno.mkdirSync(path);
    return true;
  } catch (error) {
    if (stat(path)) return false;
    throw writingError(`to ${quote(path)}`, error);
  }
}

/** The error for a folder that must not be written to. */
export function refusal(name: string, reason: string, remedy = "name another folder"): Error {
  return new OptionError(`Cannot write to ${quote(name)} as ${reason}: ${remedy}`);
}

/**
 * A folder that this process alone may write to. Each file is written whole or not at all, and only
 * files that the manifest lists are ever replaced or removed.
 */
export class RunFolder implements Disposable {
  /** The folder as the user named it. */
  readonly name: string;
  /** Its absolute path. */
  readonly path: string;
  /** What the folder knows of itself. Only this class sets it. */
  manifest: Manifest = { files: [] };
  readonly #lock: Disposable;
  readonly #isNew: boolean;

  private constructor(name: string, isNew: boolean) {
    this.name = name;
    this.path = resolve(name);
    this.#isNew = isNew;
    this.#lock = lockFolder(this.path, name);
  }

  /** Locks a folder that exists. */
  static async open(name: string): Promise<RunFolder> {
    const folder = new RunFolder(name, false);
    try {
      folder.manifest = await readManifest(name);
      return folder;
    } catch (error) {
      folder[Symbol.dispose]();
      throw error;
    }
  }

  /** Makes and locks the folder for a new run: `out`, or the first free one of lda-run, lda-run-2… */
  static async create({ out, force }: FolderOptions): Promise<RunFolder> {
    for (let number = 1; out === undefined; number++) {
      const name = number === 1 ? "lda-run" : `lda-run-${number}`;
      if (makeFolder(name)) return new RunFolder(name, true);
    }
    if (makeFolder(out)) return new RunFolder(out, true);
    if (!stat(out)!.isDirectory) throw refusal(out, "it is a file");
    const folder = await RunFolder.open(out);
    if (force || folder.#entries().length === 0) return folder;
    folder[Symbol.dispose]();
    throw refusal(
      out,
      "it already holds files",
      `name another folder, or add ${optionName("force", true)}`,
    );
  }

  /** Refuses to go on if writing some files would replace one that is not the run's. */
  checkFree(files: readonly string[]): void {
    const other = files.find((file) => !this.manifest.files.includes(file) && has(this.path, file));
    if (other === undefined) return;
    throw refusal(
      this.name,
      `that would replace ${quote(other)}, which no run is recorded to have written`,
      "move it away, or name another folder",
    );
  }

  /** Records some files as the run's own, before they are written. */
  async claim(files: readonly string[]): Promise<void> {
    this.checkFree(files);
    const added = files.filter((file) => !this.manifest.files.includes(file));
    if (added.length > 0) await this.update({ files: [...this.manifest.files, ...added].sort() });
  }

  async write(file: string, content: Content): Promise<void> {
    await this.claim([file]);
    await writeAtomically(join(this.path, file), content);
  }

  /** Changes some fields of the manifest. */
  async update(changes: Partial<Manifest>): Promise<void> {
    this.manifest = { ...this.manifest, ...changes };
    const path = join(this.path, FILES.manifest);
    if (this.manifest.files.length > 0) await writeAtomically(path, jsonFile(this.manifest));
    else if (stat(path)) Deno.removeSync(path);
  }

  /** Removes those of some files that are the run's own. */
  async remove(files: readonly string[]): Promise<void> {
    const own = this.manifest.files.filter((file) => files.includes(file));
    if (own.length === 0) return;
    for (const entry of this.#entries()) {
      const isOwn = own.some((file) => entry === file || entry === file + UNFINISHED);
      if (isOwn) Deno.removeSync(join(this.path, entry));
    }
    await this.update({ files: this.manifest.files.filter((file) => !own.includes(file)) });
  }

  /** Removes and forgets all that an earlier run left, apart from some files. */
  async keepOnly(files: readonly string[]): Promise<void> {
    this.manifest = { files: this.manifest.files };
    await this.remove(this.manifest.files.filter((file) => !files.includes(file)));
  }

  /** Unlocks the folder, and takes it away if it is new and nothing came of the run. */
  [Symbol.dispose](): void {
    const isUnused = this.#isNew && this.#entries().join() === FILES.manifest;
    if (isUnused) Deno.removeSync(join(this.path, FILES.manifest));
    this.#lock[Symbol.dispose]();
    try {
      if (this.#isNew) Deno.removeSync(this.path);
    } catch {
      // Only an empty folder can be removed.
    }
  }

  #entries(): string[] {
    if (!stat(this.path)) return [];
    return [...Deno.readDirSync(this.path)].map(({ name }) => name)
      .filter((name) => name !== FILES.lock);
  }
}
