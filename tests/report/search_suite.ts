// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { buildCorpus, corpusFromTexts } from "../../corpus/mod.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { renderReport } from "../../report/mod.ts";
import { indexWords } from "../../report/search_index.ts";
import { tableReader } from "../../report/search_table.ts";
import { browserTest } from "./browser.ts";
import { findExcerpts, modelOf, runOf, sourceOf } from "./fixtures.ts";

const TEXTS = {
  en: "Women's groups told Bill Gates that the US and WHO shut the gates on us in 1945. " +
    "Climate change, co-operation in the U.S. and self-determination. The café heaters are " +
    "not working and don't heat. Gates said 5 per cent. Tell Gates it works, IT works.",
  fr: "L'école n'aime pas les élèves. J’aime les écoles, et l'élève aime l’été.",
  de: "Die Häuser an der Straße sind nicht schön. Das Haus ist schön, die Straßen auch.",
  tr: "İstanbul ışıkları güzel. Işık ve kitaplar, kitap ILIK değil.",
  ja: "ホテルがとても良かった。交通渋滞に満足できない。ﾊﾞｽとWiFiは良い。料理を食べました。",
  zh: "我们的经济发展很快。气候变化不好，经济 发展。",
  ko: "학교에서 음식이 안좋아요. 음식은 좋아요, 학교가 커요.",
  th: "น้ำท่วมบ้าน และ คนทำงาน ที่ โรงเรียน",
  hi: "फ़िल्म और फिल्म अच्छी नहीं हूँ",
  el: "Ο δρόμος, το μέτρο και το μετρό. ΕΙΝΑΙ ΔΡΟΜΟΣ",
  "en,de": "The children's houses are not working.\nDie Häuser der Kinder sind nicht schön.",
  "en,ja": "The heaters never worked in the US.\n料理に満足できない。",
};

const fullWidth = (text) =>
  text.replace(/[!-~]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
const RESPELLINGS = [
  (text) => text,
  (text) => text.toLowerCase(),
  (text) => text.toUpperCase(),
  (text) => text.replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase()),
  (text) => text.normalize("NFD"),
  (text) => text.replaceAll("'", "’"),
  (text) => text.replaceAll(" ", "-"),
  (text) => text.replaceAll(" ", ", "),
  (text) => text.replaceAll(" ", ""),
  (text) => `${text}'s`,
  (text) => `${text}s`,
  (text) => `not ${text}`,
  (text) => `n'${text}`,
  (text) => `@${text}`,
  (text) => `${text}🙂`,
  fullWidth,
];

/** Checks the page's answer for every stretch of a text, however written, against the model's. */
async function checkAgainstModel(model, text) {
  await model.prepare();
  const excerpts = text.split("\n").map((text) => (
    { text, marks: model.spans(text).map(({ start, end }) => [start, end]) }
  ));
  for (const shown of [[], excerpts]) {
    const index = JSON.parse(JSON.stringify(await indexWords(model, shown, new Set())));
    const read = tableReader(index);
    const stretches = [...text].flatMap((_, start) =>
      Array.from({ length: 18 }, (_, length) => text.slice(start, start + length + 1).trim())
    );
    const queries = [...new Set([...stretches, ...model.vocabulary])]
      .flatMap((query) => RESPELLINGS.map((respell) => respell(query)));
    let found = 0;
    for (const query of new Set(queries)) {
      const reading = read(query);
      // A word of the vocabulary may always be found as it is spelled there.
      if (reading === undefined || index.words[reading] === query) continue;
      const words = model.spans(query).map(({ word }) => model.vocabulary[word]);
      assert.deepEqual(typeof reading === "number" ? [index.words[reading]] : [], words, query);
      found++;
    }
    assert.ok(found > 0 || model.preprocessing.language === null);
  }
}

function modelFrom({ vocabulary, preprocessing }) {
  const wordTopic = new Float32Array(vocabulary.length).fill(1);
  return new TopicModel({ vocabulary, preprocessing, alpha: [1], beta: 1, wordTopic });
}

Deno.test("Search answers as the model reads, or cannot tell", async (t) => {
  const cases = [
    ...Object.entries(TEXTS).map(([language, text]) => [text, { language }]),
    [TEXTS.en, { language: "en", lemmas: false, negation: false }],
    [TEXTS.ja, { pos: ["noun", "adverb"] }],
  ];
  for (const [text, options] of cases) {
    await t.step(JSON.stringify(options), async () => {
      const corpus = await corpusFromTexts(text.split("\n"), options);
      await checkAgainstModel(modelFrom(corpus), text);
    });
  }
  await t.step(
    "ready-made tokens",
    () => checkAgainstModel(modelFrom(buildCorpus([TEXTS.en.split(" ")])), TEXTS.en),
  );
  await t.step("phrases of names", async () => {
    const { vocabulary, preprocessing } = await corpusFromTexts([TEXTS.en]);
    const phrases = [["bill", "gates", "bill_gates"], ["climate", "change", "climate_change"]];
    const model = modelFrom({
      vocabulary: [...vocabulary, "bill_gates", "climate_change"],
      preprocessing: { ...preprocessing, phrases },
    });
    await checkAgainstModel(model, TEXTS.en);
  });
  await t.step("a model of release 0.1.0", async () => {
    const path = new URL("../fixtures/runs/english-0.1.0/model.lda", import.meta.url);
    const model = TopicModel.fromBytes(await Deno.readFile(path));
    await checkAgainstModel(model, `${model.vocabulary.slice(0, 12).join("s ")} in the U.S.`);
  });
});

