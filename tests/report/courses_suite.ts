// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdowns } from "../../analysis/groups/breakdowns.ts";
import { renderReport } from "../../report/mod.ts";
import { fitBreakdown, fitEffects } from "../../report/page_limits.ts";
import { tableOf } from "../analysis/tables.ts";
import { browserTest, downloadText, PHONE } from "./browser.ts";
import { model, runOf } from "./fixtures.ts";

/** Some documents of a shop, a till and a month, with about one share of the first topic. */
const sales = (count, values, share) =>
  Array.from({ length: count }, (_, at) => {
    const own = share + (at - (count - 1) / 2) / 1000;
    return [values, [own, 1 - own, 0, 0]];
  });

const breakdownsOf = (rows) =>
  breakdowns(tableOf(["shop", "till", "month"], rows), {
    by: ["shop", "till"],
    time: "month",
    cluster: "none",
  });

/** No shop sells in March or May. Tills t0 to t11 are large, and two tiny ones are extreme. */
async function shopsReport() {
  const [shop, till, time] = await breakdownsOf([
    ...[...Array(12).keys()].flatMap((till) =>
      sales(20, ["North", `t${till}`, till < 6 ? "2020-01" : "2020-02"], 0.2 + till / 100)
    ),
    ...sales(2, ["North", "high", "2020-04"], 0.9),
    ...sales(1, ["South", "low", "2020-02"], 0.01),
    ...sales(2, ["South", "t0", "2020-06"], 0.5),
  ]);
  return renderReport({ model, run: runOf(model), groups: [shop, till], time });
}

/** Men and women differ in the first topic, and four people with no answer far more in the third. */
async function surveyReport() {
  const rows = [
    ...Array(30).fill([["men"], [0.1, 0.9, 0, 0]]),
    ...Array(30).fill([["women"], [0.2, 0.8, 0, 0]]),
    ...Array(4).fill([["NA"], [0.1, 0, 0.9, 0]]),
  ];
  const groups = await breakdowns(tableOf(["sex"], rows), { by: "sex" });
  groups[0] = { ...groups[0], notes: ["Left out 7 documents."] };
  return renderReport({ model, run: runOf(model), groups });
}

/** For each path of some marks, the number of periods that it joins. */
async function spansOf(chart, selector) {
  const paths = await chart.locator(`${selector} path`).evaluateAll((all) =>
    all.map((path) => path.getAttribute("d"))
  );
  return paths.map((path) => new Set(path.match(/[ML][\d.]+/g).map((x) => x.slice(1))).size);
}

Deno.test("A page holds the courses of the largest groups, and says so", async () => {
  const rows = [...Array(20).keys()].flatMap((shop) =>
    ["2020-01", "2020-02"].flatMap((month) => sales(1 + shop, [`s${shop}`, "t", month], 0.5))
  );
  const [shops] = await breakdownsOf(rows);
  const heldWith = (topics) => fitBreakdown(shops, topics, (label) => label.toUpperCase()).over;
  assert.equal(heldWith(4).groups.length, 24);
  assert.match(heldWith(4).notes[0], /12 largest of 20/);
  assert.deepEqual(
    heldWith(3000).groups.map(({ group }) => group).join(" "),
    "S15 S15 S16 S16 S17 S17 S18 S18 S19 S19",
  );
});

Deno.test("A page holds the effects of the largest groups", () => {
  const groups = Array.from({ length: 14 }, (_, at) => ({ label: `${at}`, documents: 1 + at }));
  const effects = groups.map(({ label }) => ({ group: label }));
  const held = fitEffects({ baseline: "", groups, effects, notes: [] }, 1000, (label) => label);
  assert.equal(held.effects.map(({ group }) => group).join(" "), "2 3 4 5 6 7 8 9 10 11 12 13");
});

browserTest("Charts over time and by group", async (step) => {
  await step("read rightly by themselves", shopsReport(), PHONE, async ({ page, drawn }) => {
    const months = page.locator("#shares-2 .card", { hasText: "tide" });
    assert.deepEqual(await spansOf(months, '[aria-label="line"]'), [2, 1, 1]);
    assert.deepEqual(await spansOf(months, '[aria-label="area"]'), [2, 1, 1]);
    assert.equal(await months.locator('[aria-label="dot"] circle').count(), 4);
    assert.equal(await months.locator('[aria-label="rule"] line').count(), 2);
    assert.equal(await months.locator(".legend li").count(), 2);

    const tills = await page.locator("#shares-1 .grid .card", { hasText: "tide" })
      .locator('[aria-label="y-axis tick label"] text').allTextContents();
    assert.deepEqual(tills, [...Array(12).keys()].map((till) => `t${till}`));

    const courses = page.locator("#shares-0 > .card");
    await courses.locator("select").selectOption({ label: "0 water, tide, harbor" });
    await drawn();
    assert.deepEqual(
      await courses.locator('[aria-label="text"] text').allTextContents(),
      ["North (n=242)", "South (n=3)"],
    );
    assert.equal(await courses.locator('circle[fill="var(--card)"]').count(), 1);
    const key = await courses.locator(".legend li").allTextContents();
    assert.equal(key.length, 4);
    const file = await downloadText(courses.getByRole("button", { name: "SVG" }));
    for (const text of [...key, "North (n=242)"]) assert.ok(file.includes(text), text);

    await courses.locator("summary").click();
    const cells = await courses.locator("tbody tr > :nth-child(-n+4)").allTextContents();
    assert.deepEqual(cells, [
      ...["North", "2020-01", "120", "22.5%"],
      ...["North", "2020-02", "120", "28.5%"],
      ...["North", "2020-04", "2", "90.0%"],
      ...["South", "2020-02", "1", "1.0%"],
      ...["South", "2020-06", "2", "50.0%"],
    ]);
  });

  await step("are not led by a few missing values", surveyReport(), {}, async ({ page }) => {
    const first = page.locator("#shares-0 .card").first();
    assert.match(await first.locator("h3").innerText(), /tide/);
    assert.deepEqual(
      await first.locator('[aria-label="y-axis tick label"] text').allTextContents(),
      ["men", "women", "NA"],
    );
    const file = await downloadText(first.getByRole("button", { name: "SVG" }));
    assert.match(file.replace(/<.*?>/g, " ").replace(/ +/g, " "), /Left out 7 documents/);
  });
});
