// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdowns } from "../../analysis/groups/breakdowns.ts";
import { renderComparison, renderReport, renderSelection } from "../../report/mod.ts";
import { browserTest, download, downloadText, PHONE } from "./browser.ts";
import {
  comparison,
  findExcerpts,
  MARKUP,
  model,
  modelOf,
  runOf,
  selection,
  sourceOf,
} from "./fixtures.ts";

/** The breakdowns by a group and a year, of documents that have those two columns. */
function breakdownsOf(columns, documents) {
  const rows = () =>
    documents.map(({ shares, columns }) => ({ shares, values: Object.values(columns) }));
  const [by, time] = columns;
  return breakdowns({ columns, topicCount: 4, rows }, {
    by,
    time,
    period: "year",
    cluster: "none",
  });
}

async function fullReport(changes = {}) {
  const documents = [
    { text: `the tide came in ${MARKUP}`, shares: [0.9, 0.1, 0, 0] },
    { text: "wheat in the barn", shares: [0.1, 0.8, 0.1, 0] },
    { text: "a piano", shares: [0.1, 0.1, 0.8, 0] },
  ];
  const columnsOf = (index) =>
    index < 2
      ? { [MARKUP]: `${MARKUP}\x01`, year: "2020" }
      : { [MARKUP]: "__proto__", year: "2021" };
  const [groups, time] = await breakdownsOf(
    [MARKUP, "year"],
    documents.map(({ shares }, index) => ({ shares, columns: columnsOf(index) })),
  );
  return renderReport({
    model,
    run: runOf(model, {
      settings: { input: "<img src=x>.csv", text: MARKUP },
      warnings: [{ kind: "duplicate", topics: [0, 1], message: MARKUP }],
    }),
    excerpts: findExcerpts({ ...sourceOf(documents), idOf: () => MARKUP }),
    names: [null, null, MARKUP],
    groups: [groups],
    time,
    columnsOf,
    ...changes,
  });
}

