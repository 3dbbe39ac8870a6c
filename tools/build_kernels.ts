// Compiles engine/assembly into engine/kernel.generated.ts. With --check, fails if that is stale.

import { fileURLToPath } from "node:url";
import asc from "npm:assemblyscript@0.28.20/asc";

const engine = new URL("../engine/", import.meta.url);
const target = new URL("kernel.generated.ts", engine);

let binary = new Uint8Array();
const flags =
  "index.ts --outFile kernel.wasm -O3 --noAssert --disableWarning 201 --runtime stub --enable simd,threads " +
  "--importMemory --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536";
const { error, stderr } = await asc.main(
  [...flags.split(" "), "--baseDir", fileURLToPath(new URL("assembly", engine))],
  { writeFile: (_name, contents) => void (binary = new Uint8Array(contents as Uint8Array)) },
);
if (error) throw new Error(`Cannot compile the kernels:\n${stderr}`);

const source = `// Built from engine/assembly by \`deno task build\`. Do not edit.

/** The kernels, as a WebAssembly module in base 64. */
export const KERNEL_BASE64: string =
  "${binary.toBase64()}";
`;
if (!Deno.args.includes("--check")) await Deno.writeTextFile(target, source);
else if (source !== await Deno.readTextFile(target)) {
  throw new Error("The built kernels do not match engine/assembly: run `deno task build`");
}
