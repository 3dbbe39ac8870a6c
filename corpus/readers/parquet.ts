import type * as Hyparquet from "npm:hyparquet@1.35.0";
import {
  LimitError,
  OptionError,
  optionName,
  quoteSome,
  unreadable,
} from "../../internal/errors.ts";
import { Yielder } from "../../internal/event_loop.ts";
import { importPackage } from "../../internal/packages.ts";
import { checkLimit } from "../limits.ts";
import { isRecord, RAW_JSON, readObjects } from "./fields.ts";
import { openingError, wholeBytes } from "./file.ts";
import { recordOf } from "./json_shapes.ts";
import { type CellWriter, cellWriter, dateCell } from "./parquet_cells.ts";
import { compressorsFor, measurePages } from "./parquet_pages.ts";
import { notify, type OpenFile, type Records, type Rows } from "./record.ts";
import { foldName, wantedColumns } from "./table.ts";

/** The most bytes that one row group unpacks to. It is in memory as a whole. */
const MAX_GROUP = 2_000_000_000;
/** A file unpacks to at most these bytes, and so many more for each of its own. */
const FREE_BYTES = 100_000_000;
const BYTES_PER_BYTE = 200;
const GROUP_SIZE = 256;
const GZIP_START = 0x1f;

/** What pandas notes about a table. An index that is a range of numbers has no column. */
interface PandasNotes {
  index_columns?: (string | { start: number; step: number })[];
  columns?: { field_name: string; metadata?: { timezone?: string } }[];
}

/** Reads a Parquet file, one row group at a time. */
export async function* readParquet(file: OpenFile): Records {
  const { source } = file;
  const library = await importPackage<typeof Hyparquet>("hyparquet", "src/index.js");
  const bytes = await openBytes(file);
  yield* readObjects(file, async function* (rowOf) {
    try {
      yield* rowsOf(library, bytes, file, rowOf);
    } catch (cause) {
      file.options.signal?.throwIfAborted();
      if (cause instanceof LimitError || cause instanceof OptionError) throw cause;
      throw unreadable(
        source,
        "it is damaged, encrypted or not Parquet: get a whole copy without encryption, or save it as CSV",
        cause,
      );
    }
  });
}

/** The list of a file's contents is at its end, so a pipe or a gzipped file is held whole. */
async function openBytes(file: OpenFile): Promise<Hyparquet.AsyncBuffer> {
  const { path } = file;
  const info = path === "-" ? undefined : await Deno.stat(path);
  if (info?.isFile) {
    const slice = async (start: number, end = info.size): Promise<ArrayBuffer> => {
      using handle = await Deno.open(path).catch((error) =>
        Promise.reject(openingError(path, error))
      );
      const part = new Uint8Array(Math.min(end, info.size) - start);
      await handle.seek(start, Deno.SeekMode.Start);
      for (let at = 0; at < part.length;) at += await handle.read(part.subarray(at)) ?? Infinity;
      return part.buffer;
    };
    if (new Uint8Array(await slice(0, 1))[0] !== GZIP_START) {
      return { byteLength: info.size, slice };
    }
  }
  return (await wholeBytes(file, "Parquet that is piped or gzipped", "name the plain file")).buffer;
}

