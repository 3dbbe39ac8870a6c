// Taking tables and charts out of the page as files.

import { csvFile } from "../csv.ts";
import { html, svg } from "./dom.ts";
import { button } from "./parts.ts";
import { wrap } from "./text_width.ts";

/** A chart, as it is drawn for a file. */
export interface Figure {
  /** Its title, which is asked for late because topics can be renamed. */
  title(): string;
  /** A sentence or two on how to read it. */
  readonly caption?: string;
  /** Draws it as an SVG element that has a `height` attribute. */
  draw(width: number): Element;
}

const FIGURE_WIDTH = 720;
const PADDING = 20;
/** At this scale a PNG has over 300 dots an inch across a page. */
const PNG_SCALE = 3;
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
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function formatButton(
  format: string,
  title: () => string,
  make: () => Blob | Promise<Blob>,
): HTMLElement {
  const control = button(format, async () => {
    const stem = title().toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "polya";
    download(`${[...stem].slice(0, 60).join("")}.${format.toLowerCase()}`, await make());
  });
  control.title = `Download as ${format}: ${title()}`;
  return control;
}

/** A button that downloads rows, of which the first is the header. */
export function csvButton(title: string, rows: () => (string | number)[][]): HTMLElement {
  return formatButton("CSV", () => title, () => new Blob([csvFile(rows())], { type: "text/csv" }));
}

/** Buttons that download a chart. */
export function figureButtons(figure: Figure): HTMLElement[] {
  return [
    formatButton("SVG", figure.title, () => new Blob([toSvg(figure)], { type: "image/svg+xml" })),
    formatButton("PNG", figure.title, () => toPng(toSvg(figure))),
  ];
}

/** A row of download buttons. */
export function downloads(...buttons: (HTMLElement | HTMLElement[] | undefined)[]): HTMLElement {
  return html("div.downloads", { role: "group", "aria-label": "Download" }, buttons);
}

/** The chart on white, under its title and over its caption. */
function toSvg({ title, caption = "", draw }: Figure): string {
  let y = PADDING;
  const lines = (text: string, size: number, style: Record<string, string | number>) =>
    wrap(text, FIGURE_WIDTH / size / 0.56).map((line) => {
      y += size * 1.35;
      return svg("text", { x: PADDING, y: y - 5, "font-size": size, ...style }, line);
    });
  const heading = lines(title(), 16, { "font-weight": 700, fill: "var(--text)" });
  const chart = draw(FIGURE_WIDTH);
  chart.setAttribute("x", String(PADDING));
  chart.setAttribute("y", String(y + 8));
  chart.setAttribute("overflow", "visible");
  y += Number(chart.getAttribute("height")) + 18;
  const footing = lines(caption, 11, { fill: "var(--muted)" });
  const size = { width: FIGURE_WIDTH + 2 * PADDING, height: Math.ceil(y + PADDING / 2) };
  const image = svg(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}`, "font-family": "Arial, sans-serif" },
    svg("title", title()),
    svg("rect", { ...size, fill: "#fff" }),
    heading,
    chart,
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
  const canvas = html("canvas", {
    width: image.width * PNG_SCALE,
    height: image.height * PNG_SCALE,
  });
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
}
