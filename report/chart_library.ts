/** Imports Observable Plot, which a page has as the global `Plot`. */
export const importPlot = () => import("npm:@observablehq/plot@0.6.19");

export type PlotLibrary = Awaited<ReturnType<typeof importPlot>>;

/** Reads the browser builds of D3 and Observable Plot as one script, each under its licence. */
export async function readChartLibrary(): Promise<string> {
  return await readBuild("D3", "npm:d3@7.9.2", "d3.min.js", () => import("npm:d3@7.9.2")) +
    await readBuild(
      "Observable Plot",
      "npm:@observablehq/plot@0.6.19",
      "plot.umd.min.js",
      importPlot,
    );
}

/**
 * Only the package's files are needed. The literal import in `install` makes Deno install them with
 * the rest of the program, and runs only where it has not done so.
 */
async function readBuild(
  name: string,
  specifier: string,
  script: string,
  install: () => Promise<unknown>,
): Promise<string> {
  if (!import.meta.resolve(specifier).startsWith("file:")) await install();
  const read = (path: string) => Deno.readTextFile(new URL(path, import.meta.resolve(specifier)));
  return `/*! ${name}\n\n${await read("../LICENSE")}*/\n${await read(script)}\n`;
}
