// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { VERSION } from "../../model/version.ts";
import { ROOT, run } from "../helpers.ts";

const MAY_IMPORT = {
  engine: [],
  corpus: [],
  workers: ["engine"],
  model: ["corpus", "workers", "engine"],
  analysis: ["model", "corpus", "workers"],
  report: ["analysis", "model", "corpus"],
  cli: ["report", "analysis", "model", "corpus", "workers"],
};

Deno.test("Imports run one way", async () => {
  const { modules } = JSON.parse(
    (await run([Deno.execPath(), "info", "--json", `${ROOT}mod.ts`])).stdout,
  );
  const base = new URL("../..", import.meta.url).href;
  const layerOf = (url) => url?.startsWith(base) ? url.slice(base.length).split("/")[0] : undefined;
  const seen = new Set();
  for (const { specifier, dependencies = [] } of modules) {
    const from = layerOf(specifier);
    if (!(from in MAY_IMPORT)) continue;
    seen.add(from);
    for (const { code, type } of dependencies) {
      const to = layerOf((code ?? type).specifier);
      assert.ok(
        [undefined, from, ...MAY_IMPORT[from]].includes(to),
        `${specifier} imports from ${to}`,
      );
    }
  }
  assert.equal(seen.size, Object.keys(MAY_IMPORT).length);
});

Deno.test("The version is the package's", () => {
  assert.equal(VERSION, JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`)).version);
});
