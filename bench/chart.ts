// Draws the speed table in docs/performance.md as docs/images/speed.svg, with a panel for each corpus.

const docs = new URL("../docs/", import.meta.url);
const cells = Deno.readTextFileSync(new URL("performance.md", docs)).split("\n")
  .map((line) => line.split("|").slice(1, -1).map((cell) => cell.trim()));
const start = cells.findIndex(([first, second]) => first === "Corpus" && second === "Topics");
const tools = cells[start].slice(2, 5);
const rows = cells.slice(start + 2, cells.findIndex((row, line) => line > start && !row.length));
const panels = [...Map.groupBy(rows, ([corpus]) => corpus)];

const COLOURS = ["#1f63b5", "#8a8a8a", "#c2c2c2"];
const LEFT = 96;
const BAR = 15;
const GROUP = 54;
const TOP = 44;
const WIDTH = 440;
const height = 36 + GROUP * Math.max(...panels.map(([, { length }]) => length));
const scale = 250 / Math.max(...rows.flatMap((row) => row.slice(2, 5).map(Number)));

function drawGroup([, topics, ...speeds]: string[], place: number): string[] {
  const top = 12 + place * GROUP;
  const bars = tools.map((tool, index) => {
    const y = top + index * BAR;
    const width = Math.round(scale * Number(speeds[index]));
    const label = speeds[index] ? `${speeds[index]} ${tool}` : `${tool} not run`;
    return `<rect y="${y}" width="${width}" height="${BAR - 2}" fill="${COLOURS[index]}"/>` +
      `<text x="${width + 6}" y="${y + 11}">${label}</text>`;
  });
  return [`<text x="-8" y="${top + BAR + 11}" text-anchor="end">${topics} topics</text>`, ...bars];
}

const marks = panels.flatMap(([corpus, groups], panel) => [
  `<g transform="translate(${LEFT + panel % 2 * WIDTH} ${TOP + 12 + (panel >> 1) * height})">`,
  `<text font-weight="bold">${corpus}</text>`,
  ...groups.flatMap(drawGroup),
  "</g>",
]);
const size = `width="${2 * WIDTH}" height="${TOP + Math.ceil(panels.length / 2) * height}"`;
Deno.writeTextFileSync(
  new URL("images/speed.svg", docs),
  [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">`,
    `<rect ${size} fill="#fff"/>`,
    `<text x="12" y="24" font-size="14">CGS on two threads, in millions of tokens a second</text>`,
    ...marks,
    "</svg>\n",
  ].join("\n"),
);
