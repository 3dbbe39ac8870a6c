import { countOf, formatNumber } from "./format.ts";

/** The least kappa for each judgement. Content analysts commonly ask for 0.8, and accept 0.6. */
const JUDGEMENTS = [
  [0.8, "That is strong agreement."],
  [0.6, "That is good agreement, but check the rows of low confidence."],
  [0.4, "That is moderate agreement: code more rows before you report counts."],
  [-Infinity, "That is weak agreement: do not rely on the model's codes yet, and code more rows."],
] as const;

/** With fewer coded rows, kappa's standard error is about 0.05 or more. */
const MIN_STEADY_ROWS = 100;

/** What the figures on each code mean, as the terminal and the report say it. */
export const CODE_SCORE_MEANINGS = [
  "Examples: the rows that have the code by hand. With few, its figures are rough.",
  "Precision: of the rows that the model gives the code, the share that are right.",
  "Recall: of the rows that should have the code, the share that the model finds.",
];

/** How far to trust the codes that a model gives, in sentences. */
export function describeTrust(
  { kappa, codedDocuments }: { readonly kappa: number; readonly codedDocuments: number },
  isEdited: boolean,
): string[] {
  const rows = countOf(codedDocuments, "hand-coded row");
  if (!Number.isFinite(kappa)) return [`With ${rows}, the model cannot be checked: code more.`];
  const shown = formatNumber(kappa, 2);
  return [
    `Agreement with your codes: kappa ${shown}, where 1 is perfect and 0 is chance.`,
    JUDGEMENTS.find(([least]) => Number(shown) >= least)![1],
    `It was measured on ${rows}, hidden from the model a part at a time${
      isEdited ? ", before codes were merged or dropped" : ""
    }.`,
    "It may be far too high if you found those rows by searching for words.",
    ...codedDocuments < MIN_STEADY_ROWS ? ["With so few, it is only a rough guide."] : [],
  ];
}
