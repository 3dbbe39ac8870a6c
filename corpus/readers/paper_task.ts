import type { PaperText } from "./paper_text.ts";

/** A worker's task. The readers are imported by their address, to keep them out of its bundle. */
export async function readPaper(
  { format, data }: { format: string; data?: Uint8Array<ArrayBuffer> },
  { url, keeps }: { url: string; keeps?: boolean },
): Promise<PaperText> {
  const { textOf }: typeof import("./paper_text.ts") = await import(url);
  return data ? await textOf(format, data, keeps) : { problem: "large" };
}
