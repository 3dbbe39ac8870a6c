// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { readObjects } from "../../corpus/readers/fields.ts";
import { Schema } from "../../corpus/readers/record.ts";
import { withoutMarkup } from "../../corpus/tokenize/markup.ts";

async function textsOf(objects, options = {}) {
  const records = readObjects(
    { source: "a", schema: new Schema(), options },
    async function* (rowOf) {
      yield objects.map(rowOf);
    },
  );
  return (await Array.fromAsync(records)).flat().map(({ text }) => text);
}

const wordsOf = (text) => text.match(/\w+/g).join(" ");

Deno.test("turns give what was said, without field names, roles or speakers", async () => {
  const rows = ["tide", "wind", "rain", "snow"].map((word) => ({
    turns: [
      { role: "user", who: "Ann Lee", said: `how is the ${word}` },
      { role: "assistant", who: "Bo Park", said: word },
    ],
  }));
  const texts = await textsOf(rows);
  assert.equal(wordsOf(texts[1]), "how is the wind wind");
  assert.deepEqual(
    await textsOf(rows.map(({ turns }) => ({ turns: JSON.stringify(turns) }))),
    texts,
  );
  assert.equal((await textsOf(rows, { keepSkipped: true }))[0], JSON.stringify(rows[0].turns));
});

Deno.test("every nested field of prose stays, and so does text that only starts like JSON", async () => {
  const texts = await textsOf([
    { text: ["the tide is", { type: "bold", text: "low" }] },
    { text: [{ passage: "a wind came up", asked: [{ question: "from which side" }] }] },
    { text: '["so" she said]' },
  ]);
  assert.deepEqual(texts.map(wordsOf), [
    "the tide is low",
    "a wind came up from which side",
    "so she said",
  ]);
});

Deno.test("prose stays where it is rare among labels, or is a field's name", async () => {
  const rows = Array.from({ length: 20 }, (_, at) => ({
    text: [{ "what went well": `the tide was low on day ${at}`, more: at ? "no" : "too slow" }],
  }));
  const texts = await textsOf([...rows, { text: '{"the ferry was late": 2}' }]);
  assert.deepEqual([0, 1, 20].map((at) => wordsOf(texts[at])), [
    "the tide was low on day 0 too slow",
    "the tide was low on day 1",
    "the ferry was late",
  ]);
});

Deno.test("a wide table's likeliest text columns are offered first", async () => {
  const row = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`n${at}`, at]));
  await assert.rejects(
    textsOf([{ ...row, liked: "the tide was low", disliked: "the wind was high" }]),
    /"liked", "disliked"/,
  );
});

Deno.test("the names in front matter, and marked classes, are no words", () => {
  for (
    const [text, words] of [
      ["---\ntitle: Low tide\n---\nnote: it turns", "Low tide note it turns"],
      ['+++\r\ntitle = "Low tide"\r\n+++\r\nIt turns', "Low tide It turns"],
      ["---\nAnn: low tide\n---\nIt turns", "Ann low tide It turns"],
      ["---\nsummary: >\n  warning: low tide\n---\nIt turns", "warning low tide It turns"],
      ["__label__sea,Tides turn", "Tides turn"],
      ["__label__sea __label__low-tide it turns", "it turns"],
    ]
  ) assert.equal(wordsOf(withoutMarkup(text).text), words);
  assert.equal(withoutMarkup("__label__sea", { revision: 2 }).text, "__label__sea");
});
