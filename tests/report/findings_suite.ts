// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { runLines } from "../../cli/summary.ts";
import { randomSource } from "../../bench/planted.ts";
import { breakdowns, estimateEffects, renderReport, trainRun, writeEffects } from "../../mod.ts";
import { plainFinding } from "../../report/finding.ts";
import { findingsOf } from "../../report/findings.ts";
import { chooseQuotation } from "../../report/quotation.ts";
import { readTable } from "../../run/topics_csv.ts";
import { browserTest, PHONE } from "./browser.ts";
import { dataOf, findExcerpts, MARKUP, model, modelOf, runOf, sourceOf } from "./fixtures.ts";

const TOPICS = Array.from({ length: 500 }, (_, topic) => ({ topic, words: ["a", "b", "c", "d"] }));
const textOf = (findings) => findings.map((one) => plainFinding(one, TOPICS)).join("\n");
/** The links to the figures of differences that some findings state. */
const claimsOf = (findings) => findings.flat().filter(({ topic, id }) => topic >= 0 && id);
const numberOf = (text) => parseFloat(text.replace("−", "-"));

/** Documents of three topics. `lift` gives what topic 0 gains from topic 1 in each. */
function tableOf(count, valuesOf, lift, seed = 1) {
  const random = randomSource(seed);
  const rows = Array.from({ length: count }, (_, row) => {
    const first = 0.2 + 0.1 * random() + lift(row);
    const third = 0.1 + 0.1 * random();
    return { values: valuesOf(row), shares: [first, 1 - first - third, third, 0] };
  });
  return { columns: ["arm", "clinic"], topicCount: 4, rows: () => rows };
}
const arms = (row) => [row % 2 ? MARKUP : "0 control", ""];
const planted = await estimateEffects(tableOf(60, arms, (row) => row % 2 / 5), { by: "arm" });

function withVerdicts(verdicts, changes = {}) {
  const run = runOf(model, { documentsLed: [6, 4, 2, 0], ...changes });
  for (const summary of run.topicSummaries) summary.verdict = verdicts[summary.topic] ?? null;
  return run;
}

Deno.test("A run tests its own columns, and its findings have the tables' figures", async () => {
  const out = await Deno.makeTempDir();
  const themes = ["tide sail harbor anchor", "oven flour yeast crust", "piano chord melody tempo"];
  const random = randomSource(3);
  const rows = Array.from({ length: 240 }, (_, row) => {
    const isNorth = row % 2 === 0;
    const theme = random() < row / 400 ? 2 : random() < (isNorth ? 0.85 : 0.15) ? 0 : 1;
    const words = Array.from({ length: 6 }, () => themes[theme].split(" ")[random() * 4 | 0]);
    return `${words.join(" ")},${isNorth ? "North" : "South"},${1980 + (row >> 3)},x,t${row % 40}`;
  });
  await Deno.writeTextFile(`${out}/in.csv`, ["text,shop,year,same,till", ...rows].join("\n"));
  const path = `${out}/run`;
  const run = await trainRun(`${out}/in.csv`, {
    out: path,
    topics: 3,
    workers: 1,
    by: ["shop", "same", "till"],
    time: "year",
  });
  const read = () => dataOf(Deno.readTextFileSync(`${path}/report.html`));
  const { findings, effects } = read();
  // One group cannot be compared, and forty are too many.
  assert.deepEqual(effects.map(({ by, form }) => [by, form]), [["shop", "groups"], [
    "year",
    "slope",
  ]]);
  assert.match(textOf(findings.answers), /same, till/);

  for (const [index, column] of ["shop", "year"].entries()) {
    const [header, ...cells] = await readTable(path, `effects-by-${column}.csv`);
    const claims = claimsOf(findings.answers).filter(({ id }) => id.endsWith(index));
    assert.ok(claims.length > 0);
    for (const { topic, text } of claims) {
      const row = cells.find(([number]) => Number(number) === topic);
      assert.ok(Math.abs(numberOf(text) - 100 * row[header.indexOf("estimate")]) <= 0.05);
      assert.ok(row[header.indexOf("adjusted_p")] < 0.05);
      assert.ok(runLines(run).join(" ").replace(/ +/g, " ").includes(text));
    }
  }
  const printed = runLines(run);
  assert.ok(run.findings.some(({ length }) => length > 100));
  assert.ok(printed.every((line) => line.length <= 100 || line.startsWith("Warning")));
  assert.equal(printed[printed.findIndex((line) => line.includes("over year")) - 1], "");
  const music = run.record.topicSummaries.find(({ words }) =>
    /piano|chord|melody|tempo/.test(words[0])
  );
  assert.match(textOf(findings.answers), new RegExp(`Topic ${music.topic} .* rose`));
  const [, ...shares] = await readTable(path, "shares-by-shop.csv");
  const [{ topic }] = claimsOf(findings.answers);
  for (const row of shares.filter((row) => Number(row[2]) === topic)) {
    assert.match(
      textOf(findings.answers),
      new RegExp(`${(100 * row[4]).toFixed(1)}%[^.%]*${row[0]}`),
    );
  }
  const documents = await Array.fromAsync(run.documents());
  for (const finding of findings.main.slice(1)) {
    const led = documents.filter(({ topic }) => topic === finding[0].topic);
    assert.match(
      textOf([finding]),
      new RegExp(` ${led.length} .*${(led.length / 2.4).toFixed(1)}%`),
    );
    assert.ok(led.some(({ text }) => text === finding.at(-1).quotation));
  }

  await writeEffects(path, { by: "shop", adjust: "year" });
  const adjusted = read();
  assert.deepEqual(adjusted.effects.map(({ adjust }) => adjust.length), [1, 0]);
  // Plain means are not what was tested.
  assert.doesNotMatch(textOf(adjusted.findings.answers), /%/);
  await Deno.remove(out, { recursive: true });
});

