import { NOTICES } from "./notices.generated.ts";

// Each name is written out, since `deno pack` rewrites only those that it can see.

/** Imports Observable Plot, which a page has as the global `Plot`. */
export const importPlot = () => import("npm:@observablehq/plot@0.6.19");
const findPlot = () => import.meta.resolve("npm:@observablehq/plot@0.6.19");
const importD3 = () => import("npm:d3@7.9.2");
const findD3 = () => import.meta.resolve("npm:d3@7.9.2");

export type PlotLibrary = Awaited<ReturnType<typeof importPlot>>;

/** Reads the browser builds of D3 and Observable Plot as one script, after a page's licences. */
export async function readChartLibrary(): Promise<string> {
  const d3 = await readBuild("d3.min.js", findD3, importD3);
  const plot = await readBuild("plot.umd.min.js", findPlot, importPlot);
  return `/*!\n${NOTICES}\n*/\n${d3}\n${plot}`;
}

/**
 * Only the package's file is needed. The literal import in `install` makes Deno install it with the
 * rest of the program, and runs only where it has not done so.
 */
async function readBuild(
  script: string,
  find: () => string,
  install: () => Promise<unknown>,
): Promise<string> {
  if (!find().startsWith("file:")) await install();
  return Deno.readTextFile(new URL(script, find()));
}
