// The files by which a run's folder is known: runs write them, and readers of input leave it out.

export const RUN_MARKS = {
  record: "run.json",
  model: "model.lda",
  report: "report.html",
  unfinished: "unfinished-run.json",
  lock: ".polya-lock",
} as const;

/** Whether a folder with these files is a run's. A stopped run or a comparison has no model. */
export function isRunFolder(names: readonly string[]): boolean {
  const { record, model, report, unfinished } = RUN_MARKS;
  const found = [record, model, report].filter((name) => names.includes(name));
  return found.length > 1 || names.includes(unfinished);
}
