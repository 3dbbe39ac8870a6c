// @ts-nocheck: tests go without type annotations
// The routes of installing themselves are tried in routes.ts.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { DEPENDENCIES, OPTIONAL_PACKAGES } from "../../internal/packages.ts";
import { denoProblem } from "../../internal/version.ts";
import { readChartLibrary } from "../../report/chart_library.ts";
import { graphOf } from "../../tools/graph.ts";
import { folderWith, ROOT, run } from "../helpers.ts";
import { INPUTS } from "./inputs.ts";

const DENO = Deno.execPath();
const { dependencies } = JSON.parse(Deno.readTextFileSync(`${ROOT}package.json`));
const PINNED = { ...dependencies, ...OPTIONAL_PACKAGES };

const imports = Object.entries(PINNED).map((entry) => `import "npm:${entry.join("@")}";`);
const { npmPackages } = await graphOf(`data:text/javascript,${imports.join("")}`);
const packageOf = (name) =>
  Object.values(npmPackages).find((one) =>
    one.name === name && one.version === (PINNED[name] ?? one.version)
  );
const fileOf = (name, path) => Deno.readTextFileSync(`${packageOf(name).localPath}/${path}`);
const manifestOf = (name) => JSON.parse(fileOf(name, "package.json"));

async function succeed(command, options) {
  const { code, stderr } = await run(command, options);
  assert.equal(code, 0, stderr);
}

/** The file that Polya uses of these packages has their dependencies built in. */
const BUILT_IN = { "linkedom": "worker.js", "ml-matrix": "matrix.js" };

/** Dependencies whose versions may vary, as they touch no word or number. */
const IDLE = {
  // They only draw.
  "d3": /./,
  "@observablehq/plot": /./,
  // Polya uses only the tokenizer, and has it decode no entities.
  "htmlparser2": /^(dom|entities)/,
  // Its own PDF.js is built in.
  "unpdf": /pdfjs-dist|canvas/,
  // These read dates and authors, or fetch.
  "@citation-js/plugin-bibtex": /date|name/,
  "@citation-js/core": /date|name|fetch/,
};

Deno.test("No package shapes words or results through a dependency whose version can vary", () => {
  for (const name of Object.keys(PINNED)) {
    if (BUILT_IN[name]) {
      assert.doesNotMatch(fileOf(name, BUILT_IN[name]), /^import |\brequire\(["']/m, name);
      continue;
    }
    const manifest = manifestOf(name);
    const loose = packageOf(name).dependencies.map((id) => npmPackages[id].name)
      .filter((other) => !/^[\d.]+$/.test(manifest.dependencies?.[other]))
      .filter((other) => !DEPENDENCIES[name]?.includes(other) && !IDLE[name]?.test(other));
    assert.deepEqual(loose, [], name);
  }
});

Deno.test("A page carries the licence of Polya, and of all that is built into its charts", async () => {
  const plain = (text) => text.replace(/^\/\/|\s+/gm, "");
  const script = await readChartLibrary();
  const notices = plain(script.slice(0, script.indexOf("*/")));
  const assertHas = (text, name) => {
    // A package's holders stand apart from terms that it shares with others.
    for (const part of text.split(/(?<=^Copyright .*)\n/m)) {
      assert.ok(notices.includes(plain(part)), name);
    }
  };
  assertHas(Deno.readTextFileSync(`${ROOT}LICENSE`), "Polya");
  const d3 = fileOf("d3", "dist/d3.js");
  const modules = d3.match(/(?<=^\/\/ https:\S+\/)d3-[\w-]+(?=\/? v\d)/gm);
  assert.ok(modules.includes("d3-scale-chromatic"));
  const unnamed =
    "delaunator robust-predicates internmap isoformat interval-tree-1d binary-search-bounds";
  for (const name of ["d3", "@observablehq/plot", ...modules, ...unnamed.split(" ")]) {
    assert.ok(notices.includes(name), name);
    assertHas(fileOf(name, "LICENSE"), name);
  }
  for (const holder of ["Cynthia Brewer", "Charles Karney", "Vladimir Agafonkin", "2013 jStat"]) {
    assertHas(holder, holder);
  }
});

Deno.test("The permissions in the manual are enough", async () => {
  const page = Deno.readTextFileSync(`${ROOT}docs/install.md`);
  const main = `${ROOT}mod.ts`;
  const script = (corpus) =>
    `import * as polya from "${pathToFileURL(main)}";
    const { model } = await polya.train(await polya.${corpus}, { topics: 2, iterations: 8 });
    model.infer("tide");`;
  const files = Object.keys(INPUTS);
  using folder = folderWith({
    "a.txt": "The tide is on the sail\nThe flour is in the oven\n",
    "texts.ts": script('corpusFromTexts(["The tide is on the sail", "The flour is in the oven"])'),
    "file.ts": script('readCorpus("a.txt")') +
      files.map((name) => `await polya.readCorpus("${name}");`).join(""),
    ...INPUTS,
  });
  const jobs = {
    "`--help`": [main, "--help"],
    "`corpusFromTexts`": ["texts.ts"],
    "`readCorpus`": ["file.ts"],
    "The `train`": [main, "train", "a.txt", "-k", "2", "-i", "8"],
  };
  for (const [job, args] of Object.entries(jobs)) {
    const row = page.split("\n").find((line) => line.startsWith(`| ${job}`));
    await succeed([DENO, "run", ...row.match(/--allow-\w+/g) ?? [], ...args], { cwd: folder.root });
  }
});

Deno.test("A Deno before 2.7 is refused", () => {
  for (const old of ["1.46.3", "2.6.8"]) assert.match(denoProblem(old), /needs 2\.7 or later/);
  for (const fit of ["2.7.1", "2.10.1", "3.0.0"]) assert.equal(denoProblem(fit), undefined);
});
