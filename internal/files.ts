// Writing files whole, and saying which one failed.

import { quote } from "./errors.ts";

/** What is added to a file's name while it is being written. */
export const UNFINISHED = ".unfinished";

/** A file's text or bytes, or a function that writes them. */
export type Content = string | Uint8Array | ((file: Deno.FsFile) => Promise<void>);

/** Rewords the system's failure to write somewhere. Any other error is given back as it is. */
export function writingError(place: string, cause: unknown): unknown {
  const { code, message } = Object(cause);
  if (!/^E[A-Z]+$/.test(code)) return cause;
  const reason = message.split(" (os error")[0];
  const remedy = ["ENOSPC", "EDQUOT", "EFBIG"].includes(code)
    ? "free some space"
    : "check the path and its permissions";
  return new Error(`Cannot write ${place} (${reason}): ${remedy}, or write elsewhere`, { cause });
}

/** Text as UTF-8, or bytes as they are. */
export function toBytes(data: string | Uint8Array): Uint8Array {
  return typeof data === "string" ? new TextEncoder().encode(data) : data;
}

/** Writes all of some text or bytes. */
export async function writeFully(
  file: { write(bytes: Uint8Array): Promise<number> },
  data: string | Uint8Array,
): Promise<void> {
  const bytes = toBytes(data);
  for (let at = 0; at < bytes.length;) at += await file.write(bytes.subarray(at));
}

/** Writes all of some text or bytes before it returns. */
export function writeFullySync(
  file: { writeSync(bytes: Uint8Array): number },
  data: string | Uint8Array,
): void {
  const bytes = toBytes(data);
  for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
}

/** Writes a file under another name and then renames it, so that a failure leaves the old one whole. */
export async function writeAtomically(path: string, content: Content): Promise<void> {
  const temporary = path + UNFINISHED;
  try {
    {
      using file = await Deno.create(temporary);
      await (typeof content === "function" ? content(file) : writeFully(file, content));
      await file.syncData();
    }
    await Deno.rename(temporary, path);
  } catch (error) {
    await Deno.remove(temporary).catch(() => {});
    throw writingError(quote(path), error);
  }
}
