// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readInput } from "../../corpus/readers/input.ts";
import { planInput } from "../../corpus/readers/plan.ts";
import { Schema } from "../../corpus/readers/record.ts";
import { LimitError } from "../../internal/errors.ts";
import { folderWith } from "./helpers.ts";

/** Each record's id, text and filled cells. */
async function rowsOf(content, options = {}) {
  using folder = folderWith({ "export.txt": content });
  const schema = new Schema();
  const plan = await planInput(folder.path("export.txt"), {});
  const records = (await Array.fromAsync(readInput(plan, schema, options))).flat();
  return records.map(({ id, text, values }) => ({
    id,
    text,
    ...Object.fromEntries(
      schema.columns.map((name, at) => [name, values[at]]).filter(([, v]) => v),
    ),
  }));
}

Deno.test("BibTeX gives titles and abstracts as text, and other fields as columns", async () => {
  const file = String.raw`% Saved by ann@example.org
@String{sea = "Sea"}
@comment{
@book{old, title = {Left out}}
}
@Article{ van Lund2020,
  Author = {M{\"u}ller, Ann and Pe\~{n}a, Bo},
  Title = {{Tides} in the \emph{North}
     Sea},
  Journal = sea # " Letters", year = 2020, month = may,
  Early Access Date = {2019},
  abstract = "Caf\'e prices rose 5% to $4 \& more",
}
Checked by bo@example.org
@online(b, title = {Dunes})
@misc{c, title = {Mud}}@misc{d, title = {Salt}}`;
  assert.deepEqual(await rowsOf(file.replaceAll("\n", " \r\n")), await rowsOf(file));
  assert.deepEqual(await rowsOf(file), [
    {
      id: "van Lund2020",
      text: "Tides in the North Sea\n\nCafé prices rose 5% to $4 & more",
      entry_type: "article",
      author: "Müller, Ann; Peña, Bo",
      journal: "Sea Letters",
      year: "2020",
      month: "may",
      early_access_date: "2019",
    },
    { id: "b", text: "Dunes", entry_type: "online" },
    { id: "c", text: "Mud", entry_type: "misc" },
    { id: "d", text: "Salt", entry_type: "misc" },
  ]);
});

Deno.test("an abstract keeps its words beside formulas, unknown commands and @", async () => {
  const file = String.raw`@misc{a, author = {Fran\c{c}ois and {Sea and Air Office}},
  abstract = {A $2n$ bound on \hl{tides} at \url{a.org/b_c} for $5 or $6, run
@home (a project)}}`;
  assert.deepEqual(await rowsOf(file), [{
    id: "a",
    text: "A 2n bound on tides at a.org/b_c for $5 or $6, run @home (a project)",
    entry_type: "misc",
    author: "François; Sea and Air Office",
  }]);
});

Deno.test("a faulty BibTeX entry is named, and the rest are read", async () => {
  const notices = [];
  const file = "@misc{a, title={Mud}}\n@misc{broken, title={Open {brace}\n@misc{c, title={Salt}}";
  const rows = await rowsOf(file, { onNotice: (notice) => notices.push(notice) });
  assert.deepEqual(rows.map(({ id, text }) => [id, text]), [["a", "Mud"], ["broken", ""], [
    "c",
    "Salt",
  ]]);
  assert.ok(notices.some((notice) => notice.includes('"broken"')));
});

Deno.test("strings that double cannot claim much memory", async () => {
  const doubles = Array.from({ length: 40 }, (_, at) => `@string{s${at + 1} = s${at} # s${at}}\n`);
  const file = `@string{s0 = "tide "}\n${doubles.join("")}@misc{a, title = s40}`;
  await assert.rejects(rowsOf(file), LimitError);
});

Deno.test("a tagged record's text is its title and abstract, and its id is its number", async () => {
  const science = "PT J\nTI Tides\nAB Mud moves\nID MARSH; SALT\nUT WOS:1\nER\n";
  const styles = [
    [science, "WOS:1"],
    [science.replace(/^(..) /gm, "$1\t"), "WOS:1"],
    [science.replace("UT WOS:1\n", ""), undefined],
    ["PMID- 7\nTI  - Tides\nAB  - Mud moves\n", "7"],
    ["TY  - JOUR\nID  - 8\nTI  - Tides\nAB  - Mud moves\nER  - \n", "8"],
    ["TY  - JOUR\nT1  - Tides\nN2  - Mud moves\nER  - \n", undefined],
    ["%0 Journal Article\n%T Tides\n%X Mud moves\n", undefined],
    ["RT Journal Article\nSR 1\nT1 Tides\nAB Mud moves\n", undefined],
  ];
  for (const [file, id] of styles) {
    const [row] = await rowsOf(file);
    assert.deepEqual([row.id, row.text], [id, "Tides\n\nMud moves"], file);
  }
});

Deno.test("the caller's or a model's columns come before title and abstract", async () => {
  const file = "TY  - JOUR\nTI  - Tides\nN2  - Mud moves\nER  - \n";
  const textOf = async (options) => (await rowsOf(file, options))[0].text;
  assert.equal(await textOf({ text: "TI" }), "Tides");
  assert.equal(await textOf({ trainedText: ["N2"] }), "Mud moves");
  assert.equal(await textOf({ trainedText: ["review"] }), "Tides\n\nMud moves");
});
