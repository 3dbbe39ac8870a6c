// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { COMMANDS } from "../../cli/commands.ts";
import { flagsOf } from "../../cli/flags.ts";
import { kebab } from "../../internal/errors.ts";
import * as exported from "../../mod.ts";
import { lacks, OPEN_MPI_ENV } from "../cli/ranks.ts";
import { folderWith, linesFile, reviews, ROOT, run, zipfDocuments } from "../helpers.ts";

const PAGES = [
  "README.md",
  ...[...Deno.readDirSync(`${ROOT}docs`)].filter(({ isFile }) => isFile).map(({ name }) =>
    `docs/${name}`
  ),
];
const textOf = (page) => Deno.readTextFileSync(ROOT + page);

const FILES = {
  "reviews.csv": reviews(120),
  "new-reviews.csv": reviews(10),
  "coded.csv": "id,code\n" +
    Array.from({ length: 30 }, (_, row) => `r${row},${["Phone", "Food", "Hotel"][row % 3]}\n`).join(
      "",
    ),
  "names.csv": "topic,name\n0,First\n",
  "seeds.txt": "Power: battery charger\n",
  "brown.lemmas.txt.gz": gzipSync(linesFile(zipfDocuments(4, 30, 2, 20))),
  "sixty/first.txt": "青い海で魚が泳ぐ。",
  "sixty/second.txt": "高い山で鳥が鳴く。",
  "deno.json": JSON.stringify({
    imports: { "@polya/lda": new URL("../../mod.ts", import.meta.url) },
  }),
};
// Ranks that share a core wait long for each other, so they meet only once in a sweep.
const PREAMBLE = `
  deno() { "$DENO" "\${@/#mod.ts/$MOD}"; }
  polya() { deno run -A mod.ts "$@"; }
  mpirun() { set -- "\${@/#deno/$DENO}"; command mpirun "\${@/#mod.ts/$MOD}" --rounds 1; }`;
const lacksMpi = await lacks("mpirun", "of the manual's mpirun commands");

for (const page of PAGES) {
  const blocks = [...textOf(page).matchAll(/^```(sh|ts)[^\n]*\n(.*?)^```/gms)]
    .filter(([block]) => !(lacksMpi && block.includes("mpirun")));
  if (blocks.length === 0 && page !== "README.md") continue;
  Deno.test(`The commands and examples of ${page} run`, async () => {
    using folder = folderWith(FILES);
    const options = {
      cwd: folder.root,
      env: { ...OPEN_MPI_ENV, DENO: Deno.execPath(), MOD: `${ROOT}mod.ts` },
    };
    const outputs = [];
    for (const [, language, code] of blocks) {
      Deno.writeTextFileSync(folder.path("example.ts"), code);
      const script = language === "sh" ? code : "deno run -A example.ts";
      const { code: status, stdout, stderr } = await run(
        ["bash", "-ec", `${PREAMBLE}\n${script}`],
        options,
      );
      assert.equal(status, 0, `${code}\n${stderr}`);
      outputs.push(stdout);
    }
    if (page === "README.md") assertShowsRealTopics(textOf(page), outputs);
  });
}

/** Each row of a table of topics in a page must be one that its commands printed. */
function assertShowsRealTopics(text, outputs) {
  const shown = text.match(/^ +\d+ +[\d,]+ +[\d.]+%.*$/gm) ?? [];
  const printed = outputs.join("").split("\n");
  assert.ok(shown.length > 0, "The page shows no topics");
  for (const line of shown) assert.ok(printed.includes(line), `No command printed "${line}"`);
}

Deno.test("Every command and flag is in the manual", async () => {
  const written = new Set(PAGES.map(textOf).join("\n").match(/(?<![\w-])--[a-z][\w-]*/g));
  const missing = new Set();
  for (const [command, { load }] of Object.entries(COMMANDS)) {
    assert.match(textOf("docs/commands.md"), new RegExp(`^\\| \`${command} `, "m"));
    for (
      const [name, { isOn, offHelp }] of Object.entries(flagsOf((await load()).default.options))
    ) {
      const forms = [!isOn && `--${kebab(name)}`, (isOn || offHelp) && `--no-${kebab(name)}`];
      for (const form of forms) if (form && !written.has(form)) missing.add(form);
    }
  }
  assert.deepEqual([...missing], []);
});

Deno.test("The manual's tables list the module's functions and classes, and no others", () => {
  const cells = textOf("docs/module.md").match(/^\| `[^|]*/gm).join();
  assert.deepEqual(cells.match(/\w+/g).sort(), Object.keys(exported).sort());
});

Deno.test("Every link leads somewhere", () => {
  for (const page of PAGES) {
    for (const [, path, anchor] of textOf(page).matchAll(/\]\(([^)#:]*)(?:#([^)]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(ROOT, target)), `${page} links to ${path}`);
      if (!anchor) continue;
      const anchors = textOf(target).match(/(?<=^#+ ).*/gm)
        .map((heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
      assert.ok(anchors.includes(anchor), `${page} links to ${path}#${anchor}`);
    }
  }
});
