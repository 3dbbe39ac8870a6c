// Writes out the packages that the source names, where people and npm need them listed.

import config from "../deno.json" with { type: "json" };
import { OPTIONAL_PACKAGES } from "../internal/packages.ts";
import type { Graph } from "./graph.ts";

/**
 * The text of package.json, by which npm installs Polya from git. `deno pack` also puts it in the
 * tarball, after its own, which it replaces. That one turns each exact version into a range.
 */
export function manifestOf({ modules, npmPackages }: Graph): string {
  const dependencies = modules.flatMap(({ npmPackage }) => npmPackage ?? []).sort()
    .map((id) => [npmPackages[id].name, npmPackages[id].version])
    .filter(([name]) => !(name in OPTIONAL_PACKAGES));
  const exports = Object.entries(config.exports).map((
    [name, path],
  ) => [name, path.replace(/ts$/, "js")]);
  const manifest = {
    "//": "Built by `deno task build`. Do not edit.",
    name: config.name,
    version: config.version,
    license: config.license,
    type: "module",
    exports: Object.fromEntries(exports),
    bin: { polya: "mod.js" },
    files: ["**/*.js", "**/*.d.ts", "NOTICE"],
    scripts: {
      // Deno runs no TypeScript in node_modules, so a clone is compiled before npm takes its files.
      prepare: "deno pack -q --allow-dirty -o polya.tgz && tar -xzf polya.tgz --strip-components=1",
    },
    dependencies: Object.fromEntries(dependencies),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** A page of the manual, with every optional package in its `deno cache` command. */
export function withOfflineCommand(path: string): string {
  const names = Object.entries(OPTIONAL_PACKAGES).map((entry) => `npm:${entry.join("@")}`);
  const lines = `deno cache jsr:${config.name} ${names.join(" ")}`.match(/\S.{0,93}(?= |$)/g)!;
  return Deno.readTextFileSync(path).replace(/^deno cache [^`]+/m, `${lines.join(" \\\n  ")}\n`);
}
