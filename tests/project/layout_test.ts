// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { VERSION } from "../../internal/version.ts";
import { ROOT, run } from "../helpers.ts";

/** A folder imports only from those before it. */
const LAYERS = [
  "internal",
  "cluster",
  "engine",
  "workers",
  "corpus",
  "model",
  "training",
  "analysis",
  "report",
  "run",
  "cli",
];

/** The kernels read no file and start no thread, so they import only these from outside. */
const ENGINE_IMPORTS = /^(engine\/|internal\/(bytes|errors|format|mean|random)\.ts$)/;

const BASE = new URL("../..", import.meta.url).href;
const layerOf = (path) => path.split("/")[0];

/** Every import that the package makes, with the project's files as paths from its root. */
const imports = JSON.parse(
  (await run([Deno.execPath(), "info", "--json", `${ROOT}mod.ts`])).stdout,
).modules.flatMap(({ specifier, dependencies = [] }) =>
  dependencies.map(({ code, type }) =>
    [specifier, (code ?? type).specifier].map((url) => url.replace(BASE, ""))
  )
);

function importsOf(layer) {
  const own = imports.filter(([from]) => layerOf(from) === layer);
  assert.ok(own.length > 0, `${layer}/ imports nothing`);
  return own;
}

Deno.test("Imports run one way", () => {
  for (const [index, layer] of LAYERS.entries()) {
    const allowed = LAYERS.slice(0, index + 1);
    for (const [from, to] of importsOf(layer)) {
      const isAllowed = /^(node|npm):/.test(to) || allowed.includes(layerOf(to)) ||
        (layer === "cli" && to === "mod.ts");
      assert.ok(isAllowed, `${from} imports ${to}`);
    }
  }
  for (const [from] of imports) {
    assert.ok(from === "mod.ts" || LAYERS.includes(layerOf(from)), `${from} is in no layer`);
  }
});

Deno.test("The command line calls only public functions", () => {
  for (const [from, to] of importsOf("cli")) {
    assert.match(
      to,
      /^(cli\/|internal\/|mod\.ts$|node:|\w+\/(option_table|\w+_options)\.ts$)/,
      `${from} imports ${to}`,
    );
  }
});

Deno.test("The engine does no input or output", () => {
  for (const [from, to] of importsOf("engine")) {
    assert.match(to, ENGINE_IMPORTS, `${from} imports ${to}`);
    assert.doesNotMatch(Deno.readTextFileSync(ROOT + from), /\bDeno\.|new Worker\(/, from);
  }
});

Deno.test("The version is the package's", () => {
  assert.equal(VERSION, JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`)).version);
});
