// Effects in words and units, alike in the terminal, the report's charts and its findings.

import { formatNumber } from "./format.ts";

/** What is needed of the result of `estimateEffects`. */
interface Effects {
  readonly form: "groups" | "slope" | "trends" | "outcome";
  readonly by: string;
  readonly time: string | null;
  readonly unit: string | null;
  readonly effects: readonly { estimate: number }[];
}

/** One step, as it follows an amount: "a year", "a star", "for each step of 100 in price". */
export function perStep({ form, by, time, unit }: Effects): string {
  if (unit === null) return "";
  if (form === "outcome") return `for each ${unit} of the topic`;
  if (/^\D/.test(unit)) return `${unit === "hour" ? "an" : "a"} ${unit}`;
  return /\d$/.test(unit) ? `for each step of ${unit} in ${time ?? by}` : `for each ${unit}`;
}

/** The question, as a heading. */
export function titleOf({ form, by, time }: Effects): string {
  return {
    groups: `Differences by ${by}`,
    slope: `Change ${time ? "over" : "with"} ${by}`,
    trends: `Trends over ${time}, by ${by}`,
    outcome: `How topics bear on ${by}`,
  }[form];
}

/** What the estimates are, with their units, for an axis or a caption. */
export function axisLabelOf(all: Effects): string {
  const change = all.form === "groups" || all.form === "trends" ? "Difference" : "Change";
  const units = all.form === "outcome" ? all.by : "percentage points";
  return `${change} in ${units} ${perStep(all)}`.trim();
}

/** What an estimate is multiplied by to be shown: shares are shown in percentage points. */
export function scaleOf({ form }: Effects): number {
  return form === "outcome" ? 1 : 100;
}

const decimalsOf = new WeakMap<Effects["effects"], number>();

/** An estimate, or an end of its interval, with its sign: "+0.12". A table's have equal decimals. */
export function formatEstimate(all: Effects, value: number | null): string {
  if (value === null) return "–";
  if (!decimalsOf.has(all.effects)) {
    // Slopes come in any size, so the middling one keeps two digits.
    const sizes = all.effects.map(({ estimate }) => Math.abs(estimate)).sort((a, b) => a - b);
    const needed = 1 - Math.floor(Math.log10(scaleOf(all) * sizes[sizes.length >> 1] || 1));
    decimalsOf.set(all.effects, all.form === "groups" ? 1 : Math.min(Math.max(needed, 1), 6));
  }
  const size = formatNumber(Math.abs(value) * scaleOf(all), decimalsOf.get(all.effects)!);
  return /[1-9]/.test(size) ? `${value < 0 ? "−" : "+"}${size}` : size;
}

/** An estimate with its units: "+3.1 points", "−0.12 points a year". */
export function describeEstimate(all: Effects, value: number): string {
  const units = all.form === "outcome" ? `in ${all.by}` : "points";
  return `${formatEstimate(all, value)} ${units} ${perStep(all)}`.trim();
}

/** The question's name. It names the table's file, and a later answer to it replaces an earlier. */
export function questionOf({ form, by, time }: Effects): string {
  if (form === "trends") return `over-${time}-by-${by}`;
  return `${form === "outcome" ? "on" : "by"}-${by}`;
}