/** Forty answers from 20 towns and two years, in which tides give way to wheat, and an empty one. */
async function surveyReport() {
  const answers = Array.from({ length: 40 }, (_, index) => {
    const isLate = index >= 20;
    const share = (isLate ? 0.1 : 0.6) + index % 20 / 100;
    return {
      text: `${isLate ? "wheat" : "=tide"} ${index}`,
      shares: [share, 1 - share, 0, 0],
      columns: {
        Town: `${index % 2 ? "TOWN" : "town"} ${index % 20} `,
        Date: `${2020 + isLate}-0${1 + index % 2}-15`,
      },
    };
  });
  const [groups, time] = await breakdownsOf(["Town", "Date"], answers);
  answers.push({ text: "n/a", shares: null, tokens: 0, columns: { Town: "", Date: "" } });
  const effect = (topic, group, estimate, adjustedP) => {
    const [low, high] = adjustedP === null ? [null, null] : [estimate - 0.05, estimate + 0.05];
    return { topic, group, baseline: "Left", estimate, low, high, p: adjustedP, adjustedP };
  };
  return renderReport({
    model,
    run: runOf(model, { documents: 41 }),
    excerpts: findExcerpts({ ...sourceOf(answers), excerpts: "all" }),
    groups: [{ ...groups, cluster: "Speaker" }],
    time,
    columnsOf: (position) => answers[position].columns,
    effects: [{
      ...{ form: "groups", unit: null, time: null, outcome: null },
      ...{ by: "Party", baseline: "Left", adjust: [], cluster: "Speaker", notes: [] },
      groups: ["Left", "Right", "Lone"].map((label) => ({ label, documents: 9, clusters: 3 })),
      effects: [
        effect(0, "Right", -0.2, 0.001),
        effect(1, "Right", 0.03, 0.4),
        effect(0, "Lone", 0.1, null),
      ],
    }],
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const shownTopic = (page) => page.locator("#topic h2").textContent();
const named = (scope, name) => scope.getByRole("button", { name, exact: true });
const focusIsOnTopic = (page) =>
  page.evaluate(() => {
    const { top } = document.activeElement.getBoundingClientRect();
    return document.activeElement.matches("#topic h2") && top >= 0 && top < innerHeight;
  });

browserTest("The pages", async (step, write) => {
  await step("topics are chosen and ranked", fullReport(), {}, async ({ page }) => {
    const words = () => texts(page, ".bars tbody th");
    assert.deepEqual(await words(), ["water", "tide", "harbor", MARKUP]);
    assert.deepEqual(await texts(page, "mark"), ["tide", MARKUP]);
    assert.deepEqual(await texts(page, ".excerpt .id"), [MARKUP]);
    assert.match(await page.locator("header").innerText(), /holds excerpts of the documents/);

    await page.locator('.map [data-topic="1"]').click();
    assert.deepEqual(await words(), ["water", "wheat", "barn"]);
    await page.getByRole("slider").press("Home");
    assert.equal((await words()).at(-1), "water");

    await page.getByRole("radio", { checked: true }).press("ArrowDown");
    assert.equal(await page.getByLabel("Topic name").inputValue(), MARKUP);
    await page.keyboard.press("ArrowDown");
    assert.match(await page.locator("#topic").innerText(), /This topic is dead/);
  });

  await step(
    "names are kept across tabs and copies, for their own run",
    fullReport(),
    PHONE,
    async ({ page, url }) => {
      const name = `=海, "${MARKUP}"`;
      const names = (page) => texts(page, ".topic-list strong");
      const tab = await page.context().newPage();
      await tab.goto(url);
      await page.locator('.topic-row[data-topic="1"]').click();
      await page.getByLabel("Topic name").fill(name);
      await tab.getByLabel("Topic name").pressSequentially("a b");
      await page.locator(".topic-list strong", { hasText: "a b" }).waitFor();
      await page.reload();
      assert.deepEqual(await names(page), ["a b", name, MARKUP, ""]);

      assert.deepEqual(
        (await downloadText(named(page, "Download names"))).split("\r\n").slice(0, 3),
        [
          "topic,name,words",
          `0,a b,water tide harbor ${MARKUP}`,
          `1,"'=海, ""${MARKUP}""",water wheat barn`,
        ],
      );

      const copy = await downloadText(named(page, "Save a copy with names"));
      assert.match(copy, /<p>Topic 0, a b \(52\.5%\): water/);
      const other = modelOf([{ tide: 50 }, { water: 40 }, { piano: 10 }, {}]);
      await tab.goto(await write(fullReport({ model: other, run: runOf(other), excerpts: [] })));
      assert.deepEqual(await names(tab), ["", "", MARKUP, ""]);
      await page.evaluate("localStorage.clear()");
      await page.goto(await write(copy));
      assert.deepEqual(await names(page), ["a b", name, MARKUP, ""]);
    },
  );

  await step(
    "history and focus keep the reader's place",
    fullReport(),
    PHONE,
    async ({ page, url }) => {
      const showsTopic = (topic) =>
        page.locator("#topic h2", { hasText: `Topic ${topic}` }).waitFor();
      await named(page, "Next").click();
      await named(page, "Next").click();
      await page.goBack();
      await showsTopic(1);
      await page.getByRole("link", { name: "Methods" }).click();
      await page.reload();
      assert.equal(await shownTopic(page), "Topic 1");
      await page.goto(`${url}#topic-3`);
      await showsTopic(3);
      assert.ok(await focusIsOnTopic(page));
      for (const topic of [1, 1, 0]) {
        await page.goBack();
        await showsTopic(topic);
      }

      await page.locator("#shares-0 .link", { hasText: "wheat" }).press("Enter");
      assert.deepEqual([await shownTopic(page), await focusIsOnTopic(page)], ["Topic 1", true]);
      await page.getByRole("searchbox").fill("piano");
      await page.keyboard.press("Enter");
      assert.deepEqual([await shownTopic(page), await focusIsOnTopic(page)], ["Topic 2", true]);
      await page.getByRole("searchbox").fill("tide");
      await page.getByRole("radio").press("Enter");
      assert.deepEqual([await shownTopic(page), await focusIsOnTopic(page)], ["Topic 0", true]);
    },
  );

  await step(
    "a survey's documents, trends and effects are shown",
    surveyReport(),
    {},
    async ({ page, drawn }) => {
      const topic = page.locator("#topic");
      assert.match(await page.locator("header").innerText(), /holds every document/);
      await named(topic, "Show more documents").click();
      assert.equal(await topic.locator(".excerpt").count(), 20);
      await topic.getByRole("combobox", { name: "Town" }).selectOption("TOWN 3");
      assert.deepEqual(await texts(topic, ".excerpt .group"), ["TOWN 3", "2020-02-15"]);
      assert.equal(
        await downloadText(named(topic.locator(".documents"), "CSV")),
        "id,Town,Date,share,tokens,text\r\nd3,TOWN 3,2020-02-15,0.63,50,'=tide 3\r\n",
      );
      await named(page, "Next").click();
      assert.deepEqual(await texts(topic, "blockquote"), ["wheat 23"]);
      await topic.getByRole("combobox", { name: "Date" }).selectOption({ label: "2021 (1)" });
      await named(page, "Previous").click();
      assert.match(await topic.locator(".filters").innerText(), /0 of 20 documents/);
      assert.deepEqual(await texts(page, "#empty blockquote"), ["n/a"]);

      await drawn();
      const chart = page.locator("#shares-0 .grid .card", { hasText: "tide" });
      const towns = await texts(chart, '[aria-label="y-axis tick label"] text');
      assert.deepEqual(towns.map((town) => town.slice(5)).join(), "19,18,17,16,15,4,3,2,1,0");
      assert.match(
        await topic.innerText(),
        /allow for clusters of documents with the same Speaker/,
      );

      const effects = page.locator("#effects-0");
      assert.match(
        await effects.innerText(),
        /"Right" \(9 documents.* "Left" \(9 documents.*1 of 2 topics differs/s,
      );
      assert.deepEqual(await texts(effects, '[aria-label="text"] text'), ["+3.0", "−20.0"]);
      assert.equal(await effects.locator('circle[fill="var(--card)"]').count(), 1);
      await effects.getByRole("combobox").selectOption("Lone");
      assert.match(await effects.innerText(), /None of 1 topic/);
    },
  );

  await step(
    "tables sort, and every chart downloads",
    fullReport(),
    { colorScheme: "dark" },
    async ({ page }) => {
      const bars = page.locator(".word-bars");
      const size = named(page, "Size");
      await bars.getByRole("button", { name: /^Corpus/ }).dblclick();
      assert.deepEqual(await texts(bars, "tbody th"), [MARKUP, "harbor", "tide", "water"]);
      assert.match(
        await downloadText(named(bars, "CSV")),
        /\r\nharbor,1,20,20\r\ntide,1,30,30\r\n/,
      );
      await size.dblclick();
      assert.deepEqual(await texts(page, ".topic-list .number"), ["3", "2", "1", "0"]);

      assert.equal(
        await page.locator(".chart").count(),
        await page.locator(".chart ~ .downloads").count(),
      );
      const images = [];
      for (const scope of [".overview", "#topic", "#training"]) {
        for (const button of await named(page.locator(scope), "SVG").all()) {
          images.push(await downloadText(button));
        }
      }
      for (const image of images) {
        assert.doesNotMatch(image, /var\(|currentColor|<style|<img/);
        // The light theme's accent, though the page is dark.
        assert.match(image, /rgb\(37, 99, 196\)/);
        const error = (source) =>
          new DOMParser().parseFromString(source, "image/svg+xml").querySelector("parsererror")
            ?.textContent;
        assert.equal(await page.evaluate(error, image), undefined);
      }
      assert.match(
        images.find((image) => image.includes("harbor) by year<")),
        />Topic 0 \(water, tide, harbor\) by year<\/text>.*>Mean share of a document<.*>2021</s,
      );
      const png = await download(named(page.locator("#training"), "PNG"));
      assert.equal(new TextDecoder().decode(png.subarray(1, 4)), "PNG");
      assert.equal(new DataView(png.buffer).getUint32(16), 2280);
    },
  );

  await step(
    "print shows names and no controls",
    fullReport(),
    { onlyIn: "chromium" },
    async ({ page }) => {
      await page.getByLabel("Topic name").fill("Harbours");
      await page.emulateMedia({ media: "print" });
      assert.match(await page.locator(".topic-head").innerText(), /^Topic 0\s+Harbours$/);
      assert.equal(await page.locator(":is(.downloads, input[type=text]):visible").count(), 0);
      const stranded = (heading) =>
        getComputedStyle(heading.parentElement).breakBefore !== "page" &&
        getComputedStyle(heading.closest(".block, .word-bars, .topic-head, .card") ?? document.body)
            .breakInside !== "avoid";
      for (const heading of await page.locator("main :is(h2, h3)").all()) {
        assert.equal(await heading.evaluate(stranded), false, await heading.textContent());
      }
    },
  );

  const edited = model.edit({ merge: [[1, 2]], drop: [0] });
  const editedRun = runOf(edited);
  Object.assign(editedRun.topicSummaries[0], { npmi: null, umass: null, stability: 0.83 });
  const editedReport = fullReport({ model: edited, run: editedRun, excerpts: [], names: [] });
  await step("an edited model keeps its numbers", editedReport, {}, async ({ page }) => {
    assert.match(await page.locator("h1").textContent(), /^2 topics/);
    assert.deepEqual(await texts(page, ".topic-list .number"), ["1", "3"]);
    assert.deepEqual(await texts(page, ".grid .link b"), ["1", "1"]);
    await named(page, "Previous").click();
    assert.equal(await shownTopic(page), "Topic 3");
    assert.match(
      await page.locator(".methods").textContent(),
      /dropped topic 0 and merged topics 1 and 2, which left 2 topics/,
    );
  });

  for (const count of [1, 2, 200]) {
    const model = modelOf(
      Array.from({ length: count }, (_, topic) => ({ [`語${topic}`]: 300 - topic, 海: 20 })),
    );
    const run = runOf(model, { history: [{ iteration: 30, trainingPerplexity: 1234.56 }] });
    await step(
      `a report of ${count} topics is whole`,
      renderReport({ model, run }),
      PHONE,
      async ({ page }) => {
        assert.equal(await page.locator(".topic-list label").count(), count);
        assert.equal(await page.locator(".map circle").count(), count > 1 ? count : 0);
        assert.match(await page.locator("header").innerText(), /no excerpts/);
      },
    );
  }

  await step(
    "a report reads without scripts",
    fullReport(),
    { javaScriptEnabled: false, onlyIn: "chromium" },
    async ({ page }) => {
      assert.match(
        await page.locator("#page").innerText(),
        /Topic 1 \(40\.0%\): water, wheat, barn/,
      );
    },
  );

  const tablesFit = (page) =>
    page.locator(".table").evaluateAll((all) =>
      all.every((one) => one.scrollWidth <= one.clientWidth)
    );
  const origin = { input: ["/home/someone/notes.csv"] };

  await step(
    "a comparison shows each run",
    renderComparison(comparison, origin),
    PHONE,
    async ({ page }) => {
      assert.match(await page.locator("h1").textContent(), /compared on notes.csv$/);
      assert.equal(await page.locator(".chart [aria-label=line] path").count(), 8);
      assert.match(
        await page.locator("#words").innerText(),
        /At the turn \(sweep 40\).*duplicate of 1.*duplicate of 0/s,
      );
      assert.ok(await tablesFit(page));
      await page.getByRole("combobox").selectOption("CVB0, smart start");
      assert.doesNotMatch(await page.locator("#words").innerText(), /At the turn/);
    },
  );

  await step(
    "a selection shows its choice",
    renderSelection(selection, origin),
    PHONE,
    async ({ page }) => {
      assert.equal(await page.locator("h1").textContent(), "2 topics recommended for notes.csv");
      assert.equal(await page.locator(".chart > svg").count(), 4);
      assert.match(await page.locator("#recurrence").innerText(), /piano\s+0 of 2/);
      assert.ok(await tablesFit(page));
    },
  );

  const nothing = {
    ...selection,
    recommended: null,
    reason: "The data hold no topics.",
    recurrence: [],
  };
  await step(
    "a selection may recommend nothing",
    renderSelection(nothing),
    PHONE,
    async ({ page }) => {
      const text = await page.locator("#page").innerText();
      assert.match(text, /No number of topics recommended\s+The data hold no topics/);
      assert.doesNotMatch(text, /A ring|come back/);
    },
  );
});
