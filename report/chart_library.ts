/** The types of Observable Plot, which a page has as the global `Plot`. */
export type PlotLibrary = typeof import("npm:@observablehq/plot@0.6.19");

// Only the packages' files are needed. The literal imports make Deno install them with the rest of
// the program, and run only where it has not done so.
const PACKAGES = [
  {
    name: "D3",
    specifier: "npm:d3@7.9.2",
    install: () => import("npm:d3@7.9.2"),
    script: "d3.min.js",
  },
  {
    name: "Observable Plot",
    specifier: "npm:@observablehq/plot@0.6.19",
    install: () => import("npm:@observablehq/plot@0.6.19"),
    script: "plot.umd.min.js",
  },
];

/** Reads the browser builds of D3 and Observable Plot as one script, each under its licence. */
export async function readChartLibrary(): Promise<string> {
  const scripts = await Promise.all(PACKAGES.map(async ({ name, specifier, install, script }) => {
    if (!import.meta.resolve(specifier).startsWith("file:")) await install();
    const entry = import.meta.resolve(specifier);
    const [licence, code] = await Promise.all(
      ["../LICENSE", script].map((path) => Deno.readTextFile(new URL(path, entry))),
    );
    return `/*! ${name}\n\n${licence}*/\n${code}`;
  }));
  return scripts.join("\n");
}
