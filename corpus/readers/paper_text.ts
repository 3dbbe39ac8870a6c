// Finds the text of a PDF or Word file. Only workers load this.

import { LimitError } from "../../internal/errors.ts";
import type { PaperSettings } from "./paper_task.ts";
import { readPdf } from "./pdf.ts";

/** Why a file gives no text. */
export type Problem = "empty" | "garbled" | "locked" | "damaged" | "large";

/** What a PDF or Word file holds. */
export interface PaperText {
  readonly text?: string;
  /** Running heads and feet, and page numbers. */
  readonly margins?: string[];
  /** The number of comments and pieces of hidden text, which no notice may quote. */
  readonly hidden?: number;
  /** The lines at the top and at the foot of the first page that may be a letterhead. */
  readonly edges?: string[][];
  /** The pages whose text could not be read. */
  readonly lostPages?: number;
  readonly problem?: Problem;
}

/** Reads a file, or says why it cannot. */
export async function textOf(
  format: string,
  data: Uint8Array<ArrayBuffer>,
  settings: PaperSettings,
): Promise<PaperText> {
  try {
    const read = format === "pdf" ? readPdf : (await import("./docx.ts")).readDocx;
    const paper = await read(data, settings);
    return paper.problem || /\p{L}/u.test(paper.text!) ? paper : { problem: "empty" };
  } catch (error) {
    if (error instanceof LimitError) return { problem: "large" };
    if (error instanceof SyntaxError) return { problem: "damaged" };
    throw error;
  }
}
