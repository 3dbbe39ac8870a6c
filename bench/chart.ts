// Draws the first corpus of the speed table in docs/performance.md as docs/images/speed.svg.

const docs = new URL("../docs/", import.meta.url);
const cells = Deno.readTextFileSync(new URL("performance.md", docs)).split("\n")
  .map((line) => line.split("|").slice(1, -1).map((cell) => cell.trim()));
const start = cells.findIndex(([first, second]) => first === "Corpus" && second === "Topics");
const tools = cells[start].slice(2, 5), corpus = cells[start + 2][0];
const rows = cells.slice(
  start + 2,
  cells.findIndex(([name], line) => line > start + 2 && name !== corpus),
);

const COLOURS = ["#1f63b5", "#8a8a8a", "#c2c2c2"];
const [LEFT, BAR, GROUP, TOP] = [100, 18, 68, 44];
const scale = 420 / Math.max(...rows.flatMap((row) => row.slice(2, 5).map(Number)));
const marks = rows.flatMap(([, topics, ...speeds], row) => [
  `<text x="${LEFT - 8}" y="${
    TOP + row * GROUP + 1.7 * BAR
  }" text-anchor="end">${topics} topics</text>`,
  ...tools.map((tool, index) => {
    const y = TOP + row * GROUP + index * BAR, width = Math.round(scale * Number(speeds[index]));
    return `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR - 2}" fill="${
      COLOURS[index]
    }"/>` +
      `<text x="${LEFT + width + 6}" y="${y + 13}">${speeds[index]} ${tool}</text>`;
  }),
]);
const size = `width="640" height="${TOP + rows.length * GROUP}"`;
Deno.writeTextFileSync(
  new URL("images/speed.svg", docs),
  [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">`,
    `<rect ${size} fill="#fff"/>`,
    `<text x="12" y="24" font-weight="bold">CGS on ${corpus}, two threads: millions of tokens a second</text>`,
    ...marks,
    "</svg>\n",
  ].join("\n"),
);
