// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { OPTIONAL_PACKAGES } from "../../internal/packages.ts";
import { denoProblem } from "../../internal/version.ts";
import { folderWith, linesFile, ROOT, run, separateTopics } from "../helpers.ts";

const DENO = Deno.execPath();
const TEXT = linesFile(separateTopics(2, 40));
const PUBLISHED = [
  "analysis",
  "cli",
  "cluster",
  "corpus",
  "engine",
  "internal",
  "model",
  "report",
  "run",
  "training",
  "workers",
  "mod.ts",
  "deno.json",
];

async function succeed(command, options) {
  const { code, stdout, stderr } = await run(command, options);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Serves the checkout as JSR serves a package. */
async function serveRegistry() {
  const { version, exports } = JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`));
  const manifest = {};
  const list = async (path) => {
    if (Deno.statSync(ROOT + path).isDirectory) {
      for (const { name } of Deno.readDirSync(ROOT + path)) await list(`${path}/${name}`);
      return;
    }
    const bytes = Deno.readFileSync(ROOT + path);
    const checksum = `sha256-${
      new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex()
    }`;
    manifest[`/${path}`] = { size: bytes.length, checksum };
  };
  for (const path of PUBLISHED) await list(path);
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const path = new URL(request.url).pathname.replace("/@polya/lda/", "");
    if (path === "meta.json") {
      return Response.json({ scope: "polya", name: "lda", versions: { [version]: {} } });
    }
    if (path === `${version}_meta.json`) {
      return Response.json({ manifest, exports });
    }
    const file = path.slice(version.length);
    if (!manifest[file]) return new Response(null, { status: 404 });
    return new Response(Deno.readFileSync(ROOT + file), {
      headers: { "content-type": "application/typescript" },
    });
  });
}

Deno.test("The package trains when it comes from a registry, as a module and as a command", async () => {
  await using server = await serveRegistry();
  using folder = folderWith({
    // This much text is tokenized on workers.
    "a.txt": "The batteries died\nTasty loaves of bread\n".repeat(60_000),
    "script.ts": `
      import { readCorpus, train } from "jsr:@polya/lda";
      const { model } = await train(await readCorpus("a.txt"), { topics: 2, iterations: 8, workers: 2 });
      console.log(model.infer("battery").status);`,
  });
  const options = { cwd: folder.root, env: { JSR_URL: `http://127.0.0.1:${server.addr.port}/` } };
  const deno = [DENO, "run", "-A", `--reload=${options.env.JSR_URL}`];
  assert.equal(await succeed([...deno, "script.ts"], options), "ok\n");
  await succeed(
    [...deno, "jsr:@polya/lda", "train", "a.txt", "--range", ":50", "-k", "2"],
    options,
  );
  assert.match(Deno.readTextFileSync(folder.path("lda-run/report.html")), /battery/);
});

const FIXTURES = `${ROOT}tests/fixtures/`;
const GERMAN = "Die Kinder spielen mit den Hunden in dem Garten, und wir sind nicht zu Hause\n";

/** A job for each kind of package: English with its report, effects, Japanese, and the rest. */
const JOBS = `
  import { compareRun, readCorpus, trainRun, writeEffects } from "jsr:@polya/lda";
  for (const path of ["german.txt", "${FIXTURES}runs/japanese.csv", "${FIXTURES}corpus/survey.xlsx"]) {
    await readCorpus(path);
  }
  await readCorpus(undefined, { range: ":2" });
  await compareRun("${FIXTURES}runs/english.csv", { topics: 2, iterations: 2 });
  await trainRun("${FIXTURES}runs/english.csv", { topics: 2, iterations: 8, out: "run" });
  await writeEffects("run", { by: "Shop" });`;

function projectWith(server, files) {
  const folder = folderWith({ "jobs.ts": JOBS, "german.txt": GERMAN.repeat(9), ...files });
  const env = { JSR_URL: `http://127.0.0.1:${server.addr.port}/` };
  return {
    folder,
    options: { cwd: folder.root, env },
    [Symbol.dispose]: () => folder[Symbol.dispose](),
  };
}

