import { join } from "node:path";
import { quote } from "../internal/errors.ts";
import { writeFullySync, writingError } from "../internal/files.ts";
import { FILES, stat } from "./files.ts";

/**
 * The system's numbers for "this file system has no locks", to which Deno gives no class or code:
 * ENOLCK, ENOSYS and both kinds of ENOTSUP, and on Windows an invalid or unsupported function.
 */
const NO_LOCKS: Partial<Record<typeof Deno.build.os, number[]>> = {
  linux: [37, 38, 95, 524],
  darwin: [77, 78, 45, 102],
  windows: [1, 50],
};

/** Undefined where the file system has no locks, as on some clusters. */
function tryLock(file: Deno.FsFile): boolean | undefined {
  try {
    return file.tryLockSync(true);
  } catch (error) {
    const number = Number(String(error).match(/\(os error (\d+)\)/)?.[1]);
    if (!NO_LOCKS[Deno.build.os]?.includes(number)) throw error;
  }
}

function openLockFile(path: string): { file: Deno.FsFile; isNew: boolean } {
  try {
    return { file: Deno.openSync(path, { createNew: true, write: true }), isNew: true };
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    return { file: Deno.openSync(path, { create: true, write: true }), isNew: false };
  }
}

/**
 * Makes this process a folder's only writer, until the result is disposed of or the process ends.
 * It also proves that the folder can be written to, before any work is done.
 */
export function lockFolder(folder: string, name: string): Disposable {
  const path = join(folder, FILES.lock);
  let file: Deno.FsFile | undefined;
  let isOurs = false;
  const release = (): void => {
    if (isOurs && stat(path)) Deno.removeSync(path);
    file?.close();
  };
  try {
    const opened = openLockFile(path);
    file = opened.file;
    const isLocked = tryLock(file);
    // The last writer may have removed the file between our opening and locking it.
    isOurs = (isLocked ?? opened.isNew) && file.statSync().ino === stat(path)?.ino;
    if (!isOurs) {
      // Without locks, the file itself is the lock, and a kill leaves it behind.
      const remedy = isLocked === undefined
        ? `delete ${quote(path)} if it was killed`
        : "use another folder";
      throw new Error(
        `Cannot write to ${quote(name)} as another process is writing there: ` +
          `wait for it to end, or ${remedy}`,
      );
    }
    writeFullySync(file, `${Deno.pid}\n`);
  } catch (error) {
    release();
    throw writingError(`to ${quote(name)}`, error);
  }
  return { [Symbol.dispose]: release };
}
