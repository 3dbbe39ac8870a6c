// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { evaluate, recordRun, train } from "../../mod.ts";
import { defaultStopwords } from "../../corpus/languages/stopwords.ts";
import { createEncoder } from "../../corpus/encoder.ts";
import { corpusFromTexts, readCorpus } from "../../corpus/mod.ts";
import { contentsOf, folderWith, linesOf, withNotices, wordsOf } from "./helpers.ts";

const ENGLISH = [
  "The soldiers die in the war and nobody has a hat",
  "Our train was late again, so we walked to the station",
  "She keeps bees on the roof of the library",
];
const GERMAN = [
  "Die Not war groß, und der Rat hat die Häuser nicht gebaut",
  "Wir sind mit dem Zug zu unserem Haus gefahren",
];

Deno.test("a language is found from a few short answers, and named", async () => {
  const answers = {
    German: ["zu teuer", "sehr freundliches Personal", "Lieferung war nicht pünktlich"],
    Swedish: ["långsam leverans", "trevlig personal", "höga priser", "smutsigt hotellrum"],
    French: ["trop cher", "la livraison est lente", "très bon accueil"],
    Spanish: ["muy caro", "la entrega fue lenta", "el personal es amable"],
    Irish: ["Tá an bia go maith agus tá an seomra glan", "Bhí an bus mall agus ní raibh mé sásta"],
    Swahili: [
      "Chakula ni kizuri sana na bei ya chumba ni nafuu kwa wote",
      "Lakini basi la asubuhi ni la zamani na huduma ya wateja ni mbaya",
    ],
    Turkish: ["Oda cok temizdi ama kahvalti icin bekledik", "Bu otel bizim icin cok pahali"],
    Russian: ["слишком дорого", "доставка была очень медленной", "вежливые сотрудники"],
    Arabic: ["السعر مرتفع", "التوصيل بطيء جدا"],
    Korean: ["배송이 느려요", "가격이 비싸요"],
    Chinese: ["價格太貴", "送貨很慢"],
    English: ["too expensive", "slow delivery", "José from the café was kind"],
  };
  for (const [name, texts] of Object.entries(answers)) {
    const { notices } = await withNotices(texts);
    assert.deepEqual(notices, [`Reading the text as ${name}; "language" chooses another`]);
  }
});

Deno.test("codes and made-up words are not taken for a language", async () => {
  for (const texts of [["ab12 cd34", "x9 y8"], ["bofa keli zumo", "tiru vamo lepa", "nodu gasi"]]) {
    assert.deepEqual(await wordsOf(texts), texts);
  }
});

Deno.test("each document of a mixed file loses its own language's stop words", async () => {
  const texts = [...ENGLISH, ...GERMAN];
  const { corpus, notices } = await withNotices(texts);
  assert.match(notices[0], /each document as English or German/);
  const lines = linesOf(corpus);
  assert.deepEqual([lines[0], lines[3]], [
    "soldier die war not_hat",
    "not groß rat haus nicht_gebaut",
  ]);
  assert.deepEqual(contentsOf(await corpusFromTexts(texts, corpus.settings)), contentsOf(corpus));

  const encoder = createEncoder(JSON.parse(JSON.stringify(corpus)));
  texts.forEach((text, index) => assert.deepEqual(encoder.encode(text), corpus.tokensOf(index)));
  const both = `${ENGLISH.join(". ")}\n\n${GERMAN.join(". ")}`;
  const marked = encoder.spans(both).map(({ start, end }) => both.slice(start, end)).join(" ");
  assert.match(
    marked,
    /^soldiers die war .*hat .* Not groß Rat Häuser .*gebaut Zug Haus gefahren$/,
  );
});

