// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { flagsOf } from "../../cli/flags.ts";
import { parse } from "../../cli/parse.ts";
import { kebab } from "../../internal/errors.ts";
import { TRAIN_RUN } from "../../run/option_table.ts";
import { readCorpus, recordRun, train, trainRun } from "../../mod.ts";
import { pick } from "../../internal/options/option.ts";
import { INPUT } from "../../corpus/input_options.ts";
import { TRAIN } from "../../training/option_table.ts";
import { WORDS } from "../../corpus/word_options.ts";
import { folderWithRun, snapshot, textOf } from "./helpers.ts";

const FILES = { "stop.txt": "t0w1\nt1w1\n", "more.txt": "t2w0\n", "seeds.txt": "One: t1w0 t1w2\n" };

/** Options as someone would type them, and as the command line then reads them. */
function throughFlags(options) {
  const args = Object.entries(options).flatMap(([name, value]) =>
    typeof value === "boolean"
      ? `--${value ? "" : "no-"}${kebab(name)}`
      : [value].flat().map((item) => `--${kebab(name)}=${item}`)
  );
  return parse("train", args, flagsOf(TRAIN_RUN)).values;
}

Deno.test("A run's settings repeat it, as options and as flags", async () => {
  using folder = await folderWithRun({}, FILES);
  const any = fc.constantFrom;
  const options = fc.record({
    topics: any(3, 5),
    iterations: any(4, 12),
    algorithm: any("auto", "cgs", "cvb0"),
    init: any("random", "smart"),
    alpha: any(0.2, 1),
    beta: any(0.02),
    priors: any("fixed", "symmetric", "asymmetric"),
    seed: fc.integer(),
    rounds: any(1, 3),
    heldOut: any(0.2),
    seedWords: any(folder.path("seeds.txt")),
    stopwords: any("none", folder.path("stop.txt")),
    extraStopwords: any(folder.path("more.txt")),
    lemmas: fc.boolean(),
    phrases: fc.boolean(),
    minDf: any(1, 3),
    chunk: any(0, 12),
    range: any("5:", ":40"),
    by: any(["Shop"], ["Shop", "Kind"]),
    time: any("Date"),
    excerpts: any(false, 2, "all"),
  }, { requiredKeys: ["topics"] });
  let count = 0;
  const repeats = async (given) => {
    const [first, second] = [count++, count++].map((number) => folder.path(`run${number}`));
    await trainRun(folder.path("in.csv"), { ...given, workers: 1, out: first });
    const { input, ...settings } = JSON.parse(textOf(`${first}/run.json`)).settings;
    assert.deepEqual(throughFlags(settings), settings);
    const again = await trainRun(input, { ...settings, workers: 1, out: second });
    assert.deepEqual(again.record.settings, { input, ...settings });
    // These two hold the time that training took.
    const untimed = { "run.json": null, "report.html": null };
    assert.deepEqual({ ...snapshot(second), ...untimed }, { ...snapshot(first), ...untimed });
  };
  await fc.assert(fc.asyncProperty(options, repeats), {
    seed: 1,
    numRuns: 14,
    endOnFailure: true,
    examples: [[{ topics: 3 }], [{ from: folder.path("run") }]],
  });
});

Deno.test("The settings that recordRun gives a script repeat its model", async () => {
  using folder = await folderWithRun({}, FILES);
  const fit = async (options) => {
    const corpus = await readCorpus(folder.path("in.csv"), pick(options, { ...INPUT, ...WORDS }));
    const result = await train(corpus, { ...pick(options, TRAIN), workers: 1 });
    return { bytes: result.model.toBytes(), settings: (await recordRun(corpus, result)).settings };
  };
  const first = await fit({
    ...{ topics: 4, chunk: 12, range: "5:", seedWords: [{ name: "One", words: ["t1w0"] }] },
    ...{ stopwords: ["t0w1"], extraStopwords: folder.path("more.txt") },
  });
  assert.deepEqual(await fit(JSON.parse(JSON.stringify(first.settings))), first);
});
