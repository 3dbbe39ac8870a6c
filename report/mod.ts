export { renderComparison } from "./comparison.ts";
export type { Origin } from "./inputs.ts";
export { renderReport } from "./report.ts";
export type { ReportInput } from "./report_data.ts";
export { renderSelection } from "./selection.ts";
