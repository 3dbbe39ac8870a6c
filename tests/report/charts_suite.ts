// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { renderReport, renderSelection } from "../../report/mod.ts";
import { browserTest, downloadFile, PHONE } from "./browser.ts";
import { modelOf, runOf, selection } from "./fixtures.ts";

const TOPICS = 38;
const LATIN = "WHAT WOMEN WANT FROM MUNICIPAL WATER WORKS ".repeat(4).trim();
const JAPANESE = "沖縄の観光について旅行者が自由に書いた意見、".repeat(4);

const model = modelOf(
  Array.from({ length: TOPICS }, (_, topic) => ({ [`telecommunications${topic}`]: 99 - topic })),
);

function effectsOf(changes, groups, fields = {}) {
  const effects = groups.flatMap((group) =>
    model.topics.map((topic) => {
      const estimate = (topic - 18) / 200;
      const margin = topic === 3 ? 0.9 : 0.02;
      const p = topic === 18 ? 0.969 : 0.001;
      const test = { low: estimate - margin, high: estimate + margin, p, adjustedP: p };
      return { topic, group, baseline: changes.baseline, estimate, ...test, ...fields };
    })
  );
  return { time: null, unit: null, adjust: [], cluster: null, notes: [], ...changes, effects };
}

const LEFT_OUT = "Left out 7 documents whose Sex is blank.";
const sexes = {
  notes: [LEFT_OUT],
  by: "Sex",
  baseline: "Female",
  groups: Object.entries({ NA: 4, Female: 200, Male: 150 })
    .map(([label, documents]) => ({ label, documents, clusters: null })),
};
const report = () =>
  renderReport({
    model,
    run: runOf(model),
    names: [`${LATIN} A`, `${LATIN} B`, JAPANESE],
    effects: [
      effectsOf({ ...sexes, form: "groups" }, ["NA", "Male"]),
      effectsOf({ form: "slope", by: "Age", unit: "year", baseline: "", groups: [] }, [""]),
      effectsOf({ ...sexes, form: "trends", time: "Date", unit: "month" }, ["Male"], {
        slope: { estimate: 0.07 },
        baselineSlope: { estimate: -0.03 },
      }),
      effectsOf(
        { form: "outcome", by: "Stars", unit: "10 points", mean: 3.2, baseline: "", groups: [] },
        [""],
        { mean: 4.25, documents: 17 },
      ),
    ],
  });

const fileOf = (scope, name) => downloadFile(scope.getByRole("button", { name }).first());

/** An SVG file's text without spaces, and the lines that run off the image or over a neighbour. */
function readImage(page, { bytes }) {
  return page.evaluate((source) => {
    const image = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    document.body.append(image);
    const frame = image.getBoundingClientRect();
    const texts = [...image.querySelectorAll("text")];
    const faults = texts.filter((text) => {
      const { left, right, top, bottom } = text.getBoundingClientRect();
      const next = text.closest("[aria-label^=y-axis]") && text.nextElementSibling;
      return left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom ||
        next && bottom > next.getBoundingClientRect().top;
    }).map((text) => text.textContent);
    image.remove();
    return { text: texts.map((text) => text.textContent).join("").replaceAll(" ", ""), faults };
  }, new TextDecoder().decode(bytes));
}

/** The cells that are out of their table's view, or that break a word. */
function unreadableCells() {
  const range = new Range();
  return [...document.querySelectorAll(".table tbody :is(th, td)")].filter((cell) => {
    if (!cell.checkVisibility()) return false;
    const words = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (words.nextNode()) {
      for (const { 0: word, index } of words.currentNode.data.matchAll(/[\w.]+/g)) {
        range.setStart(words.currentNode, index);
        range.setEnd(words.currentNode, index + word.length);
        if (range.getClientRects().length > 1) return true;
      }
    }
    const [own, view] = [cell, cell.closest(".table")].map((one) => one.getBoundingClientRect());
    return own.right > view.right + 1 || own.bottom > view.bottom + 1;
  }).map((cell) => cell.textContent);
}

browserTest("Charts and tables", async (step) => {
  await step("effects read by themselves, on a phone and in files", report(), PHONE, async (
    { page },
  ) => {
    const [groups, slope, trends, outcome] = [0, 1, 2, 3].map((n) => page.locator(`#effects-${n}`));
    assert.equal(await groups.getByRole("combobox").inputValue(), "Male");
    assert.equal(await groups.locator(".chart circle").count(), TOPICS);
    const ticks = await groups.locator('[aria-label="x-axis tick label"] text').allTextContents();
    assert.ok(ticks.includes("10"), `The axis is in points: ${ticks}`);
    const key = await groups.locator(".legend li").allTextContents();
    assert.match(key.join(), /More than chance.*Could be chance.*95% interval.*past the axis/);
    assert.equal(await page.locator("#training .legend [stroke-dasharray]").count(), 1);
    assert.match(await slope.locator(".chart").textContent(), /points\s*a\s*year/);
    assert.match(await trends.locator(".chart").textContent(), /Male \+7.0,\s*Female\s*−3.0/);
    assert.match(await outcome.locator(".chart").textContent(), /mean 4.25, n=17/);

    await groups.getByText("Show the numbers").click();
    await groups.locator(".stacked").waitFor();
    assert.equal(await groups.getByText("0.969", { exact: true }).count(), 2);
    assert.deepEqual(await page.evaluate(unreadableCells), []);

    const file = await fileOf(groups, "SVG");
    assert.equal(file.name, "differences-by-sex-male-minus-female.svg");
    const { text, faults } = await readImage(page, file);
    assert.deepEqual(faults, []);
    for (const whole of [`${LATIN} A`, JAPANESE, LEFT_OUT, ...key]) {
      assert.ok(text.includes(whole.replaceAll(" ", "")), whole);
    }
    const { bytes } = await fileOf(groups, "PNG");
    const height = new TextDecoder().decode(file.bytes).match(/height="(\d+)"/)[1];
    assert.equal(new DataView(bytes.buffer).getUint32(20), 3 * height);

    // Titles that differ only in letter case name different files.
    const names = new Set();
    for (const name of [LATIN, LATIN.toLowerCase(), JAPANESE]) {
      await page.getByLabel("Topic name").fill(name);
      const words = await fileOf(page.locator(".word-bars"), "SVG");
      assert.deepEqual((await readImage(page, words)).faults, []);
      names.add(words.name.toLowerCase());
    }
    assert.equal(names.size, 3);
  });

  await step("sizes are spaced by their values", renderSelection(selection), {}, async (
    { page },
  ) => {
    const chart = page.locator(".figure").first();
    const [one, two, four] = await chart.locator('.chart circle[r="3.5"]')
      .evaluateAll((dots) => dots.map((dot) => dot.cx.baseVal.value));
    assert.equal(Math.round((four - two) / (two - one)), 2);
    assert.match(await chart.locator(".legend").textContent(), /Recommended: 2 topics/);
  });
});
