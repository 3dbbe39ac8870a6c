// Taking tables and charts out of the page as files.

import { csvFile } from "../csv.ts";
import { build, html, svg } from "./dom.ts";
import { GREY, type KeyEntry, SWATCH, swatch } from "./key.ts";
import { button } from "./parts.ts";
import { FONT_FAMILY, pixelsOf, wrap } from "./text_width.ts";

/** A chart, as it is drawn for a file. */
export interface Figure {
  /** Its title, which is asked for late because topics can be renamed. */
  title(): string;
  /** A sentence or two on how to read it. */
  readonly caption?: string;
  /** What its marks stand for. */
  readonly key?: readonly KeyEntry[];
  /** Draws it as an SVG element that has a `height` attribute. */
  draw(width: number): Element;
}

const FIGURE_WIDTH = 720;
const PADDING = 20;
/** At this scale a PNG has over 300 dots an inch across a page. */
const PNG_SCALE = 3;
/** Some browsers draw nothing on a taller canvas. */
const MAX_PNG_HEIGHT = 16_384;
/** File systems allow a name 255 bytes, and a Japanese letter takes three. */
const MAX_NAME = 76;
const COPIED_STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "font-size",
  "font-weight",
  "text-anchor",
];

/** Hands the reader a file. */
export function save(name: string, content: BlobPart): void {
  // With no type of its own, the file goes by the extension of its name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The different files that have been downloaded under each name. */
const versions = new Map<string, string[]>();

/** A title's words. Another file of the same title gets a number, and the same file the same name. */
function fileNameOf(title: string, extension: string, content: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["polya"];
  const letters = [...words.join("-")];
  // A long name loses its middle, as a title starts with its topic and ends with its column.
  if (letters.length > MAX_NAME) letters.splice(MAX_NAME / 2, letters.length - MAX_NAME + 1, "_");
  const stem = letters.join("");
  const name = `${stem}.${extension}`;
  // Plot numbers its clipping paths afresh at each drawing.
  const version = content.replace(/plot-clip-\d+/g, "");
  const known = versions.get(name) ?? [];
  if (!known.includes(version)) versions.set(name, [...known, version]);
  const place = versions.get(name)!.indexOf(version);
  return place === 0 ? name : `${stem} (${place + 1}).${extension}`;
}

/** A table as it is downloaded. Its first row is the header. */
type Rows = { title: string; rows(): (string | number)[][] };

/** A row of buttons that download a chart, a table or both. */
export function downloads({ figure, csv }: { figure?: Figure; csv?: Rows }): HTMLElement {
  function offer(format: string, title: () => string, make: () => string) {
    const control = button(format, async () => {
      const text = make();
      const name = fileNameOf(title(), format.toLowerCase(), text);
      save(name, format === "PNG" ? await toPng(text) : text);
    });
    control.title = `Download as ${format}: ${title()}`;
    return control;
  }
  return html(
    "div.downloads",
    { role: "group", "aria-label": "Download" },
    figure && ["SVG", "PNG"].map((format) => offer(format, figure.title, () => toSvg(figure))),
    csv && offer("CSV", () => csv.title, () => csvFile(csv.rows())),
  );
}

/** The chart on white, under its title and over its caption. */
function toSvg({ title, caption = "", key = [], draw }: Figure): string {
  let y = PADDING;
  const lines = (text: string, size: number, style: Record<string, string | number>, x = 0) =>
    wrap(text, FIGURE_WIDTH - x, `${style["font-weight"] ?? 400} ${size}px`).map((line) => {
      y += size * 1.35;
      return svg("text", { x: PADDING + x, y: y - 5, "font-size": size, ...style }, line);
    });
  const heading = lines(title(), 16, { "font-weight": 700, fill: "var(--text)" });
  const chart = draw(FIGURE_WIDTH);
  build(chart, [{ x: PADDING, y: y + 8, overflow: "visible" }]);
  y += Number(chart.getAttribute("height")) + 18;
  let left = 0;
  const entries = key.map((entry) => {
    const width = SWATCH.width + pixelsOf(entry.label) + 24;
    // An entry joins the line before it if there is room.
    if (left > 0 && left + width <= FIGURE_WIDTH) y -= 12 * 1.35;
    else left = 0;
    const mark = build(swatch(entry), [{ x: PADDING + left, y }]);
    const label = lines(entry.label, 12, { fill: "var(--text)" }, left + SWATCH.width + 6);
    left += width;
    return [mark, label];
  });
  y += 6;
  const footing = lines(caption, 11, { fill: GREY });
  const size = { width: FIGURE_WIDTH + 2 * PADDING, height: Math.ceil(y + PADDING / 2) };
  const image = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": FONT_FAMILY },
    svg("title", title()),
    svg("rect", { ...size, fill: "#fff" }),
    heading,
    chart,
    entries,
    footing,
  );
  writeStylesAsAttributes(image);
  // XML allows no control characters, which a label may have.
  return new XMLSerializer().serializeToString(image).replace(
    /\p{Cc}|\p{Cs}|[\ufffe\uffff]/gu,
    " ",
  );
}

/** Word processors and drawing programs know neither the page's style sheet nor CSS variables. */
function writeStylesAsAttributes(image: SVGElement): void {
  for (const part of image.querySelectorAll("style, [aria-label=tip]")) part.remove();
  const paper = document.body.appendChild(html("div.paper", image));
  const parts = [...image.querySelectorAll("*")];
  const styles = parts.map((part) => {
    const [own, inherited] = [part, part.parentElement!].map((one) => getComputedStyle(one));
    return COPIED_STYLES
      .filter((name) =>
        part.hasAttribute(name) || own.getPropertyValue(name) !== inherited.getPropertyValue(name)
      )
      .map((name) => [name, own.getPropertyValue(name)]);
  });
  parts.forEach((part, index) => {
    for (const name of ["class", "style", "font-family"]) part.removeAttribute(name);
    for (const [name, value] of styles[index]) part.setAttribute(name, value);
  });
  paper.remove();
}

async function toPng(source: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(source)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_HEIGHT / image.height);
  const width = image.width * scale;
  const height = image.height * scale;
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob();
}
