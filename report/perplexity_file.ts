import type { Comparison } from "../analysis/selection/compare.ts";
import { importPackage } from "../internal/packages.ts";
import { importPlot } from "./chart_library.ts";
import { drawComparison, PERPLEXITY_LABEL } from "./perplexity_chart.ts";

/**
 * Loads what draws a comparison as a standalone SVG image. Call it before the training, so that a
 * missing package loses no work.
 */
export async function loadComparisonChart(): Promise<(comparison: Comparison) => string> {
  const Plot = await importPlot();
  // Plot needs a DOM, which Deno lacks. This build of linkedom is one file, and needs no permission.
  const { parseHTML } = await importPackage<{ parseHTML(html: string): { document: object } }>(
    "linkedom",
    "worker",
  );
  return ({ runs }) => {
    const chart = drawComparison(Plot, runs, 920, { document: parseHTML("<html>").document });
    const height = Number(chart.getAttribute("height")) + 56;
    // Plot numbers its clips through the life of the process, and the file must not depend on that.
    const clip = /plot-clip-\d+/g;
    const clips: string[] = chart.innerHTML.match(clip) ?? [];
    return `<svg xmlns="http://www.w3.org/2000/svg" width="960" height="${height}" viewBox="0 0 960 ${height}" role="img" color="#1c2330" fill="currentColor" font-family="system-ui, sans-serif">
<title>${PERPLEXITY_LABEL} by sweep</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="20" y="30" font-size="16" font-weight="600">${PERPLEXITY_LABEL}</text>
<g transform="translate(20 40)" font-size="12" text-anchor="middle">
${chart.innerHTML.replace(clip, (id: string) => `clip-${clips.indexOf(id)}`)}
</g>
</svg>
`;
  };
}