for (const files of [{ "package.json": "{}" }, { "deno.json": '{ "nodeModulesDir": "manual" }' }]) {
  Deno.test(`Beside a ${Object.keys(files)}, each error gives the command that mends it`, async () => {
    await using server = await serveRegistry();
    using project = projectWith(server, files);
    const { folder, options } = project;
    const added = [];
    await succeed([DENO, "add", "jsr:@polya/lda"], options);
    // English needs none of the packages for other jobs.
    const english = ["train", `${FIXTURES}runs/english.csv`, "-k", "2", "-i", "8"];
    await succeed([DENO, "run", "-A", "jsr:@polya/lda", ...english], options);
    for (;;) {
      const { code, stderr } = await run([DENO, "run", "-A", "jobs.ts"], options);
      if (code === 0) break;
      const [, specifier] = stderr.match(/run "deno add (npm:[^"$]+)"/) ?? assert.fail(stderr);
      assert.ok(!added.includes(specifier), stderr);
      added.push(specifier);
      await succeed([DENO, "add", specifier], options);
    }
    assert.match(added.join(), /lindera.*brown/);
    assert.match(Deno.readTextFileSync(folder.path("run/report.html")), /Observable Plot/);
  });
}

Deno.test("The manual's command fetches all that a machine with no network needs", async () => {
  const [command] = Deno.readTextFileSync(`${ROOT}docs/install.md`).match(
    /(?<=^deno )cache [^`]+/m,
  );
  const args = command.trim().split(/[\s\\]+/);
  assert.deepEqual(
    args.slice(2),
    Object.entries(OPTIONAL_PACKAGES).map((entry) => `npm:${entry.join("@")}`),
  );
  await using server = await serveRegistry();
  using project = projectWith(server);
  project.options.env.DENO_DIR = project.folder.path("cache");
  await succeed([DENO, ...args], project.options);
  await succeed([DENO, "run", "-A", "--cached-only", "jobs.ts"], project.options);
});

Deno.test("No package that shapes words brings in another, whose version could vary", async () => {
  // The file of linkedom that draws a chart has its dependencies built in.
  const pinned = Object.entries(OPTIONAL_PACKAGES).filter(([name]) => name !== "linkedom").map((
    entry,
  ) => entry.join("@"));
  using folder = folderWith({
    "deno.json": '{ "nodeModulesDir": "none" }',
    "all.ts": pinned.map((name) => `import "npm:${name}/package.json";`).join("\n"),
  });
  const info = await succeed([DENO, "info", "--json", "all.ts"], { cwd: folder.root });
  assert.deepEqual(Object.keys(JSON.parse(info).npmPackages).sort(), pinned.sort());
});

Deno.test("The permissions in the manual are enough", async () => {
  const page = Deno.readTextFileSync(`${ROOT}docs/install.md`);
  const main = `${ROOT}mod.ts`;
  const script = (corpus) =>
    `import * as polya from "${pathToFileURL(main)}";
    const { model } = await polya.train(await polya.${corpus}, { topics: 2, iterations: 8 });
    model.infer("tide");`;
  using folder = folderWith({
    "a.txt": "The tide is on the sail\nThe flour is in the oven\n",
    "texts.ts": script('corpusFromTexts(["The tide is on the sail", "The flour is in the oven"])'),
    "file.ts": script('readCorpus("a.txt")'),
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

const ignore = await run(["git", "--version"]).then(() => false, () => true);

Deno.test("A clone trains from another folder, and once installed", { ignore }, async () => {
  using folder = folderWith({ "work/a.txt": TEXT });
  for (const path of PUBLISHED) {
    cpSync(ROOT + path, folder.path(`origin/${path}`), { recursive: true });
  }
  for (
    const line of [
      "init -q",
      "add .",
      "-c user.name=Test -c user.email=test@example.com commit -qm Copy",
    ]
  ) {
    await succeed(["git", ...line.split(" ")], { cwd: folder.path("origin") });
  }
  await succeed([
    "git",
    "clone",
    "-q",
    pathToFileURL(folder.path("origin")).href,
    folder.path("clone"),
  ]);
  const install = [
    DENO,
    "install",
    "-g",
    "-A",
    "--root",
    folder.root,
    "-n",
    "polya",
    "-c",
    "deno.json",
    "mod.ts",
  ];
  await succeed(install, { cwd: folder.path("clone") });

  const PATH = `${DENO.replace(/[^/]*$/, "")}:${Deno.env.get("PATH")}`;
  for (
    const command of [[DENO, "run", "-A", folder.path("clone/mod.ts")], [folder.path("bin/polya")]]
  ) {
    const output = await succeed([...command, "train", "a.txt", "-k", "2", "--json"], {
      cwd: folder.path("work"),
      env: { PATH },
    });
    assert.equal(JSON.parse(output).documents, 40);
  }
});
