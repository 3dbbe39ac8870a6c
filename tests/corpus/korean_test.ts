// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { corpusFromTexts } from "../../corpus/mod.ts";
import { TopicModel } from "../../model/topic_model.ts";

const vocabularyOf = async (text) =>
  (await corpusFromTexts([text], { language: "ko", minDf: 1 })).vocabulary;

/** Each word that a model finds in a text, with the stretch that it marks. */
async function marks(model, text) {
  await model.prepare();
  return model.spans(text).map(({ word, start, end }) =>
    `${text.slice(start, end)}=${model.vocabulary[word]}`
  );
}

Deno.test("a Korean word is one word, whatever its ending", async () => {
  const endings = "해요 했어요 하고 합니다 했습니다 한 해서 하다 하네요 하지만 해".split(" ");
  for (const word of ["친절", "불편", "주문", "깨끗하다", "조용하다", "따뜻하다"]) {
    const forms = endings.map((ending) => word.replace("하다", "") + ending);
    assert.deepEqual(await vocabularyOf(forms.join(" ")), [word]);
  }
});

Deno.test("a Korean noun or name stays whole", async () => {
  for (const noun of ["자연재해", "층간소음", "젤라또", "배성영", "사이다", "클레임", "배우자"]) {
    assert.deepEqual(await vocabularyOf(noun), [noun]);
  }
});

Deno.test("a Korean word is marked with its ending and its negator", async () => {
  const { vocabulary, preprocessing } = await corpusFromTexts(["깨끗한 방, 친절하지 않다"], {
    language: "ko",
  });
  const wordTopic = new Float32Array(vocabulary.length).fill(1);
  const model = new TopicModel({ vocabulary, preprocessing, alpha: [1], beta: 1, wordTopic });
  assert.deepEqual(await marks(model, "방은 깨끗해요. 안 친절해요"), [
    "방은=방",
    "깨끗해요=깨끗하다",
    "안 친절해요=안_친절",
  ]);
});

Deno.test("a Korean model of 0.2.0 reads text as it did", async () => {
  const bytes = Deno.readFileSync(new URL("../fixtures/korean-0.2.0.lda", import.meta.url));
  assert.deepEqual(await marks(TopicModel.fromBytes(bytes), "친절해요 친절합니다 깨끗했어요"), [
    "친절해요=친절해요",
    "친절합니다=친절",
    "깨끗했어요=깨끗",
  ]);
});