Deno.test("Search spells out no entry of a stop list", async () => {
  const extraStopwords = ["Okafor", "the_baker"];
  const corpus = await corpusFromTexts(["Okafor met the baker"], { extraStopwords });
  const index = await indexWords(modelFrom(corpus), [], new Set());
  assert.doesNotMatch(JSON.stringify(index), /okafor|the.baker/i);
  assert.equal(tableReader(index)("OKAFOR"), "stopword");
});

browserTest("The report's search", async (step) => {
  const { preprocessing } = await corpusFromTexts(["tide"], { language: "en,ja" });
  const model = modelOf([
    { climate_change: 50, refugee: 30, viet_nam: 4, not_work: 3 },
    { woman: 30, refugee: 10, work: 9, US: 2 },
    { 良い: 20, 交通: 5, 渋滞: 5, constructor: 5 },
  ], {
    ...preprocessing,
    phrases: [["climate", "change", "climate_change"], ["united", "nation", "united_nations"]],
    commonWords: ["united_nations"],
    forms: [["woman", "women"], ["refugee", "refugees"], ["not_work", "not_working"]],
  });
  const documents = [{ text: "とても良かった。", shares: [0, 0, 1] }];
  const excerpts = findExcerpts(sourceOf(documents, model));
  const html = renderReport({ model, run: runOf(model), excerpts, names: ["Old ports"] });

  const even = modelOf(Array.from({ length: 20 }, () => ({ tide: 10 })));
  const evenPage = renderReport({ model: even, run: runOf(even) });
  await step("does not place a word that is everywhere", evenPage, {}, async ({ page }) => {
    await page.getByRole("searchbox").fill("tide");
    assert.match(await page.locator(".found").textContent(), /200 tokens, spread widely/);
  });

  await step(
    "finds words, gives reasons, and waits for a composition",
    html,
    {},
    async ({ page }) => {
      const box = page.getByRole("searchbox");
      const listed = async () =>
        (await page.locator(".topic-list .number").allTextContents()).join(" ");
      const status = () => page.locator(".found").textContent();
      for (
        const [query, topics, message] of [
          ["United Nations", "", /too many documents/],
          ["Women’s", "1", /counts as “woman”.* 30 tokens/],
          ["1945", "", /numbers/],
          ["“Climate change”", "0", /“climate_change”.* 50 tokens/],
          ["ＲＥＦＵＧＥＥＳ", "0 1", /40 tokens/],
          ["not working", "0", /“not_work”/],
          ["US", "1", /2 tokens/],
          ["us", "", /stop word/],
          ["Viet", "", /part of the phrase “viet_nam”/],
          ["とても", "", /dropped/],
          ["良かった", "2", /“良い”.* 20 tokens/],
          ["constructor", "2", /5 tokens/],
          ["women refugees", "1 0", /by itself.*“woman”.* 30 tokens.*“refugee”.* 40 tokens/],
          ["the work, zzz", "1", /stop word.*“work” has 9 tokens.*“zzz”.*cannot tell/],
          ["the 1945", "", /stop word.*numbers/],
          ["ports", "0", /cannot tell/],
          ["交通渋滞", "", /cannot tell.*交通渋滞$/],
        ]
      ) {
        await box.fill(query);
        assert.equal(await listed(), topics, query);
        assert.match(await status(), message);
      }
      await page.locator(".found .chip").first().click();
      assert.equal(await listed(), "2");
      await box.fill("woman");
      await box.press("Enter");
      await box.fill("");

      // The events of an input method, in the order of Chromium and then with Safari's late Enter.
      const send = (type, kind, init, value) =>
        box.evaluate((input, [type, kind, init, value]) => {
          if (value) input.value = value;
          input.dispatchEvent(new globalThis[kind](type, { bubbles: true, ...init }));
        }, [type, kind, init, value]);
      const chosen = () => page.locator("#topic h2").textContent();
      const before = await chosen();
      await send("compositionstart", "CompositionEvent");
      for (const data of ["よ", "よい", "良い"]) {
        await send("compositionupdate", "CompositionEvent", { data });
        await send("input", "InputEvent", { data, isComposing: true }, data);
        assert.deepEqual([await listed(), await status()], ["0 1 2", ""]);
      }
      await send("keydown", "KeyboardEvent", { key: "Enter", isComposing: true });
      await send("compositionend", "CompositionEvent", { data: "良い" });
      await send("keydown", "KeyboardEvent", { key: "Enter", keyCode: 229 });
      assert.deepEqual([await listed(), await chosen(), await box.inputValue()], [
        "2",
        before,
        "良い",
      ]);
      assert.ok(await box.evaluate((input) => input === document.activeElement));
      await box.press("Enter");
      assert.notEqual(await chosen(), before);
    },
  );
});
