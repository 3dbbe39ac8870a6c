// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdowns } from "../../analysis/groups/breakdowns.ts";
import { renderReport } from "../../report/mod.ts";
import { parseNames } from "../../run/names_match.ts";
import { countRenames } from "../../run/views.ts";
import { browserName, browserTest, downloadText, PHONE } from "./browser.ts";
import { findExcerpts, model, runOf, sourceOf } from "./fixtures.ts";

const LETTER = `Dear sir,\n\n  the tide came in.\n${"And so on. ".repeat(900)}\nYours, a harbor`;

/** Sixty answers about tides, of which two are long, and thirty about wheat. */
async function surveyReport() {
  const answers = Array.from({ length: 90 }, (_, index) => ({
    text: [LETTER, "A tide. ".repeat(13_000)][index] ?? `answer ${index}`,
    shares: index < 60 ? [0.9, 0.1, 0, 0] : [0.1, 0.9, 0, 0],
    values: [index % 3 ? "South" : "North", index < 12 ? "2020" : "2021"],
  }));
  const [groups, time] = await breakdowns(
    { columns: ["Town", "Year"], topicCount: 4, rows: () => answers },
    { by: "Town", time: "Year", period: "year", cluster: "none" },
  );
  return renderReport({
    model,
    run: runOf(model, { documents: 90, documentsLed: [60, 30, 45, 0] }),
    excerpts: findExcerpts({ ...sourceOf(answers), excerpts: "all" }),
    groups: [groups],
    time,
    columnsOf: (at) => ({ Town: answers[at].values[0], Year: answers[at].values[1] }),
  });
}

const namedReport = (names, renames) => renderReport({ model, run: runOf(model), names, renames });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const nameBox = (page) => page.getByLabel("Topic name");
const showsTopic = (page, topic) =>
  page.locator("#topic h2", { hasText: `Topic ${topic}` }).waitFor();
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });

/** Clicks something, and checks that Back returns to where the page then stood. */
async function goAndReturn(page, target, check) {
  await target.click({ trial: true });
  const place = await page.evaluate("scrollY");
  // Playwright's own click may scroll again.
  const { x, y, height } = await target.boundingBox();
  await page.mouse.click(x + 5, y + Math.min(10, height / 2));
  await check();
  await page.waitForFunction((place) => scrollY !== place, place);
  await page.evaluate("history.back()");
  await page.waitForFunction((place) => Math.abs(scrollY - place) < 2, place);
}

