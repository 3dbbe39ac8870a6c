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
  /** How far up its page it is, from 0 to 1. */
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
/** Text must be in the same place on this many pages to be a running head. */
const REPEATS = 3;
/** What may differ between the copies of a running head. */
const NUMBERS = /\p{Nd}+|^[ivxlc]+\b|\b[ivxlc]+$|\s/gu;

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
  const pieces = items.filter(({ str }) => str.trim() !== "").map((item): Line => {
    const [a, b, c, d, x, y] = item.transform;
    const isVertical = item.dir === "ttb";
    const angle = Math.atan2(b, a) - (isVertical ? Math.PI / 2 : 0);
    const start = x * Math.cos(angle) + y * Math.sin(angle);
    return {
      text: item.str,
      start,
      end: start + (isVertical ? item.height : item.width),
      level: y * Math.cos(angle) - x * Math.sin(angle),
      // The bitmap fonts of old TeX have no true size.
      size: Math.hypot(c, d) > 5 * Math.hypot(a, b) ? 10 : Math.hypot(c, d),
      height: isVertical ? 0.5 : (y - view[1]) / (view[3] - view[1]),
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

/**
 * Running heads, feet and page numbers: lines that are the same but for their numbers, at the same
 * height on nearby pages, with only such lines between them and the edge. A chapter may have its
 * own, and so may odd and even pages.
 */
export function marginsOf(pages: readonly Line[][]): Set<Line> {
  return new Set([1, -1].flatMap((side) => {
    const outer = pages.map((page) =>
      outerLines(page, side).map((line) => ({ line, key: line.text.replace(NUMBERS, "") }))
    );
    return outer.flatMap((own, page) => {
      const nearby = outer.slice(Math.max(page - 2 * REPEATS, 0), page + 2 * REPEATS + 1);
      const end = own.findIndex(({ line, key }) =>
        nearby.filter((others) =>
          others.some((other) =>
            other.key === key && Math.abs(other.line.height - line.height) < 0.004
          )
        ).length < REPEATS
      );
      return own.slice(0, end < 0 ? undefined : end).map(({ line }) => line);
    });
  }));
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
    return text + (isShort && /[.!?:。！？．]$/.test(text) ? "\n\n" : "\r");
  });
  return pieces.join("").replace(LOOKALIKES, plainLetter).normalize()
    .replace(GAP_IN_WORD, "").replace(/[^\P{Cc}\n]/gu, " ").trim();
}
