/**
 * Self-contained HTML pages for a trained model, a comparison of algorithms and a choice of size.
 *
 * @module
 */

export { renderComparison } from "./comparison.ts";
export { comparisonChart } from "./comparison_chart.ts";
export { parseNames } from "./names.ts";
export { renderReport, type ReportInput } from "./report.ts";
export { renderSelection } from "./selection.ts";
