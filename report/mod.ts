export { renderComparison } from "./comparison.ts";
export type { Origin } from "./inputs.ts";
export { renderReport, type ReportInput } from "./report.ts";
export { renderSelection } from "./selection.ts";
