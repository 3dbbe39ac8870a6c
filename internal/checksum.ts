import { toBytes } from "./files.ts";

/** The first 8 bytes of a SHA-256 hash, in hexadecimal. */
export async function checksumOf(content: string | Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", toBytes(content) as Uint8Array<ArrayBuffer>);
  return new Uint8Array(digest, 0, 8).toHex();
}
