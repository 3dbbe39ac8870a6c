import type { PaperText } from "./paper_text.ts";

/** What all files of an input are read with. */
export interface PaperSettings {
  /** The address of paper_text.ts, which the workers' bundle is spared. */
  readonly url: string;
  /** Whether what is in the margins is part of the text. */
  readonly keeps?: boolean;
  /** Counts the workers that wait for a package, since a download is no fault of a file. */
  readonly loading: Int32Array;
}

/** Counts a worker as loading until it has a package. */
export function whileLoading<T>({ loading }: PaperSettings, loaded: Promise<T>): Promise<T> {
  Atomics.add(loading, 0, 1);
  return loaded.finally(() => Atomics.sub(loading, 0, 1));
}

/** A worker's task. A file comes without its data if it is too large. */
export async function readPaper(
  { format, data }: { format: string; data?: Uint8Array<ArrayBuffer> },
  settings: PaperSettings,
): Promise<PaperText> {
  const { textOf }: typeof import("./paper_text.ts") = await import(settings.url);
  return data ? await textOf(format, data, settings) : { problem: "large" };
}
