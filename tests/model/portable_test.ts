// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { lacks } from "../cli/ranks.ts";
import * as esbuild from "npm:esbuild@0.28.2";
import { OPTIONAL_PACKAGES } from "../../internal/packages.ts";
import { corpusFromTexts, TopicModel, train } from "../../mod.ts";
import * as portable from "../../model/portable.ts";
import { browserName, launch } from "../report/browser.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const TEXTS = [
  "The <b>tides</b> carried ships &amp; sailors into the harbor.",
  "Bakers kneaded loaves, and the ovens browned them.",
  "A NASA ship's oven bakes in the har-\nbor café",
  "zzzz",
];

/** Bundles the entry point as a user's bundler would, for a browser and with nothing left out. */
async function bundle() {
  const npm = {
    name: "npm",
    setup: (build) =>
      build.onResolve({ filter: /^(npm:|[\w@][^:]*$)/ }, async ({ path }) => {
        const specifier = path.startsWith("npm:") ? path : `npm:${path}`;
        await import(specifier);
        return { path: fileURLToPath(import.meta.resolve(specifier)) };
      }),
  };
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ["./model/portable.ts"],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
    metafile: true,
    plugins: [npm],
  }).finally(esbuild.stop);
  return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

async function tag({ TopicModel }, bytes, texts) {
  const model = TopicModel.fromBytes(Uint8Array.from(bytes));
  await model.prepare();
  return texts.map((text) => [model.infer(text), model.spans(text), model.topWords(0)]);
}

/** Gives what `tag` does in a Node project with at most one package, or the error's message. */
async function tagInNode(code, bytes, texts, name) {
  const folder = await Deno.makeTempDir();
  try {
    if (name) {
      const manifest = import.meta.resolve(`npm:${name}@${OPTIONAL_PACKAGES[name]}/package.json`);
      await Deno.mkdir(join(folder, "node_modules"));
      await Deno.symlink(dirname(fileURLToPath(manifest)), join(folder, "node_modules", name));
    }
    await Deno.writeTextFile(join(folder, "model.mjs"), code);
    await Deno.writeTextFile(
      join(folder, "main.mjs"),
      `import * as polya from "./model.mjs";
       const tagging = (${tag})(polya, [${bytes}], ${JSON.stringify(texts)});
       console.log(JSON.stringify(await tagging.catch((error) => error.message)));`,
    );
    const options = { args: ["main.mjs"], cwd: folder, stderr: "inherit" };
    const { stdout } = await new Deno.Command("node", options).output();
    return JSON.parse(new TextDecoder().decode(stdout));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

Deno.test("The portable entry point", async (t) => {
  assert.equal(portable.TopicModel, TopicModel);
  const { code, inputs } = await bundle();
  const corpus = await corpusFromTexts(TEXTS.slice(0, 3), { language: "en" });
  const { model } = await train(corpus, { topics: 3, workers: 1 });
  const bytes = [...model.toBytes()];
  const expected = await tag(portable, bytes, TEXTS);
  assert.deepEqual(expected.map(([{ status }]) => status), ["ok", "ok", "ok", "empty"]);

  await t.step("is small, and holds no reader, report, command line or pool", () => {
    const size = gzipSync(code).length;
    assert.ok(size < 1e6, `${size} bytes`);
    assert.ok(inputs.includes("model/topic_model.ts"));
    const barred = /^(cli|report|run|training|corpus\/readers)\/|pool\.ts|worker\./;
    assert.deepEqual(inputs.filter((path) => barred.test(path)), []);
  });

  const lacksNode = await lacks("node", "in Node");
  const inNode = (name, fn) => t.step({ name, fn, ignore: lacksNode });

  await inNode("gives the same numbers in Node", async () => {
    assert.deepEqual(await tagInNode(code, bytes, TEXTS), expected);
  });

  await inNode("reads Japanese in Node once its dictionary is installed", async () => {
    const texts = ["港に船が入りました。", "パンを窯で焼いた。"];
    const name = "lindera-wasm-nodejs-ipadic";
    const corpus = await corpusFromTexts(texts, { language: "ja" });
    const bytes = [...(await train(corpus, { topics: 2, workers: 1 })).model.toBytes()];
    assert.match(await tagInNode(code, bytes, texts), /npm add -E lindera-wasm-nodejs-ipadic@/);
    assert.deepEqual(await tagInNode(code, bytes, texts, name), await tag(portable, bytes, texts));
  });

  await t.step({
    name: "gives the same numbers in a page that is not cross-origin isolated",
    ignore: !browserName,
    async fn() {
      const browser = await launch();
      try {
        const page = await browser.newPage();
        assert.equal(await page.evaluate("typeof SharedArrayBuffer"), "undefined");
        const blob = `new Blob([${JSON.stringify(code)}], { type: "text/javascript" })`;
        const actual = await page.evaluate(
          `import(URL.createObjectURL(${blob}))
             .then((polya) => (${tag})(polya, [${bytes}], ${JSON.stringify(TEXTS)}))`,
        );
        assert.deepEqual(actual, expected);
      } finally {
        await browser.close();
      }
    },
  });
});
