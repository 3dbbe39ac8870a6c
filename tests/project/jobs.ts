// @ts-nocheck: tests go without type annotations
// Inputs that need each kind of package, for the tests of installing.
import { ROOT } from "../helpers.ts";

const fixture = (path) => Deno.readFileSync(`${ROOT}tests/fixtures/${path}`);

export const INPUTS = {
  "english.csv": fixture("runs/english.csv"),
  "german.csv": fixture("runs/german.csv"),
  "japanese.csv": fixture("runs/japanese.csv"),
  "survey.xlsx": fixture("corpus/survey.xlsx"),
};
