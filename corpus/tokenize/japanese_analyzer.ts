// Runs Lindera's WebAssembly module. The JavaScript that comes with it works only in Node, and spends
// most of its time decoding two dozen strings for each morpheme. So we supply the module's imports
// ourselves, and decode only what we use, once. A test compares the two bindings.

import { readPackageFile } from "../../internal/packages.ts";

/** A token of Lindera's. One that is not in the dictionary has the part of speech `UNK`. */
export interface Morpheme {
  readonly surface: string;
  readonly byteStart: number;
  readonly baseForm: string;
  readonly partOfSpeech: string;
  readonly partOfSpeechSubcategory1: string;
}

/** Splits text into morphemes. */
export type Analyzer = (text: string) => Morpheme[];

type Functions = Record<string, (...values: never[]) => unknown>;
type Result<T> = [value: T, error: number, hasFailed: number];

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __wbindgen_externrefs: {
    grow(count: number): number;
    get(index: number): unknown;
    set(index: number, value: unknown): void;
  };
  __wbindgen_start(): void;
  __wbindgen_malloc(size: number, alignment: number): number;
  __externref_table_dealloc(index: number): void;
  tokenizerbuilder_new(): Result<number>;
  tokenizerbuilder_setDictionary(builder: number, ...uri: number[]): void;
  tokenizerbuilder_appendTokenFilter(builder: number, ...nameAndSettings: unknown[]): void;
  tokenizerbuilder_build(builder: number): Result<number>;
  tokenizer_tokenize(tokenizer: number, ...text: number[]): Result<number>;
}

const CACHE_SLOTS = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Loads Lindera with the IPADIC dictionary, which takes about 100 MB of memory. The result makes an
 * analyzer that leaves out the morphemes with one of some IPADIC tags.
 */
export async function loadLindera(): Promise<(tags: readonly string[]) => Analyzer> {
  const file = await readPackageFile("lindera-wasm-nodejs-ipadic", "lindera_wasm_bg.wasm");
  const module = await WebAssembly.compile(file);
  let view: Uint8Array = new Uint8Array();
  let scratch = new Uint8Array();
  // When the memory grows, views of it become empty.
  const memory = (): Uint8Array => {
    if (view.length === 0) view = new Uint8Array(wasm.memory.buffer);
    return view;
  };

  /** Copies a string into the module, which frees it. */
  function pass(text: string): [address: number, length: number] {
    if (scratch.length < 3 * text.length) scratch = new Uint8Array(6 * text.length);
    const { written } = encoder.encodeInto(text, scratch);
    const address = wasm.__wbindgen_malloc(written, 1) >>> 0;
    memory().set(scratch.subarray(0, written), address);
    return [address, written];
  }

  function unwrap([value, error, hasFailed]: Result<number>): number {
    if (!hasFailed) return value;
    throw new Error(`Cannot split Japanese text: ${wasm.__wbindgen_externrefs.get(error)}`);
  }

  // wasm-bindgen ends each name with a hash, which is left out where the rest tells them apart.
  const functions: Functions = {
    ...morphemeBuilder(memory),
    // These read a filter's settings, which hold only objects, arrays and strings.
    jsval_loose_eq: () => false,
    boolean_get: () => 0xffffff,
    is_bigint: () => false,
    number_get: (result: number) => memory().fill(0, result, result + 16),
    string_get: (result: number, value: unknown) => {
      const place = typeof value === "string" ? pass(value) : [0, 0];
      new Uint32Array(wasm.memory.buffer, result, 2).set(place);
    },
    isArray: Array.isArray,
    is_object: (value: unknown) => typeof value === "object",
    is_function: () => false,
    instanceof_Map: () => false,
    instanceof_Uint8Array: () => false,
    instanceof_ArrayBuffer: () => false,
    iterator: () => Symbol.iterator,
    in: (key: string, object: object) => key in object,
    entries: Object.entries,
    length: (array: unknown[]) => array.length,
    get: Reflect.get,
    init_externref_table: () => {
      const table = wasm.__wbindgen_externrefs;
      const first = table.grow(4);
      [undefined, null, true, false].forEach((value, index) => table.set(first + index, value));
    },
  };
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    const key = name.replace(/^(__wbg_|__wbindgen_)+/, "");
    imports[group] ??= {};
    imports[group][name] = functions[key] ?? functions[key.replace(/_\w{16}$/, "")] ??
      (() => {
        throw new Error(`Cannot split Japanese text as the analyzer failed in ${name}`);
      });
  }
  const wasm = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  wasm.__wbindgen_start();

  return (tags) => {
    const builder = unwrap(wasm.tokenizerbuilder_new());
    wasm.tokenizerbuilder_setDictionary(builder, ...pass("embedded://ipadic"));
    if (tags.length > 0) {
      wasm.tokenizerbuilder_appendTokenFilter(builder, ...pass("japanese_stop_tags"), { tags });
    }
    const tokenizer = unwrap(wasm.tokenizerbuilder_build(builder));
    return (text) => {
      const index = unwrap(wasm.tokenizer_tokenize(tokenizer, ...pass(text)));
      const morphemes = wasm.__wbindgen_externrefs.get(index) as Morpheme[];
      wasm.__externref_table_dealloc(index);
      return morphemes;
    };
  };
}

/** The imports by which Lindera makes morphemes: for each field a name, a value, and then `set`. */
function morphemeBuilder(memory: () => Uint8Array): Functions {
  const blank = (): Morpheme => ({
    surface: "",
    byteStart: 0,
    baseForm: "*",
    partOfSpeech: "",
    partOfSpeechSubcategory1: "*",
  });
  const decode = cachingDecoder();
  // The fields' names, or "" for those that we do not use. Length and last byte tell them apart.
  const names: (string | null)[] = Array(32 << 7).fill(null);
  let field: string | null = null;
  return {
    new_1ba21ce319a06297: blank,
    new_25f239778d6112b9: () => [],
    cast_d6cd19b81560fd6e: (number: number) => number,
    cast_2241b6af4c4b2941: (address: number, length: number) => {
      if (field !== null) return field === "" ? "" : decode(memory(), address >>> 0, length);
      const key = length << 7 | memory()[(address >>> 0) + length - 1];
      if (names[key] === null) {
        const name = decode(memory(), address >>> 0, length);
        names[key] = name in blank() ? name : "";
      }
      field = names[key];
      return field;
    },
    set: (morpheme: Record<string, unknown>, name: string, value: unknown) => {
      if (name !== "") morpheme[name] = value;
      field = null;
      return 1;
    },
    push: (morphemes: Morpheme[], morpheme: Morpheme) => morphemes.push(morpheme),
  };
}

/** Gives a UTF-8 decoder that keeps the latest string for each hash of its bytes. */
function cachingDecoder(): (memory: Uint8Array, start: number, length: number) => string {
  const strings: string[] = Array(CACHE_SLOTS).fill("");
  const encoded: Uint8Array[] = Array(CACHE_SLOTS).fill(new Uint8Array());
  return (memory, start, length) => {
    let hash = length;
    for (let at = 0; at < length; at++) hash = Math.imul(hash ^ memory[start + at], 0x9e3779b1);
    const slot = hash >>> 16;
    const known = encoded[slot];
    if (known.length === length) {
      let same = 0;
      while (same < length && known[same] === memory[start + same]) same++;
      if (same === length) return strings[slot];
    }
    encoded[slot] = memory.slice(start, start + length);
    strings[slot] = decoder.decode(encoded[slot]);
    return strings[slot];
  };
}
