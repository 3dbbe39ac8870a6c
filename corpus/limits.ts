import { LimitError, optionName } from "../internal/errors.ts";
import { formatCount } from "../internal/format.ts";

/** The most tokens that one process holds. */
const MAX_TOKENS = 2 ** 31 - 1;
/** The most documents in one input. */
export const MAX_DOCUMENTS = 50_000_000;
/** The most characters in one document. */
export const MAX_DOCUMENT_LENGTH = 250_000_000;
/** The most columns or fields in a table, as in Excel. */
export const MAX_COLUMNS = 16_384;
/** The most distinct words before pruning. */
export const MAX_WORDS = 10_000_000;
/** The most cells in a sheet, blank ones within its table included. */
export const MAX_CELLS = 50_000_000;
/** The most bytes that a workbook, or a PDF or Word file, unpacks to. */
export const MAX_UNPACKED = 1_000_000_000;
/** The most bytes in a file that is read whole: a workbook, a PDF or Word file, or a word list. */
export const MAX_WHOLE_FILE = 200_000_000;

/** Throws when `count`, a number of `things` in `subject`, is over `limit`. */
export function checkLimit(
  count: number,
  limit: number,
  subject: string,
  things: string,
  remedy: string,
): void {
  if (count <= limit) return;
  throw new LimitError(
    `Cannot read ${subject} as it passes the limit of ${formatCount(limit)} ${things}: ${remedy}`,
  );
}

/** Throws when one process would hold too many tokens. */
export function checkTokenCount(count: number): void {
  if (count <= MAX_TOKENS) return;
  const range = optionName("range");
  const remedy = `take a part with ${range}, or spread the job over several MPI ranks`;
  checkLimit(count, MAX_TOKENS, "the input", "tokens in one process", remedy);
}

/** Throws when a document is too long. `source` names its input. */
export function checkDocumentLength(length: number, source: string): void {
  checkLimit(length, MAX_DOCUMENT_LENGTH, source, "characters in a document", "split it");
}
