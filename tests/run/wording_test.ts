// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { editRun, writeReport } from "../../mod.ts";
import { separateTopics } from "../helpers.ts";
import { folderWithRun, namesIn, recordsOf, textOf } from "./helpers.ts";

/** Shops and kinds each have a word of their own, at the end of a text. One row has no words. */
function table(start = "") {
  const rows = separateTopics(3, 120, 20).map((tokens, row) => {
    const own = row % 2 ? "dory" : "skiff";
    const kind = row % 3 ? "" : "tern tern tern";
    return `${start}${tokens.join(" ")} ${own} ${own} ${own} ${kind},${
      row % 2 ? "North" : "South"
    },${row % 3 ? "y" : "x"}`;
  });
  return `text,Shop,Kind\n,North,x\n${rows.join("\n")}\n`;
}

const OPTIONS = { topics: 2, maxDf: 1, phrases: false };
const listed = (file) =>
  [
    ...new Set(
      recordsOf(file).filter(({ use }) => use === "more").map(({ group, word }) =>
        `${group} ${word}`
      ),
    ),
  ].sort();

Deno.test("Words are counted later as in training, even past the cut of a long text", async () => {
  const files = {
    "in.csv": table(" ".repeat(33_000).replace(" ", "the")),
    "n.csv": "topic,name\n0,Sea",
  };
  using folder = await folderWithRun({ ...OPTIONS, by: "Shop" }, files);
  const { path } = folder.run;
  assert.ok(!textOf(`${path}/documents.csv`).includes("dory"));
  assert.deepEqual(listed(`${path}/words-by-Shop.csv`), ["North dory", "South skiff"]);
  assert.match(textOf(`${path}/report.html`), /Monroe.*Political Analysis/);

  await writeReport(path, { by: "Kind" });
  const direct = await folder.train("direct", { ...OPTIONS, by: "Kind" });
  assert.deepEqual(listed(`${path}/words-by-Kind.csv`), ["x tern"]);
  assert.equal(textOf(`${path}/words-by-Kind.csv`), textOf(`${direct.path}/words-by-Kind.csv`));

  await writeReport(path, { names: folder.path("n.csv") });
  for (const file of ["words-by-Shop.csv", "words-by-Kind.csv"]) {
    const names = recordsOf(`${path}/${file}`).map(({ topic, name }) => `${topic}${name}`);
    assert.ok(names.includes("0Sea") && !names.includes("0"), file);
  }
  for (
    const [out, edit] of Object.entries({ merged: { merge: [[0, 1]] }, dropped: { drop: [1] } })
  ) {
    await editRun(path, { ...edit, out: folder.path(out) });
    const rows = recordsOf(folder.path(`${out}/words-by-Kind.csv`));
    assert.ok(rows.length > 0 && rows.every(({ topic }) => topic === "0"), out);
  }

  Deno.writeFileSync(`${path}/tokens.bin`, new Uint8Array(8), { append: true });
  await assert.rejects(writeReport(path, { by: "Shop" }), /tokens\.bin/);
  await assert.rejects(editRun(path, { drop: [1], out: folder.path("none") }), /tokens\.bin/);
  assert.ok(!namesIn(folder.root).includes("none"));
});

Deno.test("Without tokens.bin, words are counted from the texts, unless those were cut", async () => {
  for (const start of ["", "the".padEnd(33_000)]) {
    using folder = await folderWithRun(OPTIONS, { "in.csv": table(start) });
    const { path } = folder.run;
    Deno.removeSync(`${path}/tokens.bin`);
    await writeReport(path, { by: "Shop" });
    if (start) assert.ok(!namesIn(path).includes("words-by-Shop.csv"));
    else {
      const direct = await folder.train("direct", { ...OPTIONS, by: "Shop" });
      assert.equal(textOf(`${path}/words-by-Shop.csv`), textOf(`${direct.path}/words-by-Shop.csv`));
    }
  }
});

Deno.test("A folder without text keeps its words by group, and says when it cannot count", async () => {
  using folder = await folderWithRun({ ...OPTIONS, by: "Shop" }, { "in.csv": table() });
  const words = textOf(`${folder.run.path}/words-by-Shop.csv`);
  await writeReport(folder.run.path, { excerpts: false });
  const bare = await folder.train("bare", { ...OPTIONS, by: "Shop", excerpts: false });
  for (const { path } of [folder.run, bare]) {
    assert.ok(!namesIn(path).includes("tokens.bin"));
    const lacksWords = async (options) => {
      const notices = [];
      await writeReport(path, { ...options, onNotice: (notice) => notices.push(notice) });
      return notices.length > 0;
    };
    assert.ok(await lacksWords({ by: "Kind" }));
    assert.ok(!await lacksWords({ by: "Shop" }));
    assert.equal(textOf(`${path}/words-by-Shop.csv`), words);
    assert.ok(await lacksWords({ cluster: "Kind" }));
    assert.deepEqual(namesIn(path).filter((name) => name.startsWith("words-")), []);
  }
});
