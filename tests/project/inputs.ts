// @ts-nocheck: tests go without type annotations
// Inputs that need each kind of package, for the tests of installing.
import { docx, line, paragraph, pdf } from "../corpus/papers.ts";
import { ROOT } from "../helpers.ts";

const fixture = (path) => Deno.readFileSync(`${ROOT}tests/fixtures/${path}`);

const SEA = "The tide carried the ships and their sails into the harbor";
const BREAD = "The baker put the flour and the loaves into the oven";

export const INPUTS = {
  "english.csv": fixture("runs/english.csv"),
  "german.csv": fixture("runs/german.csv"),
  "japanese.csv": fixture("runs/japanese.csv"),
  "survey.xlsx": fixture("corpus/survey.xlsx"),
  "table.parquet": fixture("parquet/plain.parquet"),
  "library.bib": `@article{a, title = {${SEA}}}\n@article{b, title = {${BREAD}}}\n`,
  "paper.pdf": pdf([line(SEA), line(BREAD)]),
  // Its font needs a table from another package.
  "japanese.pdf": pdf([line("港に船が入りました。パンを窯で焼いた。", 500, 72, "J")]),
  "letter.docx": await docx(paragraph(SEA) + paragraph(BREAD)),
};