Deno.test("A placebo seldom gets a claim, even where its documents come in clusters", async () => {
  const run = withVerdicts([]);
  const claims = { none: 0, clinic: 0 };
  for (let seed = 0; seed < 20; seed++) {
    const random = randomSource(100 + seed);
    const lifts = Array.from({ length: 12 }, () => random() / 3);
    const table = tableOf(
      120,
      (row) => [`a${row % 2}`, `c${row % 12}`],
      (row) => lifts[row % 12],
      seed,
    );
    for (const cluster of Object.keys(claims)) {
      const effects = [await estimateEffects(table, { by: "arm", cluster })];
      if (claimsOf(findingsOf({ model, run, effects }).answers).length > 0) claims[cluster]++;
    }
  }
  assert.ok(claims.clinic <= 3 && claims.none > 6, JSON.stringify(claims));
});

Deno.test("No finding rests on a weak topic, a tiny group, or noise", async () => {
  const topicsOf = (run, effects = planted) => {
    const { main, answers } = findingsOf({ model, run, effects: [effects] });
    return [
      main.slice(1).map(([{ topic }]) => topic),
      claimsOf(answers).map(({ topic }) => topic).sort(),
    ];
  };
  assert.deepEqual(topicsOf(withVerdicts([])), [[0, 1, 2], [0, 1]]);
  assert.deepEqual(topicsOf(withVerdicts(["weak", "solid", "one document"])), [[1], [1]]);
  const warnings = [{ kind: "noise", topics: [], message: "Noise" }];
  assert.deepEqual(topicsOf(withVerdicts([], { warnings })), [[], []]);
  const tiny = await estimateEffects(tableOf(16, arms, (row) => row % 2 / 5), { by: "arm" });
  assert.ok(tiny.effects[0].adjustedP < 0.05);
  assert.deepEqual(topicsOf(withVerdicts([]), tiny)[1], []);
});

Deno.test("A rise that was one jump names its period", async () => {
  const yearOf = (row) => 2000 + row % 20;
  const table = tableOf(400, (row) => [`${yearOf(row)}`, ""], (row) => {
    return (yearOf(row) - 2000) / 200 + (yearOf(row) === 2015 ? 0.2 : 0);
  });
  const [time] = await breakdowns(table, { time: "arm" });
  const effects = [await estimateEffects(table, { time: "arm" })];
  const { answers } = findingsOf({ model, run: withVerdicts([]), time, effects });
  assert.match(textOf(answers), /Topic 0 .* rose .* 2015/);
});

