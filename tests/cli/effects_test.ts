// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import command from "../../cli/commands/effects.ts";
import { formatEstimate } from "../../internal/effect_units.ts";
import { folderWithRun, namesIn } from "../run/helpers.ts";

const FIELDS = "by baseline adjust cluster clusters documents groups effects notes";
const ROW_FIELDS =
  "topic group baseline estimate standardError degreesOfFreedom low high p adjustedP";

function assertHas(object, fields) {
  assert.deepEqual(fields.split(" ").filter((field) => object[field] === undefined), []);
}

/** The table stands between the answer and the notes, under its header. */
const rowsIn = (lines) => lines.slice(3, lines.lastIndexOf("")).map((row) => row.trim());

Deno.test("Each form of effects prints its rows, and has the same fields as JSON", async (test) => {
  const rows = Array.from({ length: 60 }, (_, row) => {
    const text = (row % 2 ? "harbour sailor anchor " : "meadow farmer plough ").repeat(5);
    return `${text},${row % 2 ? "North" : "South"},${2000 + row % 7},${1 + row % 5},g${row % 20}`;
  });
  const lone = "harbour farmer,North,2001,3,lone";
  const input = ["text,Shop,Year,Stars,Team", ...rows, lone].join("\n");
  using folder = await folderWithRun({ topics: 2 }, { "in.csv": input });
  const ask = (options) => command.run([folder.run.path], options);
  const questions = {
    groups: { by: "Shop" },
    slope: { by: "Year" },
    trends: { by: "Shop", time: "Year" },
    outcome: { outcome: "Stars" },
  };
  for (const [form, options] of Object.entries(questions)) {
    await test.step(form, async () => {
      const { json, lines } = await ask(options);
      assertHas(json, FIELDS);
      assert.deepEqual([json.form, rowsIn(lines).length], [form, 2]);
      for (const effect of json.effects) {
        assertHas(effect, ROW_FIELDS);
        const cells = [effect.estimate, effect.low, effect.high].map((value) =>
          formatEstimate(json, value)
        );
        assert.ok(rowsIn(lines).some((row) => cells.every((cell) => row.includes(cell))));
      }
      assert.equal(rowsIn(lines)[0].includes("*"), form === "groups");
    });
  }
  await test.step("a long table is cut, and one document has no test", async () => {
    const { json, lines } = await ask({ by: "Team", cluster: "none" });
    assert.equal(json.effects.length, 40);
    assert.ok(rowsIn(lines).length <= 25 && rowsIn(lines)[0].includes("*"));
    const { p, adjustedP } = json.effects.find(({ group }) => group === "lone");
    assert.deepEqual([p, adjustedP], [null, null]);
  });
});

Deno.test("A run tests many prices or months by itself, and a long label pads no other row", async () => {
  const rows = Array.from({ length: 60 }, (_, row) => {
    const text = (row % 2 ? "harbour sailor anchor " : "meadow farmer plough ").repeat(5);
    return `${text},$${row + 1}.50,Jan ${1960 + row},${["a", "b", "c".repeat(400)][row % 3]}`;
  });
  const input = ["text,Price,Month,Shop", ...rows].join("\n");
  const options = { topics: 2, text: "text", by: ["Price", "Month"] };
  using folder = await folderWithRun(options, { "in.csv": input });
  const tables = namesIn(folder.run.path).filter((name) => name.startsWith("effects"));
  assert.deepEqual(tables, ["effects-by-Month.csv", "effects-by-Price.csv"]);
  const { lines } = await command.run([folder.run.path], { by: "Shop" });
  assert.equal(rowsIn(lines).filter(({ length }) => length > 400).length, 2);
});

Deno.test("The findings count sentences as such, and give a label on one line", async () => {
  const rows = Array.from(
    { length: 40 },
    (_, row) => row % 2 ? "Harbour sailor anchor.,East" : 'Meadow farmer plough.,"West\nEnd"',
  );
  const input = ["text,Shop", ...rows].join("\n");
  const options = { topics: 2, text: "text", by: "Shop", sentences: true };
  using folder = await folderWithRun(options, { "in.csv": input });
  assert.match(folder.run.findings.join(), /average sentence for “West End”/);
});

Deno.test("Marks for a missing value are tested apart, and lead no finding", async () => {
  const rows = Array.from({ length: 60 }, (_, row) => {
    const isMissing = row % 3 === 0;
    const text = (isMissing ? "harbour sailor anchor " : "meadow farmer plough ").repeat(5);
    const cells = isMissing ? [row % 5 ? "NA" : "n/a", "-"] : [row % 2 ? "East" : "West", "+"];
    return [text, ...cells].join();
  });
  const input = ["text,Shop,Sign", ...rows].join("\n");
  const options = { topics: 2, text: "text", by: ["Shop", "Sign"], cluster: "none" };
  using folder = await folderWithRun(options, { "in.csv": input });
  const { lines } = await command.run([folder.run.path], { by: "Shop" });
  // NA may be North America, so it is not joined with n/a.
  assert.deepEqual([/\bNA\b/.test(lines), /n\/a/.test(lines)], [true, true]);
  const items = folder.run.findings.filter((line) => line.startsWith("  Topic"));
  assert.deepEqual(items.map((line) => line.includes("Sign -")), [true, true]);
});