Deno.test("a language that comes late is read as if it were named, from any source", async () => {
  // Long texts fill the start that gives the first guess, and what a copy may keep in memory.
  const padded = ENGLISH.map((text) => text.padEnd(200_000));
  const texts = [...Array(30).fill(padded).flat(), ...Array(15).fill(GERMAN).flat()];
  const options = { workers: 1 };
  const named = await corpusFromTexts(texts, { ...options, language: "en,de" });
  let textCount = 0;
  using folder = folderWith({ "a.txt": texts.join("\n") });
  const corpora = [
    await readCorpus(folder.path("a.txt"), { ...options, onText: () => textCount++ }),
    await corpusFromTexts(texts.values(), options),
  ];
  for (const corpus of corpora) assert.deepEqual(linesOf(corpus), linesOf(named));
  assert.equal(textCount, texts.length);

  const script = `import { readCorpus } from "${import.meta.resolve("../../corpus/mod.ts")}";
    console.log(JSON.stringify((await readCorpus("-")).vocabulary))`;
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", script],
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await (await Deno.open(folder.path("a.txt"))).readable.pipeTo(child.stdin);
  const { stdout } = await child.output();
  assert.deepEqual(JSON.parse(new TextDecoder().decode(stdout)), named.vocabulary);
});

Deno.test("stop lists have function words, and no words with a subject", async () => {
  const lists = {
    ru: ["или который", "война работа деньги россия жизнь человек время"],
    es: ["porque estaba", "trabajo empleo estado país sentido"],
    de: ["weil wurde", "recht gott mensch zeit jahr"],
    fr: ["parce étaient", "droit état personne force avions"],
    pt: ["porque foram", "trabalho estado povo"],
    ar: ["التي وفي الى", "حرب عمل دولار"],
    zh: ["我们 我們 沒有", "人民 问题 問題"],
    sl: ["še že čez", "leto hiša"],
    da: ["ikke hvis", "mand far"],
    ro: ["și şi fost", "drept timp"],
  };
  for (const [language, [functionWords, contentWords]] of Object.entries(lists)) {
    const list = new Set(await defaultStopwords(language));
    assert.deepEqual(functionWords.split(" ").filter((word) => !list.has(word)), []);
    assert.deepEqual(contentWords.split(" ").filter((word) => list.has(word)), []);
  }
});

Deno.test("the forms of a word meet, and are shown as a word", async () => {
  const cases = {
    de: ["Gesetze Gesetz Gesetzen Gesetze", "gesetze"],
    fr: ["chevaux cheval", "cheval"],
    es: ["naciones nación", "nación"],
    ru: ["войны война́ войной война", "война"],
    ar: ["مَدْرَسَة المدرسة والمدرسة مدرســة", "مدرسة"],
    ko: ["학교가 학교를 학교에서는", "학교"],
  };
  for (const [language, [text, word]] of Object.entries(cases)) {
    assert.deepEqual((await corpusFromTexts([text], { language })).vocabulary, [word]);
  }
  assert.deepEqual(await wordsOf(["Gesetze Gesetz"], { language: "de", lemmas: false }), [
    "gesetze gesetz",
  ]);
});

Deno.test("a model finds a form that it never met, and a stop word takes its forms along", async () => {
  const options = { language: "de", extraStopwords: ["Haus"] };
  const corpus = await corpusFromTexts(["Häuser Gesetz Gesetze"], options);
  assert.deepEqual(corpus.preprocessing.forms, [["gesetz", "gesetze"]]);
  assert.deepEqual([...createEncoder(corpus).encode("Gesetzes Hauses")], [0]);
});

Deno.test("the language may change with each sentence, even in every document", async () => {
  const texts = ENGLISH.map((text) => `${text}. ${GERMAN[1]}. ${text}.`);
  const corpus = await corpusFromTexts(texts);
  assert.equal(linesOf(corpus)[2], "keep bee roof library zug haus gefahren keep bee roof library");
  const marked = createEncoder(corpus).spans(texts[2]).map((it) =>
    texts[2].slice(it.start, it.end)
  );
  assert.equal(
    marked.join(" "),
    "keeps bees roof library Zug Haus gefahren keeps bees roof library",
  );
});

Deno.test("function words change a sentence's language, and foreign names do not", async () => {
  const text = "Los Angeles drivers and Los Angeles cyclists hate El Segundo bridges";
  assert.deepEqual(
    await wordsOf([text], { language: "en,es" }),
    await wordsOf([text], { language: "en" }),
  );
  const indonesian = ["Kamar ini bersih dan kami akan menginap lagi"];
  assert.deepEqual(await wordsOf(indonesian, { language: "en,id" }), ["kamar bersih menginap"]);
});

