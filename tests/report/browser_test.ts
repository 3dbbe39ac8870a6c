// Runs every *_suite.ts of this folder. Each test file would start a browser of its own, and these
// share one. A suite also runs alone, when `deno test` is given its path.

const names = Array.from(Deno.readDirSync(import.meta.dirname!), ({ name }) => name);
for (const name of names.filter((name) => name.endsWith("_suite.ts")).sort()) {
  await import(`./${name}`);
}
