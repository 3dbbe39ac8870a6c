// Bundles the report's scripts and styles into report/page.generated.ts, since a published package
// can import only code. With --check, fails when that file is stale and writes nothing.

import { fileURLToPath } from "node:url";
import * as esbuild from "npm:esbuild@0.28.2";

const OUTPUT = new URL("../report/page.generated.ts", import.meta.url);

async function bundle(name: string): Promise<string> {
  const { outputFiles } = await esbuild.build({
    entryPoints: [fileURLToPath(new URL(`../report/page/${name}`, import.meta.url))],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
  });
  return JSON.stringify(outputFiles[0].text);
}

const source = `// Built from report/page/ by tools/build_page.ts. Do not edit.

export const SCRIPT: string = ${await bundle("main.ts")};

export const STYLE: string = ${await bundle("page.css")};
`;
await esbuild.stop();

if (!Deno.args.includes("--check")) {
  await Deno.writeTextFile(OUTPUT, source);
} else if (source !== await Deno.readTextFile(OUTPUT)) {
  console.error("report/page.generated.ts is stale: run deno run -A tools/build_page.ts");
  Deno.exit(1);
}
