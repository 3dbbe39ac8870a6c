// Makes the pieces of text on a PDF's pages into lines and paragraphs, and finds running heads.
// Distances are compared with the size of the type.

/** A piece of text, as PDF.js gives it. */
export interface TextItem {
  readonly str: string;
  readonly dir: string;
  readonly fontName: string;
  readonly transform: number[];
  readonly width: number;
  readonly height: number;
}

/** A line, or a part of one. `start` and `end` are along it, and `level` is across it. */
export interface Line {
  text: string;
  readonly start: number;
  end: number;
  readonly level: number;
  size: number;
  /** How far up its page it is, from 0 to 1, with the page turned so that it reads across. */
  readonly height: number;
}

/** Accents that TeX prints as characters of their own, over a letter. */
const ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛";
const MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328";
/** A letter or a comma of the scripts that have no spaces, and break their lines within words. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}ー、，]`;
const GAP_IN_WORD = new RegExp(`(?<=${UNSPACED})(?:\r|(?<!\\p{sc=Thai}) )(?=${UNSPACED})`, "gu");
/** Radicals in place of the kanji that look the same, ligatures, and positional forms. */
const LOOKALIKES = /[\u2e80-\u2fd5\ufb00-\ufefc]/g;
/** The radicals that Unicode's normalization leaves, each before its character. */
const RADICALS =
  "⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻨麦⻩黄⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻲亀⻳龟";
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** The share of a page's height, at its top and at its bottom, in which running heads may be. */
const MARGIN = 0.18;
/** A letterhead starts in this share, outside the inch within which a page's own text starts. */
const EDGE = 0.08;
/** A running head is on this many nearby pages, or on two if odd and even ones have no more. */
const REPEATS = 3;
/** What the copies of a running head are compared without: numbers, Roman or not, and spaces. */
const NUMBERS = /\p{Nd}+|\b[ivxlc]+\b|\s/giu;

/** A word and its number, such as `Question 3`. */
const NUMBERED = /^(?!page)\p{L}+\W*\d+\S?$/iu;

const SENTENCE_END = /[.!?:。！？．]$/;

const lengthOf = (lines: readonly Line[]): number =>
  lines.reduce((total, { text }) => total + text.length, 0);

const isBeside = (left: Line, right: Line): boolean =>
  Math.abs(left.level - right.level) < 0.6 * Math.max(left.size, right.size) &&
  right.end > left.start;

/** Adds a piece to a line. An accent that overlaps a letter goes on it. */
function extend(line: Line, piece: Line): void {
  const gap = (piece.start - line.end) / Math.max(line.size, piece.size);
  const before = MARKS[ACCENTS.indexOf(line.text.at(-1)!)];
  const after = MARKS[ACCENTS.indexOf(piece.text[0])];
  // A footnote's mark or a subscript is no part of its word.
  const isMark = piece.size < 0.85 * line.size &&
    Math.abs(piece.level - line.level) > line.size / 10;
  const space = gap > 0.12 || gap < -1.5 || isMark ? " " : "";
  if (gap < -0.15 && before) {
    const letter = piece.text[0].replace("ı", "i");
    line.text = line.text.slice(0, -1) + letter + before + piece.text.slice(1);
  } else if (gap < -0.15 && after) line.text += after + piece.text.slice(1);
  else if (RIGHT_TO_LEFT.test(piece.text)) line.text = piece.text + space + line.text;
  else line.text += space + piece.text;
  line.end = piece.end;
  line.size = Math.max(line.size, piece.size);
}

/** Joins each piece to the one before it, if it is beside it and no further away than `reach`. */
function merge(pieces: readonly Line[], reach: number): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (line && isBeside(line, piece) && piece.start - line.end < reach * line.size) {
      extend(line, piece);
    } else lines.push(piece);
  }
  return lines;
}

/** A page's lines, in the order of the file, unless that goes to and fro between columns. */
export function linesOf(items: readonly TextItem[], view: readonly number[]): Line[] {
  const [left, bottom, right, top] = view;
  const pieces = items.filter(({ str }) => str.trim() !== "").map((item): Line => {
    const [a, b, c, d, x, y] = item.transform;
    const isVertical = item.dir === "ttb";
    const angle = Math.atan2(b, a) - (isVertical ? Math.PI / 2 : 0);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const start = x * cos + y * sin;
    const aboveCentre = (y - (bottom + top) / 2) * cos - (x - (left + right) / 2) * sin;
    const extent = Math.abs((top - bottom) * cos) + Math.abs((right - left) * sin);
    return {
      text: item.str,
      start,
      end: start + (isVertical ? item.height : item.width),
      level: y * cos - x * sin,
      // The bitmap fonts of old TeX have no true size.
      size: Math.hypot(c, d) > 5 * Math.hypot(a, b) ? 10 : Math.hypot(c, d),
      height: isVertical ? 0.5 : 0.5 + aboveCentre / extent,
    };
  });
  const runs = merge(pieces, 0.8);
  // A column starts where several long runs do, each to the right of another.
  const isLong = ({ start, end, size }: Line): boolean => end - start > 8 * size;
  const beside = runs.filter((run, at) =>
    at > 0 && isBeside(runs[at - 1], run) && isLong(runs[at - 1]) && isLong(run)
  );
  const columns = [...Map.groupBy(beside, ({ start }) => Math.round(start))]
    .filter(([, own]) => own.length >= 3);
  const columnOf = ({ start }: Line): number => columns.filter(([edge]) => start > edge - 2).length;
  return [...Map.groupBy(runs, columnOf)].sort(([a], [b]) => a - b)
    .flatMap(([, own]) => merge(own, Infinity));
}

