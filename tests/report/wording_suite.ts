// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { renderReport } from "../../report/mod.ts";
import { browserTest, PHONE } from "./browser.ts";
import { model, runOf } from "./fixtures.ts";

/** Thirteen shops word every topic in their own way. The first has least of it. */
const differences = model.topics.flatMap((topic) =>
  Array.from({ length: 13 }, (_, shop) => ({
    topic,
    group: `shop ${shop}`,
    tokens: shop,
    frequent: ["tide", "sail"],
    more: [{ word: "<b>dory</b>" }],
    less: shop === 1 ? [] : [{ word: "harbor" }],
  }))
);

browserTest("The words of each group", async (step) => {
  const wording = [{ column: "shop", period: null, differences }];
  const report = renderReport({ model, run: runOf(model), wording });
  await step("are in the topic's view, as text", report, PHONE, async ({ page }) => {
    const rows = page.locator("#topic .wording");
    const textsOf = (row) => rows.nth(row).locator("h4, dd").allTextContents();
    assert.equal(await rows.count(), 12);
    assert.deepEqual(await textsOf(0), ["shop 1", "<b>dory</b>", "tide, sail"]);
    assert.deepEqual(await textsOf(1), ["shop 2", "<b>dory</b>", "harbor", "tide, sail"]);
  });
});
