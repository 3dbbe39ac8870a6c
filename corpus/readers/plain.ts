// Plain text, cut into documents by files, lines or paragraphs.

import { checkDocumentLength } from "../limits.ts";
import { linesOf, parseLines, piecesOf, sampleOf, type TextFile, wholeText } from "./file.ts";
import { withoutLicence } from "./gutenberg.ts";
import type { OpenFile, Records } from "./record.ts";
import { readCues } from "./subtitles.ts";

const SENTENCE_END = /[.!?:。！？]["'”’»)」』]{0,3}$/;

const isBlank = (line: string): boolean => !/\S/.test(line);

/** Reads a file as one document. Of subtitles, that is what they show. */
export async function* readWhole(file: OpenFile): Records {
  const text = /\.(srt|vtt|sbv)(\.gz)?$/i.test(file.name)
    ? (await readCues(file)).map((cue) => cue.lines.join("\n")).join("\n")
    : await wholeText(await withoutLicence(file));
  yield [{ id: file.name, text }];
}

/** A blank line is a document, so that ids are line numbers, unless only blank lines follow it. */
export async function* readLineDocuments(file: OpenFile): Records {
  let blanks = 0;
  for await (const lines of linesOf(await withoutLicence(file))) {
    const end = lines.findLastIndex((line) => !isBlank(line)) + 1;
    if (end > 0) {
      for (; blanks > 0; blanks = Math.max(blanks - 4096, 0)) {
        yield Array(Math.min(blanks, 4096)).fill({ text: "" });
      }
      yield lines.slice(0, end).map((line) => ({ text: isBlank(line) ? "" : line }));
    }
    blanks += lines.length - end;
  }
}

/** Groups lines into blocks, which end at a blank line and after a line that `isLast`. */
async function* blocksOf(
  file: TextFile,
  isLast?: (line: string) => boolean,
): AsyncGenerator<string[][]> {
  let block: string[] = [];
  let length = 0;
  yield* parseLines<string[]>(file, (line, blocks) => {
    const isText = !isBlank(line);
    if (isText) block.push(line);
    length += line.length + 1;
    checkDocumentLength(length, file.source);
    if (isText && !isLast?.(line)) return;
    if (block.length > 0) blocks.push(block);
    block = [];
    length = 0;
  });
  if (block.length > 0) yield [block];
}

/** The columns that a line takes up. East Asian characters take two. */
function widthOf(line: string): number {
  return line.trimEnd().length + (line.match(/[\u2e80-\ud7a3\uff00-\uff60]/g)?.length ?? 0);
}

/** Where no blank lines set paragraphs apart, one ends with a sentence that leaves its line short. */
function paragraphEnd(sample: string): ((line: string) => boolean) | undefined {
  const lines = sample.trim().split(/\r\n?|\n/);
  if (lines.some(isBlank)) return;
  const width = lines.map(widthOf).sort((a, b) => a - b)[Math.floor(lines.length * 0.75)];
  return (line) => widthOf(line) < 0.85 * width && SENTENCE_END.test(line.trimEnd());
}

/** Reads a document from each paragraph. */
export async function* readParagraphs(file: OpenFile): Records {
  const isLast = paragraphEnd(await sampleOf(file));
  for await (const blocks of blocksOf(await withoutLicence(file), isLast)) {
    yield blocks.map((lines) => ({ text: lines.join("\n") }));
  }
}

/** Whether lines are one paragraph: they fill a margin, and their sentences run on across their ends. */
function isWrapped(block: readonly string[]): boolean {
  const lines = block.map((line) => line.trim());
  const widths = block.map(widthOf);
  const margin = widths.reduce((most, width) => Math.max(most, width));
  if (margin < 30 || margin > 130 || !SENTENCE_END.test(lines.at(-1)!)) return false;
  let full = 0;
  let runOn = 0;
  for (let at = 0; at < lines.length - 1; at++) {
    const next = lines[at + 1];
    if (widths[at] + Math.max(next.indexOf(" "), 0) >= 0.8 * margin) full++;
    if (!SENTENCE_END.test(lines[at]) && /^[\p{Ll}\p{Lo}]/u.test(next)) runOn++;
  }
  return full >= 0.85 * (lines.length - 1) && runOn >= (lines.length - 1) / 3 &&
    !/^\p{Ll}/u.test(lines[0]);
}

/** Whether a sample is prose that was wrapped at a margin, so that its lines are no documents. */
export async function isWrappedProse(sample: string): Promise<boolean> {
  const file = { source: "", pieces: piecesOf(sample) };
  const blocks = (await Array.fromAsync(blocksOf(file, paragraphEnd(sample)))).flat();
  const long = blocks.filter((block) => block.length > 1);
  const wrapped = long.filter(isWrapped).flat().length;
  return wrapped > 0 && wrapped >= 0.4 * long.flat().length && wrapped >= blocks.flat().length / 3;
}
