// Gathers the notice of every licence in a report: Polya's, those of the packages that are built into
// D3 and Observable Plot, and those in their comments, which the minified builds have lost.

import type { Graph, NpmPackage } from "./graph.ts";

/** Each library, and its build that has comments. */
const BUILDS = { "d3": "d3.js", "@observablehq/plot": "plot.umd.js" };

/** Only the commands of d3-dsv use these. */
const NOT_BUILT_IN = ["commander", "iconv-lite", "rw"];

/** The notices, with one copy of terms that several packages share. */
export function noticesOf({ npmPackages }: Graph): string {
  const libraries = Object.values(npmPackages).filter(({ name }) => name in BUILDS);
  const packages = new Set(libraries);
  for (const { dependencies } of packages) {
    for (const dependency of dependencies.map((id) => npmPackages[id])) {
      if (!NOT_BUILT_IN.includes(dependency.name)) packages.add(dependency);
    }
  }
  const licences = [...packages].map(({ name, localPath }) => {
    const text = Deno.readTextFileSync(`${localPath}/LICENSE`).trim();
    const [holders] = text.match(/^(?:Copyright .*\n)*/)!;
    return { heading: `${name}\n${holders}`, terms: text.slice(holders.length).trim() };
  }).sort((a, b) => a.heading < b.heading ? -1 : 1);
  const groups = Map.groupBy(licences, ({ terms }) => terms.replace(/\s+/g, " "));
  return [
    `Polya\n\n${Deno.readTextFileSync(new URL("../LICENSE", import.meta.url)).trim()}`,
    ...groups.values().map((group) =>
      `${group.map(({ heading }) => heading).join("")}\n${group[0].terms}`
    ),
    ...libraries.flatMap(noticesInComments).sort(),
  ].join("\n\n---\n\n").replaceAll("\r", "");
}

function noticesInComments({ name, localPath }: NpmPackage): string[] {
  const source = Deno.readTextFileSync(`${localPath}/dist/${BUILDS[name as keyof typeof BUILDS]}`);
  return source.match(/(?:^\/\/.*\n)+/gm)!
    .filter((comment) => /Copyright/.test(comment) && /licen[cs]e/i.test(comment))
    .map((comment) => `Within ${name}\n\n${comment.replace(/^\/\/ ?/gm, "").trim()}`);
}
