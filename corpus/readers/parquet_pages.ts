// Unpacks Parquet's pages, and measures them first: hyparquet allocates whatever a page claims.

import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from "node:zlib";
import type { ColumnMetaData, Compressors, SchemaTree } from "npm:hyparquet@1.35.0";
import { importPackage } from "../../internal/packages.ts";

/** The bytes of memory that a value is taken to need, beside its text. */
const VALUE_SIZE = 16;

/** Imports one of hyparquet's modules. They are public, but not worth describing here. */
// deno-lint-ignore no-explicit-any
const load = (name: string): Promise<any> => importPackage("hyparquet", `src/${name}.js`);

/** The decompressors for a codec. hyparquet has Snappy itself. */
export async function compressorsFor(codecs: readonly string[]): Promise<Compressors> {
  const bounded = (unpack: typeof gunzipSync) => (bytes: Uint8Array, length: number) =>
    new Uint8Array(unpack(bytes, { maxOutputLength: length + 1 }));
  return {
    ...codecs.some((codec) => codec.startsWith("LZ4")) &&
      (await importPackage<{ compressors: Compressors }>("hyparquet-compressors")).compressors,
    GZIP: bounded(gunzipSync),
    ZSTD: bounded(zstdDecompressSync),
    BROTLI: bounded(brotliDecompressSync),
  };
}

/** Tells `claim` the bytes that each page of a column will need, and counts the values. */
export async function measurePages(
  bytes: ArrayBuffer,
  { codec, type }: ColumnMetaData,
  path: SchemaTree[],
  compressors: Compressors,
  claim: (size: number) => void,
): Promise<number> {
  const { parquetHeader } = await load("column");
  const { decompressPage } = await load("datapage");
  const { deltaBinaryUnpack } = await load("delta");
  const { readVarInt } = await load("thrift");
  const { getMaxDefinitionLevel, getMaxRepetitionLevel } = await load("schema");
  const levelCount = Math.sign(getMaxDefinitionLevel(path)) +
    Math.sign(getMaxRepetitionLevel(path));
  const chunk = { view: new DataView(bytes), offset: 0 };
  let count = 0;
  while (chunk.offset < bytes.byteLength - 1) {
    const header = parquetHeader(chunk);
    let page = new Uint8Array(bytes, chunk.offset, header.compressed_page_size);
    chunk.offset += page.length;
    const { data_page_header: v1, data_page_header_v2: v2, uncompressed_page_size: size } = header;
    const { num_values, encoding } = v1 ?? v2 ?? header.dictionary_page_header;
    claim(size);
    claim(VALUE_SIZE * num_values);
    if (!v1 && !v2) continue;
    count += num_values;

    // In two encodings, the values make claims of their own. They come after the levels.
    const hasRuns = encoding.endsWith("DICTIONARY") && type !== "BOOLEAN";
    if (!hasRuns && encoding !== "DELTA_BYTE_ARRAY") continue;
    const start = v2 ? v2.definition_levels_byte_length + v2.repetition_levels_byte_length : 0;
    page = page.subarray(start);
    if (size > start && v2?.is_compressed !== false) {
      page = decompressPage(page, size - start, codec, compressors);
    }
    const view = new DataView(page.buffer, page.byteOffset, page.length);
    const reader = { view, offset: 0 };
    for (let level = 0; v1 && level < levelCount; level++) {
      reader.offset += 4 + view.getUint32(reader.offset, true);
    }
    if (hasRuns) {
      const width = page[reader.offset++];
      while (width && reader.offset < page.length) {
        const run = readVarInt(reader) >>> 0;
        if (run >>> 1 > num_values) throw new RangeError("A run is longer than its page");
        reader.offset += run & 1 ? (run >>> 1) * width : Math.ceil(width / 8);
      }
    } else if (reader.offset < page.length) {
      // Each value starts with some bytes of the one before. The third number counts the values.
      const head = { ...reader };
      const prefixes = new Int32Array(
        Math.min([0, 1, 2].map(() => readVarInt(head))[2], num_values),
      );
      deltaBinaryUnpack(reader, prefixes.length, prefixes);
      prefixes.forEach((length) => claim(length));
    }
  }
  return count;
}
