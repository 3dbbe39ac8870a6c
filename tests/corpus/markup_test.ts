// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { createEncoder } from "../../corpus/encoder.ts";
import { corpusFromTexts } from "../../corpus/mod.ts";
import { EditedText } from "../../corpus/tokenize/edited_text.ts";
import { withoutMarkup } from "../../corpus/tokenize/markup.ts";
import { linesOf, wordsOf } from "./helpers.ts";

const EN = { language: "en" };

Deno.test("tags and entities give the words that a browser shows", async () => {
  const cases = {
    '<div id="top">Quiet beach</div><a href="/x" rel="noopener">route</a>': "quiet beach route",
    "<style>p { color: red }</style><!-- draft --><p><b>H</b>arbor<script>run()</script>": "harbor",
    "It isn&#8217;t cr&egrave;me br&#xFB;l&eacute;e&nbsp;pie &amp;#8203;": "not_crème brûlée pie",
    "&lt;p class=&quot;intro&quot;&gt;Tide table&lt;/p&gt;": "tide table",
    "<item><![CDATA[Ferry delay]]></item>": "ferry delay",
    "<p>add a &lt;script&gt; tag</p> or <!-- a note": "add script tag note",
    "<br>Tide\\nMoon_x000D_Sun\n\nSent from my phone": "tide moon sun",
    "price<quality matter<br>cheap": "price quality matter cheap",
    "speed <limit and load> rest, fish&chips;": "speed limit load rest fish chip",
  };
  assert.deepEqual(await wordsOf(Object.keys(cases), EN), Object.values(cases));
});

Deno.test("what only looks like markup keeps its words", async () => {
  const cases = {
    "Ice<sub>7</sub> melts at p<pmax in salt water, or at p>pmax": "ice7 melt pmax salt water pmax",
    "<br>depth<b and tide>low": "depth tide low",
    "Set<Boat> and Map<Port name=dock> crash": "set boat map port name dock crash",
    'A <script src="x"> stalls the <b>page</b>': "stall page",
    "Open <style> then colour then </style>": "open colour",
    "<p><code>&lt;style id=&quot;x&quot;&gt;</code> fails</p>": "style id fail",
    'See <a href="/map>the map</a> of the "old" pier': "map old pier",
    "He shouted <mind the rope> twice<br>": "shout mind rope twice",
    "[rude harbour staff]": "rude harbour staff",
    "Sent from my second address": "sent address",
  };
  const expected = await wordsOf(Object.values(cases), EN);
  const withoutLetters = (line: string) => line.replace(/\b[a-z] | [a-z]$/g, "");
  assert.deepEqual((await wordsOf(Object.keys(cases), EN)).map(withoutLetters), expected);
  assert.equal(
    withoutMarkup("映画《ドラえもん》と《こころ》").text,
    "映画《ドラえもん》と《こころ》",
  );
});

Deno.test("markup is counted, an option keeps it, and earlier models read as they did", async () => {
  const texts = ["<span>tide</span> [deleted]", "[rude staff]"];
  const corpus = await corpusFromTexts(texts, EN);
  assert.deepEqual(corpus.summary.skipped, { documentsWithMarkup: 1 });
  assert.deepEqual(await wordsOf(texts, { ...EN, keepMarkup: true }), [
    "span tide span delete",
    "rude staff",
  ]);
  const lengthAt = (revision: number) =>
    createEncoder({ ...corpus, preprocessing: { ...corpus.preprocessing, revision } })
      .encode(texts[1]).length;
  assert.deepEqual([1, 2, 3].map(lengthAt), [0, 0, 2]);
});

Deno.test("addresses and handles in any script are no words", async () => {
  const text = "ask @tide_bot, @ann@mastodon.example, u/old_salt, renée@bücher.example or " +
    "иван@почта.рф at https://ru.example.org/wiki/Москва or pic.example.com/a1b #harbor";
  assert.deepEqual(await wordsOf([text], EN), ["ask harbor"]);
  assert.deepEqual(await wordsOf(["经济 用户@例子.公司 文化"], { language: "zh" }), ["经济 文化"]);
});

Deno.test("placeholders leave a document empty", async () => {
  const texts = [
    "[deleted]",
    " [No abstract available] ",
    "Rain [Music] falls",
    "Delete the [old] file",
  ];
  assert.deepEqual(await wordsOf(texts, EN), ["", "", "rain fall", "delete old file"]);
});

Deno.test("readings and editors' notes are no words", async () => {
  const texts = [
    "｜漁船《ぎょせん》が港《みなと》に戻《もど》った。［＃「港」に傍線］",
    "<ruby>漁船<rp>(</rp><rt>ぎょせん</rt><rp>)</rp></ruby>が港に戻った。",
  ];
  assert.deepEqual(await wordsOf(texts), ["漁船 港 戻る", "漁船 港 戻る"]);
});

Deno.test("a word that a hyphen, dots or a space break is one word", async () => {
  const text = "parlia-\r\n  ment, long-\nhaul, re-elect co-ordination co-pilot's 5 per cent.";
  assert.deepEqual(await wordsOf([text, "The U.S. and the U.K., per head"], EN), [
    "parliament long haul reelect coordination copilot percent",
    "US uk head",
  ]);
  assert.deepEqual(await wordsOf(["Regie-\nrung"], { language: "de" }), ["regierung"]);
});

Deno.test("spans mark the original text", async () => {
  const text =
    "<p>The caf&eacute; &amp; <i>har</i>bor</p> co-operate, parlia-\nment, U.S. 5 per cent";
  const encoder = createEncoder(await corpusFromTexts([text], EN));
  assert.deepEqual(encoder.spans(text).map(({ start, end }) => text.slice(start, end)), [
    "caf&eacute;",
    "har</i>bor",
    "co-operate",
    "parlia-\nment",
    "U.S.",
    "per cent",
  ]);
});

Deno.test("offsets that no edit touched go back to the same characters", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."abxy"), maxLength: 30 });
  const replacement = fc.constantFrom("", "-", "---");
  const property = fc.property(text, replacement, replacement, (original, forX, forY) => {
    const edited = new EditedText(original);
    edited.replace(/x+/g, () => forX);
    edited.replace(/y/g, () => forY);
    const places = (text: string) =>
      [...text.matchAll(/[ab]/g)].flatMap((it) => [it.index, it.index + 1]);
    const offsets = places(edited.text);
    edited.restore(offsets, 0);
    assert.deepEqual(offsets, places(original));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("in any mix of markup, the encoder agrees with training and spans stay in order", async () => {
  const unit = fc.constantFrom(
    ...["<p>", "</p>", "<b>", "<", ">", "<!--", "-->", "<script>", "</script>", "<a x='", "&amp;"],
    ...["&eacute;", "&fjlig;", "[", "]", "co-", "-\n", "\n", " ", " ", "U.S.", "operate", "Tides"],
  );
  const texts = fc.array(fc.string({ unit, maxLength: 25 }), { maxLength: 15 });
  const property = fc.asyncProperty(texts, async (generated) => {
    const all = ["pear", ...generated];
    const corpus = await corpusFromTexts(all, EN);
    const encoder = createEncoder(corpus);
    all.forEach((text, document) => {
      const spans = encoder.spans(text);
      assert.equal(
        spans.map(({ word }) => corpus.vocabulary[word]).join(" "),
        linesOf(corpus)[document],
      );
      spans.forEach(({ start, end }, index) => {
        assert.ok((spans[index - 1]?.end ?? 0) <= start && start < end && end <= text.length);
      });
    });
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});
