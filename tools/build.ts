// Writes the generated modules, since a published package can import only code, and the lists of
// packages. With --check, it writes nothing, and fails if one is stale.

import { fileURLToPath } from "node:url";
import * as esbuild from "npm:esbuild@0.28.2";
import { graphOf } from "./graph.ts";
import { LEXICON_SOURCE } from "./lexicon.ts";
import { manifestOf, withOfflineCommand } from "./manifest.ts";
import { noticesOf } from "./notices.ts";

function pathOf(name: string): string {
  return fileURLToPath(new URL(`../${name}`, import.meta.url));
}

/** Leaves out what a task's module imports only for the main thread: packages, and the worker itself. */
const FOR_WORKERS: esbuild.Plugin = {
  name: "for-workers",
  setup(build): void {
    build.onResolve({ filter: /^(node|npm):/ }, () => ({ external: true, sideEffects: false }));
    const contents = 'export const WORKER = "";';
    build.onLoad({ filter: /worker\.generated\.ts$/ }, () => ({ contents }));
  },
};

async function bundle(entry: string, format: esbuild.Format = "iife"): Promise<string> {
  const { outputFiles } = await esbuild.build({
    entryPoints: [pathOf(entry)],
    bundle: true,
    minify: true,
    format,
    target: "es2022",
    // Nested CSS is written out flat, for browsers from before 2024.
    supported: { nesting: false },
    write: false,
    plugins: [FOR_WORKERS],
  });
  return outputFiles[0].text;
}

async function generate(
  name: string,
  from: string,
  constants: Record<string, string>,
): Promise<void> {
  const source = [
    `// Built from ${from} by \`deno task build\`. Do not edit.\n`,
    ...Object.entries(constants).map(([key, text]) =>
      `export const ${key}: string = ${JSON.stringify(text)};\n`
    ),
  ].join("\n");
  await write(name, from, source);
}

async function write(name: string, from: string, source: string): Promise<void> {
  if (!Deno.args.includes("--check")) await Deno.writeTextFile(pathOf(name), source);
  else if (source !== await Deno.readTextFile(pathOf(name))) {
    console.error(`${name} does not match ${from}: run deno task build`);
    Deno.exitCode = 1;
  }
}

await generate("workers/worker.generated.ts", "worker.ts", {
  WORKER: await bundle("worker.ts", "esm"),
});
await generate("report/page.generated.ts", "report/page/", {
  SCRIPT: await bundle("report/page/main.ts"),
  STYLE: await bundle("report/page/page.css"),
});
await write("corpus/tokenize/lexicon.generated.ts", "tools/lexicon.ts", LEXICON_SOURCE);
const graph = await graphOf(pathOf("mod.ts"));
await generate("report/notices.generated.ts", "tools/notices.ts", { NOTICES: noticesOf(graph) });
await write("package.json", "tools/manifest.ts", manifestOf(graph));
await write(
  "docs/install.md",
  "internal/packages.ts",
  withOfflineCommand(pathOf("docs/install.md")),
);
await esbuild.stop();
