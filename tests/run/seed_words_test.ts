// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readSeedWords } from "../../run/seed_words_file.ts";
import { folderWith } from "../helpers.ts";

Deno.test("Seed words are read however they were typed or saved", async () => {
  const ways = [
    "Sea life: tide sail\nBread: oven",
    "\ufeff# Mine\r\nSea life：tide、sail\r\n\r\nBread :oven,\r\n",
    'Topic;Words\n"Sea life";"tide, sail"\n;\nBread;oven;',
    "My seeds,\nname,word\nSea life,tide\nBread,oven\nSea life,sail",
    "Words,Name,Checked\ntide sail,Sea life,yes\noven,Bread,no",
    "name,words\nSea life,tide,sail\nBread,oven",
    "Sea life\ttide\tsail\nBread\toven",
  ];
  using folder = folderWith({ ...ways, bad: "tide sail" });
  for (const index of ways.keys()) {
    assert.deepEqual(await readSeedWords(folder.path(`${index}`)), [
      { name: "Sea life", words: ["tide", "sail"] },
      { name: "Bread", words: ["oven"] },
    ]);
  }
  await assert.rejects(
    readSeedWords(folder.path("bad")),
    { name: "SyntaxError", message: /"tide sail"/ },
  );
});

Deno.test("Seeds may be phrases, between commas or in quotes", async () => {
  const ways = [
    "Lies: fake news, hoax*",
    "Lies: fake  news; hoax*;",
    'Lies: "fake news" hoax*',
    "Lies: “fake news”, hoax*",
    'name,words\nLies,"fake news, hoax*"',
    "Lies\tfake news\thoax*",
  ];
  using folder = folderWith({ ...ways });
  for (const index of ways.keys()) {
    assert.deepEqual(await readSeedWords(folder.path(`${index}`)), [
      { name: "Lies", words: ["fake news", "hoax*"] },
    ]);
  }
});
