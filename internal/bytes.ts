import CRC32 from "npm:crc-32@1.2.2";

/** The bytes under a typed array. */
export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** The CRC-32 checksum of some bytes, which can go on from that of the bytes before them. */
export function crc32(bytes: Uint8Array, before = 0): number {
  return CRC32.buf(bytes, before) >>> 0;
}
