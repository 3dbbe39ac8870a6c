// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { folderWith, linesFile, ROOT, run, separateTopics } from "../helpers.ts";

const DENO = Deno.execPath();
const TEXT = linesFile(separateTopics(2, 40));
const PUBLISHED = [
  "analysis",
  "cli",
  "corpus",
  "engine",
  "model",
  "report",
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
      return Response.json({ manifest, exports: { ".": exports } });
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
