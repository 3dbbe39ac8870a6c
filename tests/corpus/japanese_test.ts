// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "npm:fast-check@5.0.1";
import { createEncoder } from "../../corpus/encoder.ts";
import { buildCorpus, type ReadOptions } from "../../corpus/mod.ts";
import { prepareLanguage } from "../../corpus/tokenize/tokenizer.ts";
import { loadLindera } from "../../corpus/tokenize/japanese_analyzer.ts";
import { importPackage } from "../../internal/packages.ts";
import { contentsOf, linesOf, read } from "./helpers.ts";

const words = async (text: string, options?: ReadOptions) =>
  linesOf(await read("a.txt", text, options)).join("|");

// First, as any reading of Japanese may load the dictionary.
Deno.test("an encoder says when the dictionary is still to be loaded", async () => {
  const { vocabulary, preprocessing } = buildCorpus([["猫"]]);
  const lexicon = { vocabulary, preprocessing: { ...preprocessing, language: "ja" } };
  const encoder = createEncoder(lexicon);
  assert.throws(() => encoder.encode("猫と水"), /await model\.prepare\(\)/);
  await prepareLanguage(lexicon.preprocessing);
  assert.deepEqual([...encoder.encode("猫と水")], [0]);
});

Deno.test("Japanese is recognised, and one-character words survive", async () => {
  assert.equal(await words("猫と水の経済"), "猫 水 経済");
});

Deno.test("content words come in their base forms, without addresses and dates", async () => {
  const text =
    "http://news.example.org/article/47/ 2010-05-22T14:30:00+0900 3月に駐車場で美しかった海を眺めました。";
  assert.equal(await words(text), "駐車場 美しい 海 眺める");
});

Deno.test("parts of speech take the place of the default filters", async () => {
  assert.equal(await words("私は3匹の猫とXYZを見ていた", { pos: ["noun"] }), "私 3 匹 猫 xyz");
  assert.equal(await words("私は猫を見ていた", { pos: ["verb"] }), "見る いる");
});

Deno.test("a user's words are never split", async () => {
  const text = "美ら海水族館でｼﾞﾝﾍﾞｴｻﾞﾒを眺める";
  assert.equal(
    await words(text, { userWords: ["美ら海", "美ら海水族館", "ジンベエザメ"] }),
    "美ら海水族館 ジンベエザメ 眺める",
  );
});

Deno.test("UTF-8, a BOM and CP932 give the same tokens", async () => {
  const text = "id,text\n1,①髙橋の猫\n";
  const cp932 = Buffer.concat([
    Buffer.from("id,text\n1,"),
    Buffer.from("8740fbfc8bb482cc944c0a", "hex"),
  ]);
  const expected = contentsOf(await read("a.csv", text));
  assert.ok(expected.vocabulary.includes("猫"));
  assert.deepEqual(contentsOf(await read("a.csv", `\ufeff${text}`)), expected);
  assert.deepEqual(contentsOf(await read("a.csv", cp932, { encoding: "shift_jis" })), expected);
  await assert.rejects(read("a.csv", cp932), /encoding.*, such as shift_jis/);
});

Deno.test("spans point into the text as it was written", async () => {
  const text = "😀の㈱ｶﾞｲﾄﾞは、\n海と海を眺めた";
  const corpus = await read("a.txt", "ガイドと海を眺める");
  await prepareLanguage(corpus.preprocessing);
  const spans = createEncoder(corpus).spans(text);
  assert.deepEqual(
    spans.map(({ start, end, word }) => [start, text.slice(start, end), corpus.vocabulary[word]]),
    [[4, "ｶﾞｲﾄﾞ", "ガイド"], [12, "海", "海"], [14, "海", "海"], [16, "眺め", "眺める"]],
  );
});

Deno.test("workers give the tokens that this thread gives", async () => {
  const texts = Array.from(
    { length: 300 },
    (_, index) =>
      `${["猫と水の経済", "海を眺めた", "駐車場の料金"][index % 3]}。w${"x".repeat(index % 9)}`,
  );
  // The padding makes the input long enough for workers, and takes little time to split.
  const file = texts.map((text) => text + "。".repeat(600)).join("\n");
  const expected = contentsOf(await read("a.txt", texts.join("\n")));
  assert.deepEqual(contentsOf(await read("a.txt", file, { language: "ja", workers: 2 })), expected);
});

Deno.test("a list's marker is no number, so the word after it is no unit", async () => {
  for (const marker of ["", "①", "⑳", "⑶", "❷", "㉑"]) {
    assert.equal(
      await words(`${marker}髙橋さんは学校へ行った`),
      await words("髙橋さんは学校へ行った"),
    );
    assert.equal(await words(`${marker}猫と水の経済`), "猫 水 経済");
  }
  assert.match(await words("①髙橋さんは学校へ行った"), /^髙橋 学校/);
});

Deno.test("our binding gives the morphemes of Lindera's own", async () => {
  // deno-lint-ignore no-explicit-any
  const { TokenizerBuilder } = await importPackage<any>("lindera-wasm-nodejs-ipadic");
  const builder = new TokenizerBuilder();
  builder.setDictionary("embedded://ipadic");
  builder.appendTokenFilter("japanese_stop_tags", { tags: ["助動詞", "助詞,係助詞"] });
  const theirs = builder.build();
  const ours = (await loadLindera())(["助動詞", "助詞,係助詞"]);
  const piece = fc.oneof(
    fc.constantFrom(
      ..."猫 は 駐車場 で 美しかった 眺めました ブログ 。 12 𠮷 \ufeff \0".split(" "),
      " ",
    ),
    fc.integer({ min: 0x3041, max: 0x9fff }).map((code) => String.fromCharCode(code)),
  );
  const property = fc.property(fc.string({ unit: piece, maxLength: 60, size: "max" }), (text) => {
    const expected = theirs.tokenize(text).map((token: Record<string, unknown>) => {
      const { surface, byteStart, baseForm = "*", partOfSpeech } = token;
      const { partOfSpeechSubcategory1 = "*" } = token;
      return { surface, byteStart, baseForm, partOfSpeech, partOfSpeechSubcategory1 };
    });
    assert.deepEqual(ours(text), expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