Deno.test("text that is not in the language that it is read as gets a warning", async () => {
  const warningOf = async (texts, options) => {
    const { corpus, notices } = await withNotices(texts, options);
    const { languageWarning } = corpus.summary;
    assert.ok(!languageWarning || notices.includes(languageWarning));
    return languageWarning;
  };
  const welsh = [
    "Mae'r ysgol newydd wedi agor yn y pentref ac mae'r plant yn hapus iawn gyda'r adeilad",
    "Roedd y ffermwyr yn siarad gyda'r gweinidog am bris llaeth a chig oen ddoe",
    "Does dim digon o welyau yn yr ysbyty ac mae'r nyrsys wedi blino ar eu gwaith",
    "Bydd rhaid i'r cyngor drwsio ffyrdd ledled y sir cyn diwedd y flwyddyn nesaf",
    "Aeth fy mrawd i lan y môr gyda'i ffrindiau ond roedd hi'n bwrw glaw trwy'r dydd",
  ];
  assert.match(await warningOf(GERMAN, { language: "en" }), /German/);
  assert.match(await warningOf(ENGLISH, { language: "fr" }), /English/);
  assert.match(await warningOf(welsh), /"yn"/);
  assert.match(await warningOf(welsh, { language: "cy" }), /Welsh/);
  assert.equal(await warningOf(welsh, { language: "cy", stopwords: ["yn"] }), undefined);
  const nepali = ["सबै बालबालिका विद्यालय जान पाउनु पर्छ र शिक्षा निःशुल्क हुनु पर्छ, एक दिन यही हो"];
  assert.equal(await warningOf(nepali, { language: "ne", stopwords: ["र"] }), undefined);
  assert.equal(await warningOf([...ENGLISH, ...GERMAN]), undefined);
  assert.equal(await warningOf(["Miete Wohnung", "Bahn Streik"], { language: "de" }), undefined);
});

Deno.test("a warning on the language reaches the run, and new text under its model", async () => {
  const hasWarning = ({ warnings }) => warnings.some(({ kind }) => kind === "language");
  const options = { topics: 2, iterations: 2, workers: 1 };
  const corpus = await corpusFromTexts([...ENGLISH, ...GERMAN], { language: "en" });
  const result = await train(corpus, options);
  const { model } = result;
  assert.ok(hasWarning(await recordRun(corpus, result, { workers: 1 })));

  using folder = folderWith({ "de.txt": GERMAN.join("\n"), "en.txt": ENGLISH.join("\n") });
  assert.ok(hasWarning(await evaluate(model, folder.path("de.txt"), { workers: 1 })));
  assert.ok(!hasWarning(await evaluate(model, folder.path("en.txt"), { workers: 1 })));
  assert.match((await corpusFromTexts(GERMAN, { from: model })).summary.languageWarning, /German/);
});

Deno.test("Bulgarian forms meet where the stem changes a letter", async () => {
  const corpus = await corpusFromTexts(["ученик ученици, театър театри"], {
    language: "bg",
  });
  assert.deepEqual(corpus.vocabulary, ["театри", "ученик"]);
});

Deno.test("a dropped word's form is not read as another language's word", async () => {
  const german = "Die Informationen und die Informationen sind nicht so gut wie diese Information";
  const english = "This is the information that we have been waiting for";
  const corpus = await corpusFromTexts([english, english, german], { language: "en,de", minDf: 2 });
  assert.ok(corpus.vocabulary.includes("information"));
  assert.deepEqual(createEncoder(corpus).encode(german), corpus.tokensOf(2));
});

Deno.test("two languages are found where no whole document reads as one", async () => {
  const texts = [
    "The room was clean and the staff were kind. La habitación estaba muy limpia y el personal fue amable.",
    "We had a good view of the sea. Pero el desayuno era muy caro para nosotros.",
  ];
  assert.equal((await wordsOf(texts))[1], "good view sea desayuno caro");
});
