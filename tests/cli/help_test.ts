// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { COMMANDS } from "../../cli/commands.ts";
import { flagsOf } from "../../cli/flags.ts";
import { commandHelp, generalHelp } from "../../cli/help.ts";
import { parse } from "../../cli/parse.ts";
import { folderWith, polya, reviews } from "../helpers.ts";

const commands = {};
for (const [name, { load }] of Object.entries(COMMANDS)) commands[name] = (await load()).default;

const helpOf = (name) => commandHelp(name, commands[name]).join("\n");
const flagsIn = (text) => text.match(/(?<=^ {2}(-\w,| {3}) )--[\w-]+/gm) ?? [];
const showing = (flag) =>
  Object.keys(commands).filter((name) => flagsIn(helpOf(name)).includes(flag));

Deno.test("The general help lists every command, and every help fits 100 columns", () => {
  const general = generalHelp().join("\n");
  assert.deepEqual(general.match(/(?<=^ {2})\w+(?= {2})/gm), Object.keys(commands));
  for (const help of [general, ...Object.keys(commands).map(helpOf)]) {
    assert.deepEqual(help.split("\n").filter((line) => line.length > 100), []);
  }
});

Deno.test("Help shows once each flag that a command takes and heeds, and no other", () => {
  for (const [name, { options, ignored = [] }] of Object.entries(commands)) {
    const flags = flagsOf(options);
    const shown = flagsIn(helpOf(name));
    assert.equal(new Set(shown).size, shown.length, name);
    const given = [...shown, ...ignored].flatMap((flag) => [flag, "1"]);
    const { values } = parse(name, given, flags);
    assert.deepEqual(Object.keys({ ...values, mpi: false }).sort(), Object.keys(flags).sort());
  }
  assert.deepEqual(showing("--no-mpi"), ["train"]);
  assert.deepEqual(showing("--no-by"), ["report"]);
  assert.deepEqual(showing("--no-time"), ["report"]);
  assert.deepEqual(showing("--id"), ["train", "infer"]);
  assert.deepEqual(showing("--no-sentences"), ["train", "infer", "evaluate"]);
  assert.deepEqual(showing("--stopwords"), ["train", "select", "tokens", "compare"]);
});

Deno.test("Flags come in short groups, with the everyday ones first", () => {
  const groupsOf = (name) => helpOf(name).split("\n\n").map(flagsIn).filter(({ length }) => length);
  for (const name of Object.keys(commands)) {
    assert.ok(groupsOf(name).every(({ length }) => length <= 15), name);
  }
  const groups = groupsOf("train");
  const placeOf = (flag) => groups.findIndex((flags) => flags.includes(flag));
  assert.deepEqual(["--text", "--topics", "--by", "--out"].map(placeOf), [0, 0, 0, 0]);
  assert.equal(placeOf("--alpha"), placeOf("--rounds"));
  assert.ok(placeOf("--sheet") < placeOf("--min-df") && placeOf("--min-df") < placeOf("--alpha"));
});

Deno.test("Every command's help has examples, which run", async () => {
  using folder = folderWith({ "reviews.csv": reviews(60), "new-reviews.csv": reviews(10) });
  for (const name of Object.keys(commands)) {
    const examples = helpOf(name).match(/(?<=^ {2}polya )[^>\n]*/gm);
    assert.ok(examples, name);
    for (const example of examples) {
      assert.ok((await polya(folder, example.trim())).stdout, example);
    }
  }
});
