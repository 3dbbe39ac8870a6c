// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { createEncoder } from "../../corpus/encoder.ts";
import { corpusFromTexts } from "../../corpus/mod.ts";
import { linesOf, madeUpTexts, withNotices, wordsOf } from "./helpers.ts";

const CASES = {
  en: {
    "The heater works": "heater work",
    "The heater doesn’t work, dont call": "heater not_work not_call",
    "It no longer works and I can´t sleep": "not_work not_sleep",
    "We NEVER had any towels": "not_towel",
    'A room without "windows"': "room not_windows",
    "Sadly not. Lovely garden": "sadly lovely garden",
    "Quiet it is not but cheap": "quiet cheap",
    "Not only cheap, no matter the season": "cheap matter season",
    "Room No. 5 smells, bus no 12 stops": "room smell bus stop",
    "Breakfast: none\nLovely garden": "breakfast lovely garden",
    "Heater Not Working": "heater not_work",
    "It isn't loading, was not paid and is not moving": "not_load not_pay not_move",
    "No bed, no evening meal": "not_bed not_evening meal",
    "Not 100% clean": "not_clean",
  },
  de: {
    "Die Heizung funktioniert nicht.": "heizung nicht_funktioniert",
    "Das Zimmer war nicht sehr sauber": "zimmer nicht_sauber",
    "Teuer und nicht da, kein Aufzug": "teuer nicht_aufzug",
    "Der Aufzug funktioniert leider überhaupt nicht": "aufzug nicht_funktioniert",
    "Nicht nur laut": "laut",
  },
  fr: {
    "Le four ne chauffe pas la cuisine": "four pas_chauffe cuisine",
    "Le colis n'est jamais arrivé": "colis pas_arrivé",
    "Je n’aime plus le café dont on parle": "pas_aime café parle",
    "Ça marche pas": "pas_marche",
  },
  es: { "No funciona nunca, sin embargo es barato": "no_funciona barato" },
  tr: { "Oda temiz değildi": "oda temiz_değil" },
  zh: { "我不喜欢，没有早餐": "不_喜欢 不_早餐" },
  ko: { "방이 좋지 않아요": "방 안_좋다", "안좋아요": "안_좋다", "작동이 안 돼요": "안_작동" },
  ja: {
    "料理に満足できない": "料理 満足_ない",
    "景色が良くない": "景色 良い_ない",
    "不満はない": "不満_ない",
    "部屋は広くありませんでした": "部屋 広い_ない",
    "泳げなかった": "泳げる_ない",
    "バスが少ない": "バス 少ない",
    "予約しなければならない": "予約",
    "料理だけでなく景色": "料理 景色",
    "高いのではないか": "高い",
  },
};

for (const [language, cases] of Object.entries(CASES)) {
  Deno.test(`a negation stays with its word in ${language}, in new text too`, async () => {
    const texts = Object.keys(cases);
    const corpus = await corpusFromTexts(texts, { language, minDf: 1 });
    assert.deepEqual(linesOf(corpus), Object.values(cases));
    const encoder = createEncoder(JSON.parse(JSON.stringify(corpus)));
    texts.forEach((text, at) => assert.deepEqual(encoder.encode(text), corpus.tokensOf(at)));
  });
}

Deno.test("a rare negated word is dropped, and never counts as its opposite", async () => {
  const corpus = await corpusFromTexts(["clean room", "clean room", "room not clean"], {
    minDf: 2,
  });
  assert.equal(linesOf(corpus)[2], "room");
  assert.equal(createEncoder(corpus).encode("never clean").length, 0);
});

Deno.test("a span holds the negator, and a stem serves a word that is only negated", async () => {
  const texts = ["It <b>isn't</b> very clean here", "Der Aufzug funktioniert leider, läuft nicht!"];
  const marked = [];
  for (const [index, language] of ["en", "de"].entries()) {
    const encoder = createEncoder(await corpusFromTexts([texts[index]], { language }));
    const { start, end } = encoder.spans(texts[index]).at(-1)!;
    marked.push(texts[index].slice(start, end));
  }
  assert.deepEqual(marked, ["isn't</b> very clean", "läuft nicht"]);
  const german = await corpusFromTexts(["keine Gesetze"], { language: "de" });
  assert.equal(createEncoder(german).encode("ohne Gesetz").length, 1);
});

Deno.test("stop lists and phrases know negated words, and an option turns them off", async () => {
  const texts = ["It does not work on phones", "A parcel never arrived", "A parcel arrived"];
  assert.deepEqual(
    await wordsOf(texts, { extraStopwords: ["work", "never arrive"] }),
    ["phone", "parcel", "parcel arrive"],
  );
  assert.equal((await wordsOf(texts, { negation: false }))[0], "work phone");
  const stopwords = ["it", "does", "on"];
  assert.equal((await wordsOf(texts, { stopwords }))[0], "not_work phone");
  assert.equal((await wordsOf(texts, { stopwords, negation: false }))[0], "work phone");
  const lines = await wordsOf([...madeUpTexts(600), "No climate change"], {
    minDf: 1,
    keepBoilerplate: true,
  });
  assert.equal(lines.at(-1), "not_climate_change");
});

Deno.test("going on from a model keeps its steps, and says what that overrules", async () => {
  const from = await corpusFromTexts(["The lamps are not working"]);
  const noticesWith = async (options, text = "The lamps never worked") => {
    const { corpus, notices } = await withNotices([text], { from, ...options });
    assert.deepEqual(corpus.preprocessing.negation, from.preprocessing.negation);
    return notices.join();
  };
  assert.equal(await noticesWith(from.settings), "");
  for (const option of [{ language: "de" }, { lemmas: false }, { negation: false }, { chunk: 9 }]) {
    assert.ok((await noticesWith(option)).includes(Object.keys(option)[0]));
  }
  assert.match(await noticesWith({}, "ランプがつきません"), /Japanese/);
});

Deno.test("A long text is encoded without ArrayBuffer's transfer, which Node 20 lacks", async () => {
  const encoder = createEncoder(await corpusFromTexts(["The tide is not working"]));
  const words = Array.from({ length: 5000 }, (_, index) => `é${index.toString(26)}`)
    .map((word) => word.replace(/\d/g, (digit) => "qrstuvwxyz"[digit]));
  const { transfer } = ArrayBuffer.prototype;
  ArrayBuffer.prototype.transfer = undefined;
  try {
    assert.equal(encoder.encode(`${words.join(" ")}. The tide is not working`).length, 2);
  } finally {
    ArrayBuffer.prototype.transfer = transfer;
  }
});