async function* rowsOf(
  library: typeof Hyparquet,
  bytes: Hyparquet.AsyncBuffer,
  file: OpenFile,
  rowOf: (object: object) => string[],
): Rows {
  const { source, options } = file;
  const metadata = await library.parquetMetadataAsync(bytes, { geoparquet: false });
  const pandas: PandasNotes = JSON.parse(
    metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value ?? "{}",
  );
  const [index, ...moreLevels] = pandas.index_columns ?? [];
  if (typeof index === "string" && moreLevels.length === 0) file.indexColumn = index;
  // The range 0, 1, 2 says only that the table was never given an index.
  const range = typeof index === "object" && (index.start !== 0 || index.step !== 1) && index;
  if (range) file.indexColumn = "index";

  const named = wantedColumns(options);
  const paths = new Map<string, Hyparquet.SchemaTree[]>();
  const writers = new Map<string, CellWriter | undefined>();
  const binary: string[] = [];
  /** The schema under the last node of a path, without binary columns, which are never read. */
  function prune(path: Hyparquet.SchemaTree[]): Hyparquet.SchemaElement[] {
    const { element, children, path: names } = path.at(-1)!;
    if (children.length > 0) {
      const kept = children.map((child) => prune([...path, child])).filter(({ length }) => length);
      return kept.length ? [{ ...element, num_children: kept.length }, ...kept.flat()] : [];
    }
    const name = names.join(".");
    const kind = element.converted_type ?? element.logical_type?.type ?? "";
    if (element.type?.endsWith("BYTE_ARRAY") && /^(|BSON|INTERVAL|GEO.*)$/.test(kind)) {
      if (!named.includes(foldName(name))) {
        binary.push(name);
        return [];
      }
      element.converted_type = "UTF8";
    }
    if (/JSON|ENUM/.test(kind)) element.converted_type = "UTF8";
    paths.set(name, path);
    if (path.every((node) => node.element.repetition_type !== "REPEATED" || node === path[0])) {
      const notes = pandas.columns?.find(({ field_name }) => field_name === name);
      writers.set(name, cellWriter(element, notes?.metadata?.timezone));
    }
    return [element];
  }
  metadata.schema = prune([library.parquetSchema(metadata)]);
  if (paths.size === 0) {
    throw new OptionError(
      `Cannot read ${source} as its columns are binary: if one is text, give ${
        optionName("text")
      } its name`,
    );
  }
  if (binary.length > 0) notify(file, `Leaving out binary columns: ${quoteSome(binary, 5)}`);
  const columns = library.parquetSchema(metadata).children.map(({ element }) => element.name);

  let total = 0;
  function claim(size: number): void {
    if (!(size >= 0)) throw new RangeError("A size is negative");
    total += size;
    const limit = FREE_BYTES + BYTES_PER_BYTE * bytes.byteLength;
    checkLimit(total, limit, source, "unpacked bytes for its size", "save it as CSV");
  }

  /** A value as JSON would have it. A dictionary may give one long text to any number of rows. */
  function plain(value: unknown, name = ""): unknown {
    // Where a whole struct is missing, it must not become a column beside its fields.
    if (value === null || Number.isNaN(value)) return name && !paths.has(name) ? {} : null;
    if (typeof value === "string") claim(value.length);
    const writer = writers.get(name);
    if (writer) return writer(value as never);
    if (typeof value === "bigint") return RAW_JSON.rawJSON(String(value));
    if (value instanceof Date) return dateCell(value);
    if (Array.isArray(value)) return value.map((item) => plain(item));
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, plain(inner, name && `${name}.${key}`)]),
    );
  }

  const yielder = new Yielder(options.signal);
  let rowNumber = 0;
  for (const group of metadata.row_groups) {
    if (group.num_rows === 0n) continue;
    const pathOf = (chunk: Hyparquet.ColumnChunk) =>
      paths.get(chunk.meta_data!.path_in_schema.join("."));
    group.columns = group.columns.filter(pathOf);
    const compressors = await compressorsFor(group.columns.map((chunk) => chunk.meta_data!.codec));
    const before = total;
    for (const chunk of group.columns) {
      const column = chunk.meta_data!;
      const start = Number(column.dictionary_page_offset || column.data_page_offset);
      const pages = await bytes.slice(start, start + Number(column.total_compressed_size));
      const count = await measurePages(pages, column.codec, pathOf(chunk)!, compressors, claim);
      if (count < group.num_rows) throw new RangeError("A column is shorter than its row group");
      checkLimit(
        total - before,
        MAX_GROUP,
        source,
        "bytes in a row group",
        "save it in smaller groups",
      );
    }
    let rows: unknown[][] = [];
    await library.parquetRead({
      file: bytes,
      metadata: { ...metadata, row_groups: [group], num_rows: group.num_rows },
      columns,
      compressors,
      utf8: false,
      onComplete(all) {
        rows = all;
      },
    });
    for (let at = 0; at < rows.length; at += GROUP_SIZE) {
      if (yielder.isDue()) await yielder.yieldToEventLoop();
      yield rows.slice(at, at + GROUP_SIZE).map((row) =>
        rowOf({
          ...range && { index: range.start + range.step * rowNumber++ },
          ...recordOf(row.map((value, column) => plain(value, columns[column])), columns),
        })
      );
    }
  }
}
