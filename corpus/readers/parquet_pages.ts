// Unpacks Parquet's pages, and measures them first: hyparquet allocates whatever a page claims.

import { brotliDecompressSync, gunzipSync, zstdDecompressSync } from "node:zlib";
import type { Compressors, SchemaTree } from "npm:hyparquet@1.35.0";
import { importPackage } from "../../internal/packages.ts";

/** The bytes of memory that a value is taken to need, beside its text. */
const VALUE_SIZE = 16;

/** Imports one of hyparquet's modules. They are public, but not worth describing here. */
// deno-lint-ignore no-explicit-any
const load = (name: string): Promise<any> => importPackage("hyparquet", `src/${name}.js`);

function readerOf(bytes: Uint8Array): { view: DataView; offset: number } {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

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
  codec: string,
  path: SchemaTree[],
  compressors: Compressors,
  claim: (size: number) => void,
): Promise<number> {
  const { parquetHeader } = await load("column");
  const { decompressPage } = await load("datapage");
  const { deltaBinaryUnpack } = await load("delta");
  const { readVarInt } = await load("thrift");
  const { getMaxDefinitionLevel, getMaxRepetitionLevel } = await load("schema");
  const widths = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].map((level) =>
    32 - Math.clz32(level)
  );
  const chunk = readerOf(new Uint8Array(bytes));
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

    // A page has its levels and then its values, and runs in either make claims of their own.
    const levels: number[] = v2
      ? [v2.repetition_levels_byte_length, v2.definition_levels_byte_length]
      : [0, 0];
    levels.forEach((length) => claim(length));
    const start = levels[0] + levels[1];
    const checkRuns = (runs: Uint8Array, width: number): void => {
      const reader = readerOf(runs);
      while (width && reader.offset < runs.length) {
        const run = readVarInt(reader) >>> 0;
        // Packed values take bytes of their own, and DuckDB pads them. Repeats of one value do not.
        const isPacked = run % 2 === 1;
        if (!isPacked && run / 2 > num_values) throw new RangeError("A run passes its page");
        reader.offset += isPacked ? (run >>> 1) * width : Math.ceil(width / 8);
      }
    };
    if (v2) {
      checkRuns(page.subarray(0, levels[0]), widths[0]);
      checkRuns(page.subarray(levels[0], start), widths[1]);
    }
    page = page.subarray(start);
    if (size > start && v2?.is_compressed !== false) {
      page = decompressPage(page, size - start, codec, compressors);
    }
    for (const width of v1 ? widths.filter(Boolean) : []) {
      const end = 4 + readerOf(page).view.getUint32(0, true);
      checkRuns(page.subarray(4, end), width);
      page = page.subarray(end);
    }
    if (encoding.endsWith("DICTIONARY")) checkRuns(page.subarray(1), page[0]);
    if (encoding === "RLE") checkRuns(page.subarray(4), 1);
    if (!encoding.startsWith("DELTA") || page.length === 0) continue;
    const head = readerOf(page);
    const [blockSize, miniblocks, values] = [0, 1, 2].map(() => readVarInt(head));
    [blockSize, miniblocks].forEach((length) => claim(length));
    if (encoding !== "DELTA_BYTE_ARRAY") continue;
    // Each value starts with some bytes of the one before.
    const prefixes = new Int32Array(Math.min(values, num_values));
    deltaBinaryUnpack(readerOf(page), prefixes.length, prefixes);
    prefixes.forEach((length) => claim(length));
  }
  return count;
}
