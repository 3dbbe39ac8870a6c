import { type FileOptions, readLines } from "./readers/file.ts";

/** A space between characters of scripts whose phrases are written without one. */
const SPACE_IN_UNSPACED =
  /(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー])\s+|\s+(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;

/** A list as it was given, or a file's entries: one on each line, or several with commas between. */
export async function readWordList(
  source: string | readonly string[],
  { signal, pipes }: FileOptions,
): Promise<string[]> {
  if (typeof source !== "string") return source.filter((word) => word.trim() !== "");
  return (await readLines(source, { signal, pipes }))
    .filter((line) => !/^#(\s|$)/.test(line))
    .flatMap((line) => line.length === 1 ? [line] : line.split(/[,;\t、，]/))
    .map((entry) => entry.trim().replace(/^"(.*)"$/, "$1"))
    .filter(Boolean)
    .flatMap((entry) => entry.split(SPACE_IN_UNSPACED));
}

/**
 * Splits the entries of a stop list at spaces. Two words stay together, as they stand for a phrase,
 * unless most entries have more, so that spaces are plainly what separates the words.
 */
export function splitAtSpaces(entries: readonly string[], hasPhrases: boolean): string[] {
  const lists = entries.map((entry) => entry.trim().split(/\s+/));
  const isSpaced = 2 * lists.filter(({ length }) => length > 2).length >= lists.length;
  return lists.flatMap((words) =>
    words.length === 2 && hasPhrases && !isSpaced ? [words.join("_")] : words
  );
}