/** A page's outermost line at its top (1) or bottom (-1), and any more that a gap sets apart. */
function outerLines(page: readonly Line[], side: number): Line[] {
  const sorted = page.toSorted((a, b) => side * (b.height - a.height));
  const count = sorted.slice(0, 6).findLastIndex(({ height, level, size }, at) =>
    side * (height - 0.5) > 0.5 - MARGIN &&
    (at === 0 || !(Math.abs(level - sorted[at + 1]?.level) < 1.6 * size))
  );
  return sorted.slice(0, count + 1);
}

/** Whether lines `distance` pages apart are the same, in the same place, but for a page number. */
function isCopy(line: Line, other: Line, distance: number): boolean {
  if (Math.abs(other.height - line.height) >= 0.004) return false;
  if (other.text.replace(NUMBERS, "") !== line.text.replace(NUMBERS, "")) return false;
  const [own, others] = [line, other].map(({ text }) => text.match(/\d+/g)?.map(Number) ?? []);
  // A sheet may show two pages. Numbers that go otherwise are those of a table or a footnote.
  const steps = [0, distance, 2 * distance];
  return own.length !== others.length ||
    own.every((number, at) => steps.includes(others[at] - number));
}

/** The size of type that half of all the text is no larger than. */
function usualSize(lines: readonly Line[]): number {
  let rest = lengthOf(lines) / 2;
  for (const { text, size } of lines.toSorted((a, b) => a.size - b.size)) {
    rest -= text.length;
    if (rest <= 0) return size;
  }
  return 0;
}

/**
 * Whether a line is in large type, or is like `Question 3` where a page's text starts. A running
 * head with a word and the page's number is smaller, further right, or has a wide gap between them.
 */
function isHeading({ text, size, start, end, height }: Line, page: Line[], usual: number): boolean {
  if (size > 1.25 * usual) return /\p{L}/u.test(text);
  return NUMBERED.test(text) && height > 0.5 && size > 0.95 * usual &&
    end - start < size * (text.length + 1) && page.every((other) => start < other.start + size);
}

/**
 * Running heads, feet and page numbers: lines with copies on nearby pages, and with only such lines
 * between them and the edge. A chapter may have its own, and so may odd and even pages. A heading,
 * as of a slide, is one only if it is the same on all pages, as a letterhead is.
 */
export function marginsOf(pages: readonly Line[][]): Set<Line> {
  const repeats = pages.length > 2 * REPEATS ? REPEATS : 2;
  const usual = usualSize(pages.flat());
  return new Set([1, -1].flatMap((side) => {
    const outer = pages.map((page) => outerLines(page, side));
    return outer.flatMap((own, page) => {
      const first = Math.max(page - 2 * REPEATS, 0);
      const nearby = outer.slice(first, page + 2 * REPEATS + 1);
      const end = own.findIndex((line) => {
        const isStrict = isHeading(line, pages[page], usual);
        const copies = nearby.filter((others, at) =>
          others.some((other) => isCopy(line, other, isStrict ? 0 : first + at - page))
        );
        return copies.length < Math.max(repeats, isStrict ? nearby.length : 0);
      });
      return own.slice(0, end < 0 ? undefined : end);
    });
  }));
}

/**
 * The lines that may be a letterhead, and those that may be its foot: a small block at a page's very
 * edge, which a gap sets apart and which is no paragraph of prose. A line with a colon is a field of
 * a form or a memo, such as its subject.
 */
export function edgesOf(page: readonly Line[]): string[][] {
  return [1, -1].map((side) => {
    const sorted = page.toSorted((a, b) => side * (b.height - a.height));
    const depthOf = ({ height }: Line): number => 0.5 - side * (height - 0.5);
    const end = sorted.findIndex(({ level, size }, at) =>
      Math.abs(level - sorted[at + 1]?.level) > 2.2 * Math.min(size, sorted[at + 1]?.size)
    );
    const block = sorted.slice(0, end + 1);
    const isEdge = end >= 0 && depthOf(block[0]) < EDGE && depthOf(block[end]) < MARGIN &&
      3 * lengthOf(block) < lengthOf(page) && !block.some(({ text }) => SENTENCE_END.test(text));
    return isEdge
      ? block.map((line) => joinLines([line])).filter((text) => !/[:：](?!\/)/.test(text))
      : [];
  });
}

function plainLetter(letter: string): string {
  const at = RADICALS.indexOf(letter);
  return at < 0 ? letter.normalize("NFKC") : RADICALS[at + 1];
}

/**
 * Joins lines into paragraphs. A line break stays after a hyphen, where the tokenizer, which knows
 * the language's words, joins the halves.
 */
export function joinLines(lines: readonly Line[]): string {
  const widthAt = (at: number): number => lines[at] ? lines[at].end - lines[at].start : 0;
  const pieces = lines.map(({ text, size }, at) => {
    if (/[-‐\u00ad]$/.test(text)) return `${text}\n`;
    if (!(Math.abs(size - lines[at + 1]?.size) < 0.15 * size)) return `${text}\n\n`;
    const isShort = widthAt(at) < 0.8 * Math.max(widthAt(at - 1), widthAt(at + 1));
    // A carriage return stands for a line that wraps.
    return text + (isShort && SENTENCE_END.test(text) ? "\n\n" : "\r");
  });
  return pieces.join("").replace(LOOKALIKES, plainLetter).normalize()
    .replace(GAP_IN_WORD, "").replace(/[^\P{Cc}\n]/gu, " ").trim();
}
