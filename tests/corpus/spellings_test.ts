// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { createEncoder } from "../../corpus/encoder.ts";
import { corpusFromTexts } from "../../corpus/mod.ts";
import { wordsOf } from "./helpers.ts";

Deno.test("the spellings of a word meet, and are shown as the commonest", async () => {
  const cases = [
    ["hi", "काग़ज़ कागज"],
    ["hi", "आँख आंख"],
    ["hi", "संबंध सम्बन्ध"],
    ["fa", "کتاب‌ها كتابها"],
    ["fa", "ایران ايران"],
    ["ar", "أسعار اسعار أَسْعَار أسعـــار"],
    ["he", "שלום שָׁלוֹם"],
    ["ru", "ёлка елка"],
    ["ro", "școală şcoală"],
    ["el", "δρόμος ΔΡΟΜΟΣ δρόμοσ"],
    ["de", "straße STRASSE"],
    ["fr", "cœur coeur"],
    ["tr", "izmir İzmir Izmir IZMIR i̇zmir"],
    ["vi", "hòa hoà"],
    ["th", "น้ำ นํ้า น้ํา"],
    ["lo", "ຄຳ ຄໍາ"],
  ];
  for (const [language, text] of cases) {
    const [usual, ...others] = text.split(" ");
    for (const lemmas of [undefined, false]) {
      const corpus = await corpusFromTexts([...others, usual, usual], { language, lemmas });
      assert.deepEqual([corpus.vocabulary, corpus.tokenCount], [[usual], others.length + 2]);
      const model = JSON.parse(JSON.stringify(await corpusFromTexts([usual], corpus.settings)));
      for (const other of others) assert.deepEqual([...createEncoder(model).encode(other)], [0]);
    }
  }
});

Deno.test("words that a reader tells apart stay apart", async () => {
  const cases = {
    es: "año ano",
    vi: "má mã mả mạ",
    tr: "sınır sinir insanı insani kâr kar kârlı karlı ışını işini ısı isi dâhi",
    de: "maße masse",
    hi: "राज़ राज गुड़ गुड",
    ar: "علي إمام أنفاق إنفاق",
    el: "μέτρο μετρό ποσά",
  };
  for (const [language, text] of Object.entries(cases)) {
    assert.deepEqual(await wordsOf([text], { language, lemmas: false }), [text]);
  }
});

Deno.test("an earlier model keeps its spellings", () => {
  const encode = (language, vocabulary, text) => {
    const preprocessing = { revision: 2, language, stopwords: [], phrases: [], lemmas: false };
    return [...createEncoder({ vocabulary, preprocessing }).encode(text)];
  };
  assert.deepEqual(encode("th", ["น้ำ".normalize("NFKC")], "น้ำ"), [0]);
  assert.deepEqual(encode("hi", ["आँख", "आंख"], "आंख आँख"), [1, 0]);
});

Deno.test("function words go however they are typed, and their look-alikes stay", async () => {
  const cases = [
    ["tr", "cunku su cok soguk degil", "su soguk_değil"],
    ["sv", "ocksa pa val", "val"],
    ["ro", "daca citi", "citi"],
    ["cs", "kdyz jez", "jez"],
    ["vi", "rat va chạm", "va chạm"],
    ["pl", "ktory byl juz dom", "dom"],
    ["de", "fuer Uber", "uber"],
    ["el", "ΕΙΝΑΙ ΑΥΤΟΣ δρόμος", "δρόμος"],
    ["ar", "فى الى مدرسة", "مدرسة"],
    ["fa", "اين كه خانه", "خانه"],
    ["hi", "उन्होंने आपको किताब दी हूँ", "किताब"],
  ];
  for (const [language, text, words] of cases) {
    assert.deepEqual(await wordsOf([text], { language }), [words]);
  }
  assert.deepEqual(await wordsOf(["काग़ज़ कलम"], { language: "hi", extraStopwords: ["कागज"] }), [
    "कलम",
  ]);
});