browserTest("A reader", async (step, write) => {
  await step("sees the file's names, and later edits", namedReport(), {}, async ({ page, url }) => {
    const download = async () =>
      parseNames(await downloadText(button(page, "Download names"))).map(({ name }) => name);
    let saved = { names: Array(4).fill("") };
    /** Saves the run with each list of names in turn, and only then reloads the page. */
    const rewrite = async (...lists) => {
      for (const names of lists) saved = { names, renames: countRenames(saved, names) };
      await Deno.writeTextFile(new URL(url), await namedReport(saved.names, saved.renames));
      await page.reload();
      return nameBox(page).inputValue();
    };
    for (const name of ["Sea", "Ocean", ""]) {
      await nameBox(page).fill(name);
      assert.equal(await rewrite(await download()), name);
      assert.equal(await page.locator(".name-status").textContent(), "");
    }

    // An edit after the download outlasts it, and the opening of an older copy.
    await nameBox(page).fill("Sea");
    const downloaded = await download();
    await nameBox(page).fill("Tides");
    assert.equal(await rewrite(downloaded), "Tides");
    assert.match(await page.locator(".name-status").textContent(), /Sea/);
    await page.goto(await write(namedReport(["Ocean"])));
    assert.equal(await nameBox(page).inputValue(), "Ocean");
    await page.goto(url);
    assert.equal(await nameBox(page).inputValue(), "Tides");

    // A name that was typed into the run's tables ends the edit for good.
    assert.equal(await rewrite(["Typed"]), "Typed");
    assert.equal(await rewrite(["Sea"]), "Sea");

    // So does going back to the old name, though the page never saw the file with the new one.
    await nameBox(page).fill("Waves");
    assert.equal(await rewrite(await download(), ["Sea"]), "Sea");
    await nameBox(page).fill("Waves");
    const undone = await download();
    await nameBox(page).fill("Later");
    assert.equal(await rewrite(undone, ["Sea"]), "Later");

    await page.evaluate(() => {
      Object.defineProperty(globalThis, "localStorage", {
        get() {
          throw new DOMException("Refused", "SecurityError");
        },
      });
    });
    await nameBox(page).fill("Unstored");
    assert.match(await page.locator(".name-status").textContent(), /download/);
    assert.equal((await download())[0], "Unstored");
  });

  await step("reads documents, and keeps their place", surveyReport(), {}, async ({ page }) => {
    const excerpts = page.locator("#topic .excerpt");
    assert.equal(await excerpts.nth(0).locator("blockquote").innerText(), LETTER);
    assert.doesNotMatch(await excerpts.nth(0).textContent(), /too long/);
    assert.match(await excerpts.nth(1).textContent(), /too long.* 99,\d{3} /);

    const filter = (name) => page.locator("#topic .filters").getByRole("combobox", { name });
    const options = (name) => filter(name).locator("option").allTextContents();
    await filter("Year").selectOption("2020");
    assert.deepEqual(await options("Town"), ["All", "North (4)", "South (8)"]);
    await filter("Town").selectOption("North");
    assert.deepEqual(await options("Year"), ["All", "2020 (4)", "2021 (16)"]);
    await filter("Town").selectOption("");
    await filter("Year").selectOption("");

    await button(page, "Show more documents").click();
    await excerpts.nth(50).scrollIntoViewIfNeeded();
    await goAndReturn(page, page.locator('.topic-row[data-topic="1"]'), async () => {
      await showsTopic(page, 1);
      assert.ok(await isInSight(page.locator("#topic h2")));
    });
    assert.ok(await isInSight(excerpts.nth(50)));

    await button(page.locator(".topic-row.head"), "Documents").click();
    for (const topic of [2, 1, 3, 0]) {
      await button(page, "Next").click();
      await showsTopic(page, topic);
    }

    await page.setViewportSize(PHONE.viewport);
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".chart > svg")]
        .every((chart) => chart.getAttribute("width") <= 360)
    );
    // The first is the topic that is chosen already.
    for (const topic of [0, 1]) {
      await goAndReturn(page, page.locator(`.topic-row[data-topic="${topic}"]`), async () => {
        await showsTopic(page, topic);
        assert.ok(await isInSight(page.locator("#topic h2")));
      });
    }
    await goAndReturn(page, page.locator('nav a[href="#methods"]'), () => {});
    await goAndReturn(
      page,
      page.locator('#findings a[href="#topic-1"]').first(),
      () => showsTopic(page, 1),
    );

    await convert(page, ["う", "うみ", "海"]);
    await convert(page, ["の", "のはなし", "の話"]);
    assert.ok(await nameBox(page).evaluate((box) => box === document.activeElement));
    assert.equal(await nameBox(page).inputValue(), "海の話");
    assert.equal(await page.locator('[data-topic="0"] strong').textContent(), "海の話");
  });
});

/** Types into the name box as an input method does, and confirms the last stage with Enter. */
async function convert(page, stages) {
  await nameBox(page).focus();
  if (browserName === "chromium") {
    const session = await page.context().newCDPSession(page);
    for (const text of stages) {
      const caret = { selectionStart: text.length, selectionEnd: text.length };
      await session.send("Input.imeSetComposition", { text, ...caret });
    }
    const enter = { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 };
    await session.send("Input.dispatchKeyEvent", enter);
    return await session.send("Input.insertText", { text: stages.at(-1) });
  }
  // WebDriver has no input method, so these are the events that one would cause.
  await nameBox(page).evaluate((box, stages) => {
    const before = box.value;
    const composing = { bubbles: true, isComposing: true };
    box.dispatchEvent(new CompositionEvent("compositionstart", composing));
    for (const text of stages) {
      box.value = before + text;
      box.dispatchEvent(new InputEvent("input", composing));
    }
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ...composing }));
    box.dispatchEvent(new CompositionEvent("compositionend", composing));
  }, stages);
}
