// Text inside an SVG cannot wrap, and Plot wraps only at spaces and by guessed widths.

/** Charts have one font, in the page and in files, so that what is measured is what is drawn. */
export const FONT_FAMILY = "Arial, sans-serif";

/** A line may break after a space, and in Chinese or Japanese anywhere but before punctuation. */
const BREAKS = /(?<=\s)|(?<=[\u3001-\u9fff])(?![\p{Pe}\p{Po}\p{Lm}\p{M}\s])/u;

const ruler = new OffscreenCanvas(0, 0).getContext("2d")!;
const segmenter = new Intl.Segmenter();

/** A text's width in pixels. */
export function pixelsOf(text: string, font = "12px"): number {
  ruler.font = `${font} ${FONT_FAMILY}`;
  return ruler.measureText(text).width;
}

/** Breaks a text into lines of a width in pixels. Only a word that is wider than that is split. */
export function wrap(text: string, width: number, font?: string): string[] {
  const fits = (line: string) => pixelsOf(line.trim(), font) <= width;
  const lines: string[] = [];
  for (const word of text.replace(/\s+/g, " ").split(BREAKS)) {
    const pieces = fits(word) ? [word] : [...segmenter.segment(word)].map((one) => one.segment);
    for (const piece of pieces) {
      if (lines.length === 0 || !fits(lines.at(-1) + piece)) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}