Deno.test("A topic without a verdict does not pass for a solid one", () => {
  const [, solid, merged] = findingsOf({ model, run: withVerdicts(["solid", null]) }).main;
  assert.equal(merged.length, solid.length + 1);
});

Deno.test("Tiny groups are named with their column, and sentences are called so", () => {
  const groups = [..."abcdef"].map((label, at) => ({ label, documents: at < 4 ? 9 : 10 }));
  const preprocessing = { sentences: true };
  const { main, cautions } = findingsOf({
    model: { preprocessing },
    run: withVerdicts([]),
    groups: [{ column: "till", groups }, { column: "shop", groups: groups.slice(3) }],
  });
  assert.match(textOf(cautions), /4 of .*6 .*till.*“a”.*shop “d”\./);
  assert.doesNotMatch(textOf([...main, ...cautions]), /document/);
});

Deno.test("The findings name what is new and what grew, with its shares", () => {
  const run = withVerdicts([], { changes: { documents: 12, kinds: [], themesLeftOut: 0 } });
  Object.assign(run.topicSummaries[1], { change: "grew", share: 0.4, earlierShare: 0.125 });
  Object.assign(run.topicSummaries[2], { change: "new", share: 0.075 });
  assert.match(
    textOf(findingsOf({ model, run }).answers),
    /Topic 2 .*7\.5%[^]*Topic 1 .*40\.0%.*12\.5%/,
  );
});

Deno.test("The findings stay short with 500 topics and many questions", () => {
  const large = modelOf(Array.from({ length: 500 }, (_, topic) => ({ [`w${topic}`]: 9 })));
  const run = runOf(large, { documents: 1000, documentsLed: Array(500).fill(2) });
  for (const one of run.topicSummaries) one.verdict = ["solid", "uncertain", "weak"][one.topic % 3];
  const text = "word ".repeat(80);
  const excerpts = Array(500).fill([{ text, marks: [[0, 4]] }]);
  const findings = findingsOf({ model: large, run, excerpts, effects: Array(9).fill(planted) });
  assert.ok(textOf(Object.values(findings).flat()).split(/\s+/).length < 350);
});

Deno.test("A quotation is a whole sentence where it can be, and a cut one says so", () => {
  const text = "Hello there. The tide\nleft the harbor. A tide came.";
  const marks = [[17, 21], [31, 37], [41, 45]];
  assert.equal(chooseQuotation([{ text, marks }]), "The tide left the harbor.");
  assert.match(
    chooseQuotation([{ text: "𠮷".repeat(90), marks: [[0, 2]] }]),
    /^(𠮷){30,40} …$/u,
  );
  assert.equal(chooseQuotation([]), "");
});

browserTest("The findings", async (step) => {
  const documents = [{ text: `The tide ${MARKUP}`, shares: [1, 0, 0, 0] }];
  const excerpts = findExcerpts(sourceOf(documents));
  const run = withVerdicts(["solid", "solid", "weak"]);
  const html = renderReport({ model, run, excerpts, effects: [planted] });
  await step("lead to their evidence, and follow names", html, PHONE, async ({ page }) => {
    const findings = page.locator("#findings");
    const isInSight = (selector) =>
      page.locator(selector).evaluate((element) => {
        const { top } = element.getBoundingClientRect();
        return top > -1 && top < innerHeight;
      });
    assert.ok((await findings.locator("blockquote").innerText()).includes(MARKUP));
    const opening = await page.locator("header").innerText() + await findings.innerText();
    assert.doesNotMatch(opening, /perplexity|NPMI|token|λ|LDA|seed/i);

    await findings.locator("a[href='#topic-1']").last().click();
    assert.match(await page.locator("#topic h2").innerText(), /1/);
    assert.ok(await isInSight("#topic-effects-0"));
    await page.getByLabel("Topic name").fill("Farming");
    assert.equal(await findings.getByRole("link", { name: "Farming" }).count(), 2);

    await page.locator("#scores").getByRole("link", { name: /perplexity/ }).click();
    assert.ok(await isInSight("#term-Perplexity"));
    const broken = await page.locator("a[href^='#']").evaluateAll((links) =>
      links.map(({ hash }) => hash).filter((hash) =>
        !/^#topic-\d+$/.test(hash) && !document.querySelector(hash)
      )
    );
    assert.deepEqual(broken, []);
  });
});
