// Numbers as text, alike on the Deno side and in the page. JSON turns NaN into null, hence the dash.

/** A whole number with thousands separators. */
export function formatCount(value: number): string {
  return formatNumber(value, 0);
}

/** A number with fixed decimals and thousands separators. */
export function formatNumber(value: number, decimals: number): string {
  if (!Number.isFinite(value)) return "–";
  return value.toFixed(decimals).replace(
    /\d+/,
    (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","),
  );
}

/** A share as a percentage. */
export function formatShare(share: number): string {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${formatNumber(share * 100, 1)}%`;
}

/** A number to three significant digits. */
export function formatShort(value: number): string {
  return Number.isFinite(value) ? String(Number(value.toPrecision(3))) : "–";
}

/** A count with its noun: "1 topic", "20 topics". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
}

/** A p-value to three decimals. */
export function formatP(p: number): string {
  return p < 0.001 ? "<0.001" : formatNumber(p, 3);
}
