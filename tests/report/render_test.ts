// @ts-nocheck: tests go without type annotations
import assert from "node:assert/strict";
import { breakdowns } from "../../analysis/groups/breakdowns.ts";
import { TopicModel } from "../../model/topic_model.ts";
import { describeMethods } from "../../report/methods.ts";
import { loadComparisonChart } from "../../report/perplexity_file.ts";
import { renderReport } from "../../report/mod.ts";
import { findNeighbors } from "../../report/neighbors.ts";
import { rankWords } from "../../report/relevance.ts";
import { tableReader } from "../../report/search_table.ts";
import { comparison, dataOf, findExcerpts, model, modelOf, runOf, sourceOf } from "./fixtures.ts";

/** The documents' shares by one column, whose value `valueOf` gives. */
function groupsOf(by, documents, valueOf) {
  const rows = () => documents.map(({ shares }, index) => ({ shares, values: [valueOf(index)] }));
  return breakdowns({ columns: [by], topicCount: documents[0].shares.length, rows }, {
    by,
    cluster: "none",
  });
}

Deno.test("findNeighbors links topics by the Bhattacharyya coefficient", () => {
  const neighbors = findNeighbors(model);
  assert.deepEqual(neighbors.map((list) => list.map(({ topic }) => topic)), [[1], [0], [], []]);
  assert.ok(Math.abs(neighbors[0][0].similarity - Math.sqrt(50 / 105 * 40 / 80)) < 1e-9);
  assert.deepEqual(findNeighbors(model, [1]), [[], [], [], []]);
});

Deno.test("rankWords agrees with the definition of relevance at every step", () => {
  const model = modelOf(
    [7, 11].map((stride) =>
      Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`w${i}`, 1 + (i * stride) % 61]))
    ),
  );
  const total = model.wordTokens.reduce((sum, tokens) => sum + tokens);
  rankWords(model).forEach(({ bars, rankings }, topic) =>
    rankings.forEach((ranking, step) => {
      const relevanceOf = (word: number) => {
        const probability = model.probability(topic, word);
        const lift = probability / (model.wordTokens[word] / total);
        return step / 10 * Math.log(probability) + (1 - step / 10) * Math.log(lift);
      };
      const expected = [...model.vocabulary.keys()].sort((a, b) => relevanceOf(b) - relevanceOf(a));
      assert.deepEqual(
        ranking.map((bar) => bars[bar][0]),
        expected.slice(0, 20).map((word) => model.vocabulary[word]),
      );
    })
  );
});

Deno.test("renderReport names no folder, and holds no column or word list that it does not show", async () => {
  const settings = {
    input: ["/home/private/notes.txt", "private/letters/"],
    stopwords: "C:\\Users\\private\\stop.txt",
    from: "../private/run",
    text: ["Likes/dislikes"],
  };
  const model = modelOf([{ tide: 5 }, { wheat: 5 }], { stopwords: ["private"] });
  const files = ["/home/private/notes.txt", "private/letters/old/a.txt"];
  const folders = ["/home/private", "private/letters/old"];
  const documents = [{ text: "tide", shares: [1, 0] }, { text: "wheat", shares: [0, 1] }];
  const page = await renderReport({
    model,
    run: { ...runOf(model, { settings }), laterField: "private" },
    excerpts: findExcerpts({ ...sourceOf(documents, model), idOf: (document) => files[document] }),
    groups: await groupsOf("folder", documents, (index) => folders[index]),
    columnsOf: (position) => ({ folder: folders[position], email: "private@example.org" }),
  });
  assert.ok(!page.includes("private"));
  const data = dataOf(page);
  assert.deepEqual(Object.fromEntries(data.settings), {
    input: "notes.txt, letters",
    stopwords: "stop.txt",
    from: "run",
    text: "Likes/dislikes",
  });
  assert.deepEqual(data.topics.map(({ excerpts: [{ id, groups }] }) => [id, ...groups]), [
    ["notes.txt", "."],
    ["letters/old/a.txt", "letters/old"],
  ]);
});

Deno.test("renderReport names no folder in a note that cuts a long label short", async () => {
  const input = [`/home/private/${"deep/".repeat(20)}letters`];
  const groups = await groupsOf("folder", [{ shares: [1, 0, 0, 0] }], () => input[0]);
  assert.match(groups[0].notes.join(), /private/);
  const page = await renderReport({ model, run: runOf(model, { settings: { input } }), groups });
  assert.ok(!page.includes("private"));
});

Deno.test("renderReport finds the marked words of a run that release 0.1.0 saved", async () => {
  const read = (file) =>
    Deno.readFile(new URL(`../fixtures/runs/english-0.1.0/${file}`, import.meta.url));
  const json = async (file) => JSON.parse(new TextDecoder().decode(await read(file)));
  const run = await json("run.json");
  const excerpts = await json("excerpts.json");
  const model = TopicModel.fromBytes(await read("model.lda"));
  const { search, methods, topics } = dataOf(await renderReport({ model, run, excerpts }));
  const find = tableReader(search);
  assert.equal(search.words[find("Forgot")], "forget");
  for (const { text, marks } of topics.flatMap(({ excerpts }) => excerpts)) {
    for (const mark of marks) {
      assert.equal(typeof find(text.slice(...mark).replace(/\s+/g, " ")), "number");
    }
  }
  assert.match(
    methods.paragraph,
    /Polya 0\.1\.0.* ran 107 sweeps of collapsed Gibbs .* then 20 sweeps/,
  );
  assert.doesNotMatch(methods.paragraph, /chains/);
});

