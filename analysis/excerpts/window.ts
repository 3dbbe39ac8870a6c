import type { Span } from "../../corpus/encoder.ts";

/** A short part of a text, with some words marked. */
export interface MarkedText {
  /** The part, exactly as the document has it. */
  readonly text: string;
  /** The start and end of each marked word within `text`, in order and never overlapping. */
  readonly marks: readonly (readonly [number, number])[];
  /** Each marked word's index in the model's vocabulary. Release 0.1.0 did not save these. */
  readonly words?: readonly number[];
  /** Whether the document has text before this part. */
  readonly cutBefore: boolean;
  /** Whether the document has text after this part. */
  readonly cutAfter: boolean;
}

const WINDOW = 280;
const MARGIN = 70;
const REPEAT_WEIGHT = 0.25;
const DENSE_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
const SENTENCE_END = /[.!?]["”’')]?\s+|[。！？][」』）]?\s*|\n\s*\n\s*/g;

/**
 * Cuts a text to the part with the most marks, at the ends of sentences where it can.
 *
 * @param text A document's raw text.
 * @param spans The words to mark, in the order of the text.
 * @param wholeUpTo A text of at most this length is not cut, and a longer one is cut to about this.
 * @returns By default at most 420 characters, or half that of Chinese, Japanese or Korean.
 */
export function cutExcerpt(text: string, spans: readonly Span[], wholeUpTo = 0): MarkedText {
  const sample = text.slice(0, 1000);
  const scale = (sample.match(DENSE_SCRIPT)?.length ?? 0) > sample.length / 4 ? 0.5 : 1;
  const margin = MARGIN * scale;
  const width = Math.max(WINDOW * scale, wholeUpTo - 2 * margin);

  let start = 0;
  let end = text.length;
  if (text.length > width + 2 * margin) {
    const [first, last] = richestRun(spans, width);
    const slack = Math.floor((width - (last - first)) / 2);
    const from = Math.max(0, Math.min(first - slack, text.length - width));
    start = breakBefore(text, from, margin, first);
    end = breakAfter(
      text,
      Math.min(text.length, from + width),
      margin,
      Math.max(last, first + margin),
    );
  }
  while (start < end && /\s/.test(text[start])) start++;
  while (start < end && /\s/.test(text[end - 1])) end--;

  const marks: [number, number][] = [];
  const words: number[] = [];
  let marked = start;
  for (const span of spans) {
    if (span.start < marked || span.end > end) continue;
    marks.push([span.start - start, span.end - start]);
    words.push(span.word);
    marked = span.end;
  }
  return {
    text: text.slice(start, end),
    marks,
    words,
    cutBefore: /\S/.test(text.slice(0, start)),
    cutAfter: /\S/.test(text.slice(end)),
  };
}

/** The offsets of the best run of spans within `width`. A word's repeats count for little. */
function richestRun(spans: readonly Span[], width: number): [number, number] {
  const counts = new Map<number, number>();
  let best: [number, number] = [0, 0];
  let bestScore = 0;
  let first = 0;
  spans.forEach(({ end, word }, last) => {
    counts.set(word, (counts.get(word) ?? 0) + 1);
    while (first <= last && end - spans[first].start > width) {
      const leaving = spans[first++].word;
      const left = counts.get(leaving)! - 1;
      if (left === 0) counts.delete(leaving);
      else counts.set(leaving, left);
    }
    const score = counts.size + REPEAT_WEIGHT * (last - first + 1 - counts.size);
    if (score <= bestScore) return;
    bestScore = score;
    best = [spans[first].start, end];
  });
  return best;
}

/** A place to start near `offset`, and no later than `latest`. */
function breakBefore(text: string, offset: number, margin: number, latest: number): number {
  const from = offset - margin;
  if (from <= 0) return 0;
  const starts = sentenceBreaks(text, from, latest);
  const sentence = starts.findLast((start) => start <= offset) ?? starts[0];
  if (sentence !== undefined) return sentence;
  const space = text.slice(from, offset).search(/\s\S*$/);
  if (space >= 0) return from + space;
  return splitsCharacter(text, offset) ? offset - 1 : offset;
}

/** A place to end near `offset`, and no earlier than `earliest`. */
function breakAfter(text: string, offset: number, margin: number, earliest: number): number {
  if (offset + margin >= text.length) return text.length;
  const ends = sentenceBreaks(text, earliest, offset + margin);
  const sentence = ends.find((end) => end >= offset) ?? ends.at(-1);
  if (sentence !== undefined) return sentence;
  const space = text.slice(offset, offset + margin).search(/\s/);
  if (space >= 0) return offset + space;
  return splitsCharacter(text, offset) ? offset + 1 : offset;
}

function sentenceBreaks(text: string, from: number, to: number): number[] {
  return [...text.slice(from, to).matchAll(SENTENCE_END)].map((match) =>
    from + match.index + match[0].length
  );
}

function splitsCharacter(text: string, offset: number): boolean {
  return text.codePointAt(offset - 1)! > 0xffff;
}