Deno.test("renderReport says when the Brown corpus was the input", async () => {
  const run = runOf(model, { settings: { input: [] }, source: "By Francis and Kučera" });
  const { title, methods, source } = dataOf(await renderReport({ model, run }));
  assert.equal(title, "4 topics in the Brown corpus");
  assert.match(methods.paragraph, /12 documents of the Brown corpus/);
  assert.equal(source, run.source);
});

Deno.test("renderReport does not grow with the documents or the groups", async () => {
  const render = async (count: number) => {
    const documents = Array.from({ length: count }, (_, number) => ({
      text: `tide wheat ${number}`,
      shares: [0.5, 0.5, 0, 0],
    }));
    const groups = await groupsOf("town", documents, (index) => `${Math.floor(index / 10)}`);
    const excerpts = findExcerpts(sourceOf(documents));
    return renderReport({ model, run: runOf(model), excerpts, groups });
  };
  const small = await render(3000);
  const large = await render(15_000);
  assert.ok(Math.abs(large.length - small.length) < 10);
  assert.match(dataOf(large).breakdowns[0].notes[0], /250 largest of 1,500 groups/);
});

Deno.test("renderReport describes the run, and carries the chart library's licences", async () => {
  const page = await renderReport({ model, run: runOf(model, { heldOutPerplexity: 1500 }) });
  const { paragraph: methods, references } = dataOf(page).methods;
  assert.match(methods, /4 topics to 12 documents .* Polya 1\.2\.3/);
  assert.match(
    methods,
    /20 sweeps of collapsed Gibbs sampling .*, then 10 .* random start \(seed 7\)/,
  );
  assert.match(methods, /Training perplexity was 1,234\.6 and held-out .* \(lower is better\)/);
  assert.deepEqual(references.map((entry) => entry.split(",")[0]), [
    "Asuncion",
    "Blei",
    "Griffiths",
    "Lau",
    "Wallach",
  ]);
  assert.match(page, /Permission to use, copy, modify/);
});

Deno.test("The methods paragraph follows the stages that ran", () => {
  const methodsOf = (...stages) =>
    describeMethods(
      runOf(model, {
        stages,
        consensusShare: Number(stages[0].algorithm === "mixture"),
        settings: { priors: "asymmetric" },
      }),
      model,
    );
  const chains = (algorithm, sample) => ({
    algorithm,
    iterations: 60,
    chains: { count: 8, iterations: 15, sample },
  });
  const cgs = (iterations, more) => ({ algorithm: "cgs", iterations, ...more });
  const anchored = cgs(3, { anchored: true });

  const long =
    methodsOf(chains("cgs", 0.5), anchored, cgs(10), cgs(20, { learnedPriors: true })).paragraph;
  assert.match(
    long,
    /8 of LDA .* 15 sweeps each on a random 50% .* ran 3 sweeps .*, then 30 sweeps .* were learned/,
  );
  assert.doesNotMatch(long, /mixture|a mean of|itself/);

  const short = methodsOf(chains("mixture", 1), anchored);
  assert.match(
    short.paragraph,
    /multinomial mixture.* topics are the consensus itself.* were fixed/,
  );
  assert.deepEqual(short.references.map((entry) => entry.split(",")[0]), [
    "Blei",
    "Griffiths",
    "Lau",
    "Strehl",
    "Ward",
    "Yin",
  ]);
  const mixed = runOf(model, {
    stages: [chains("mixture", 1), anchored, cgs(5)],
    consensusShare: 0.4,
  });
  assert.match(describeMethods(mixed, model).paragraph, /a mean of .* a weight of 0\.4\./);
  assert.match(methodsOf(cgs(5)).paragraph, /from a random start.* were learned/);
});

Deno.test("renderReport refuses the record of another model", async () => {
  const run = runOf(modelOf([{ tide: 1 }]));
  await assert.rejects(renderReport({ model, run }), { name: "RangeError", message: /4 topics/ });
});

Deno.test("renderReport refuses a misspelt input", async () => {
  await assert.rejects(renderReport({ model, run: runOf(model), excerpt: [] }), /"excerpt"/);
});

Deno.test("The comparison's chart draws each run twice, with its turn inside both panels", async () => {
  const draw = await loadComparisonChart();
  const chart = draw(comparison);
  assert.equal(chart.match(/aria-label="line"/g)?.length, 8);
  // The first ring is the legend's, and a panel's frame runs from 28 to 288.
  const heights = [...chart.matchAll(/cy="(.*?)"/g)].slice(1).map((match) => Number(match[1]));
  assert.equal(heights.length, 6);
  assert.ok(heights.every((height) => height > 28 && height < 288));
  assert.ok(
    heights[3] - heights[4] > 3 * (heights[0] - heights[1]),
    "The second panel is enlarged",
  );
  assert.equal(draw(comparison), chart);
});

Deno.test("The comparison's chart stays finite for a single, flat point", async () => {
  const history = [{ iteration: 1, trainingPerplexity: 1 }];
  const runs = comparison.runs.map((run) => ({ ...run, history, turn: null }));
  const draw = await loadComparisonChart();
  assert.doesNotMatch(draw({ ...comparison, runs }), /NaN|Infinity/);
});
